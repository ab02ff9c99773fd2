import type { AreaReport } from "../areas.ts";
import { BUILDER, type Game } from "../game.ts";
import { fold } from "../names.ts";
import type { Checkpoint } from "./checkpoints.ts";
import type { HistoryEntry } from "./entries.ts";

/** An area's facts, with the last command that its builders gave there, if the history has one. */
export interface DatedReport extends AreaReport {
  readonly lastChange?: Pick<HistoryEntry, "id" | "time" | "player" | "command">;
}

/** Gives the newest `count` entries that are wanted. */
export type EntrySearch = (
  isWanted: (entry: HistoryEntry) => boolean,
  count: number,
) => Promise<HistoryEntry[]>;

const MAKING = /(?:^|;)\s*\/?area\s+([^\s;]+)/gi;

/**
 * What Builder does while marking would hide when the students stopped, so it is passed over. So is
 * all before an area began, which was done to another of its name.
 */
export async function withLastChanges(
  reports: readonly AreaReport[],
  game: Pick<Game, "identityOf">,
  checkpoints: readonly Checkpoint[],
  search: EntrySearch,
): Promise<DatedReport[]> {
  const waiting = new Map(reports.map((report) => [report.name, report.builders.length > 0]));
  const found = new Map<string, DatedReport["lastChange"]>();
  // No entry made the areas of a world file. They began with the game.
  const beginning = checkpoints.findLast(({ reason }) => reason === "new")?.number ?? 0;
  const fromFile = [...waiting.keys()].filter((name) => (game.identityOf?.(name) ?? name) === name);
  await search(({ id, time, player, command, areas, base }) => {
    if (base > 0 && base < beginning) fromFile.splice(0).forEach((area) => waiting.delete(area));
    const isBuilder = fold(player) === BUILDER;
    const news = areas.filter((area) => !(isBuilder && waiting.get(area)) && waiting.delete(area));
    for (const area of news) found.set(area, { id, time, player, command });
    for (const [, name] of isBuilder ? command.matchAll(MAKING) : []) {
      if (areas.includes(fold(name))) waiting.delete(fold(name));
    }
    return waiting.size === 0;
  }, 1);
  return reports.map((report) => ({ ...report, lastChange: found.get(report.name) }));
}
