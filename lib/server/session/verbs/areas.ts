// `areas`: how each area stands. The game knows all but when it last changed.
import { counted, nearest } from "../../../base/words.ts";
import type { AreaReport } from "../../../game/areas.ts";
import { BUILDER, type PlayerKey, type Step } from "../../../game/game.ts";
import { fold, withStraightQuotes } from "../../../game/names.ts";
import { type DatedReport, withLastChanges } from "../../../game/history/last_changes.ts";
import { inSlices } from "../../../game/history/pacer.ts";
import type { Session } from "../session.ts";
import { timeText } from "../time_text.ts";
import { refusing, saying, type SessionVerb } from "../verb.ts";

const MOST_WARNINGS = 40;

/** The facts about the areas that `reader` may see: all for Builder, and otherwise their own. */
export async function classReport(session: Session, reader: PlayerKey): Promise<DatedReport[]> {
  const { game, history, clock } = session;
  const names = reader === BUILDER ? undefined : game.areasBuiltBy?.(reader) ?? [];
  const reports: AreaReport[] = [];
  await inSlices(clock, game.areaReports?.(names) ?? [], (report) => void reports.push(report));
  if (reports.length === 0) return [];
  return withLastChanges(reports, (isWanted, count) => history.entries(isWanted, Infinity, count));
}

function summaryOf(report: DatedReport): string[] {
  const { name, builders, counts, size, quota, finishers, lastChange } = report;
  const states = [...report.isFrozen ? ["frozen"] : [], ...report.isOpen ? ["unsealed"] : []];
  const sizes = [
    counted(counts.rooms, "room"),
    counted(counts.items, "item"),
    counted(counts.rules, "rule"),
    `${size} of ${counted(quota, "record")}`,
    counted(report.warnings.length, "warning"),
  ];
  const change = lastChange ? `${timeText(lastChange.time)} by ${lastChange.player}` : "none";
  return [
    `${[name, ...states].join(", ")}: built by ${builders.join(", ") || "Builder"}`,
    ` ${sizes.join(", ")}`,
    ` Last change: ${change}. Finished by: ${finishers.join(", ") || "nobody"}`,
  ];
}

function detailsOf(report: DatedReport): string[] {
  const rest = report.warnings.length - MOST_WARNINGS;
  return [
    ...summaryOf(report),
    ...report.warnings.slice(0, MOST_WARNINGS).map((warning) => ` Warning: ${warning}`),
    ...rest > 0 ? [` There are ${rest} more.`] : [],
  ];
}

function answerWith(reports: readonly DatedReport[], reader: PlayerKey, word: string): Step {
  if (reports.length === 0) return saying("There are no areas. To make one: area NAME");
  if (word === "" || fold(word) === "all") {
    return saying(...reports.flatMap(reader === BUILDER ? summaryOf : detailsOf));
  }
  const keyOf = (name: string) => withStraightQuotes(fold(name));
  const report = reports.find(({ name }) => keyOf(name) === keyOf(word));
  if (report) return saying(...detailsOf(report));
  const guess = nearest(fold(word), reports.map(({ name }) => name));
  const advice = guess ? `Did you mean "${guess}"?` : "See: areas";
  return refusing(
    `${reader === BUILDER ? "There is" : "You have"} no area called ${word}. ${advice}`,
  );
}

export const AREAS_VERB: SessionVerb = {
  name: "areas",
  usage: ["areas [AREA]"],
  help: "Lists each area's builders, size, warnings, last change and who has finished it. For " +
    "one area, it gives the text of the warnings too.",
  topic: "Areas",
  builderOnly: true,
  isOpenTo: ({ session, player }) => !!session.game.hasArea?.(player),
  run({ session, connection, player, text }) {
    const work = classReport(session, player);
    session.defer(connection, work, (reports) => answerWith(reports, player, text));
    return undefined;
  },
};
