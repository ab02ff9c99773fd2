// The class and its history, as data.
import { shortened } from "../../base/shortened.ts";
import { BUILDER, type PlayerKey } from "../../game/game.ts";
import { alphabetically } from "../../game/names.ts";
import type { Past, Person, Roll } from "../../game/workshop_protocol.ts";
import type { Session } from "../session/session.ts";
import { classReport } from "../session/verbs/areas.ts";
import { historyFor } from "../session/verbs/history.ts";

const MOST_PEOPLE = 300;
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
  const areas = (await classReport(session, BUILDER))
    .map((report) => ({ ...report, warnings: report.warnings.length }));
  const { players = [], isPrivate = false } = session.game.workshop?.membership() ?? {};
  return { areas, people: peopleIn(session, players), isPrivate };
}

function peopleIn(session: Session, known: readonly PlayerKey[]): Person[] {
  const { online, access } = session;
  const keys = new Set([...access.muted, ...access.banned.keys(), ...online.keys(), ...known]);
  for (const key of [BUILDER, ...session.game.computers?.() ?? []]) keys.delete(key);
  return [...keys].slice(0, MOST_PEOPLE).map((key) => ({
    name: session.nameOf(key),
    isConnected: online.has(key),
    isMuted: access.muted.has(key),
    isBanned: access.banned.has(key),
    hasPassword: session.accounts.hashOf(key) !== undefined,
  })).sort((a, b) => +b.isConnected - +a.isConnected || alphabetically(a.name, b.name));
}
