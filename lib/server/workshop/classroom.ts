// The class and its history, as data.
import { InputError } from "../../base/errors.ts";
import { shortened } from "../../base/shortened.ts";
import { BUILDER, type Outcome, type PlayerKey } from "../../game/game.ts";
import type { AreaState, Enrolment, Past, Person, Roll } from "../../game/workshop_protocol.ts";
import { areasByBuilder, enrol, everyoneIn, preview } from "../class/enrolling.ts";
import type { Session } from "../session/session.ts";
import { classReport } from "../session/verbs/areas.ts";
import { historyFor } from "../session/verbs/history.ts";

/** Besides those who have an area. */
const MOST_OTHERS = 1000;
const MOST_STEPS = 500;

export async function pastFor(
  session: Session,
  reader: PlayerKey,
  wanted: number,
  area: string | undefined,
): Promise<Past> {
  const count = Math.max(1, Math.min(MOST_STEPS, Math.trunc(wanted)));
  const entries = await historyFor(session, reader, { name: area, kind: "area", count: count + 1 });
  const checkpoints = reader === BUILDER ? session.history.checkpoints : [];
  return {
    steps: entries.slice(-count).reverse().map(({ id, time, player, areas, command }) => (
      { id, time, player, areas, command: shortened(command) }
    )),
    hasMore: entries.length > count && count < MOST_STEPS,
    checkpoints: checkpoints.map(({ name, time, reason }) => ({ name, time, reason })).reverse(),
  };
}

/** Each area is checked in turn, while the game goes on. */
export async function rollOf(session: Session): Promise<Roll> {
  const { game, marks, verdicts } = session;
  const areas = (await classReport(session, BUILDER)).map((report): AreaState => {
    const { name, builders, counts, size, quota, isFrozen, isOpen, lastChange: last } = report;
    return {
      ...{ name, builders, counts, size, quota, isFrozen, isOpen },
      warnings: report.warnings.length,
      verdict: verdicts.of(name),
      finishers: marks.countOf(name),
      lastChange: last && { time: last.time, player: last.player },
    };
  });
  verdicts.catchUp();
  const builders = areasByBuilder(session);
  const others = everyoneIn(session).filter((key) => !builders.has(key));
  return {
    areas,
    people: [...builders.keys(), ...others.slice(0, MOST_OTHERS)].map((key) =>
      personOf(session, key)
    ),
    unlisted: Math.max(0, others.length - MOST_OTHERS),
    finishers: marks.countOf(undefined),
    isPrivate: game.workshop?.membership().isPrivate ?? false,
  };
}

function personOf(session: Session, key: PlayerKey): Person {
  const { online, access, accounts } = session;
  const { fullName, id, isLocked = false } = accounts.get(key) ?? {};
  return {
    ...{ name: session.nameOf(key), fullName, id, isLocked },
    isConnected: online.has(key),
    isMuted: access.muted.has(key),
    isBanned: access.banned.has(key),
  };
}

/** A preview, or with the `summary` of one, the enrolment itself. */
export function enrolmentOf(session: Session, list: unknown, summary?: string): Outcome<Enrolment> {
  if (!session.game.areaReports) return { refusal: ["A story has no areas."] };
  const text = typeof list === "string" ? list : "";
  try {
    const shown = preview(session, text);
    if (summary === undefined) return { data: shown };
    return summary === shown.entrants.map(({ login, state }) => `${login} ${state}`).join()
      ? { data: enrol(session, text) }
      : { refusal: ["The class has just changed, so nobody was enrolled. Check the names again."] };
  } catch (error) {
    if (error instanceof InputError) return { refusal: [error.message] };
    throw error;
  }
}
