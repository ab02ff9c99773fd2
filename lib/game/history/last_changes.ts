import type { AreaReport } from "../areas.ts";
import { BUILDER } from "../game.ts";
import { fold } from "../names.ts";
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

/** What Builder does while marking would hide when the students stopped, so it is passed over. */
export async function withLastChanges(
  reports: readonly AreaReport[],
  search: EntrySearch,
): Promise<DatedReport[]> {
  const waiting = new Map(reports.map((report) => [report.name, report.builders.length > 0]));
  const found = new Map<string, DatedReport["lastChange"]>();
  await search(({ id, time, player, command, areas }) => {
    const isBuilder = fold(player) === BUILDER;
    const news = areas.filter((area) => !(isBuilder && waiting.get(area)) && waiting.delete(area));
    for (const area of news) found.set(area, { id, time, player, command });
    return news.length > 0 && waiting.size === 0;
  }, 1);
  return reports.map((report) => ({ ...report, lastChange: found.get(report.name) }));
}
