// Gives the students on a class list their accounts, areas and slips.
import { counted } from "../../base/words.ts";
import { BUILDER, type PlayerKey, type Step } from "../../game/game.ts";
import { fold } from "../../game/names.ts";
import type { Enrolment, Entrant, Slip } from "../../game/workshop_protocol.ts";
import type { Session } from "../session/session.ts";
import { outlinesOf } from "../session/similar_names.ts";
import { mayReissue } from "../session/verbs/moderation.ts";
import { readClassList } from "./class_list.ts";
import { type Known, type Placed, planFor } from "./plan.ts";

/** The names of the areas that each player builds. */
export function areasByBuilder({ game }: Session): Map<PlayerKey, string[]> {
  const areas = new Map<PlayerKey, string[]>();
  for (const { name, builders } of game.areas?.() ?? []) {
    for (const key of builders) areas.set(key, [...areas.get(key) ?? [], name]);
  }
  return areas;
}

/** Every person who has a player or an account, but Builder. */
export function everyoneIn({ game, accounts, access, online }: Session): PlayerKey[] {
  const keys = new Set([
    ...online.keys(),
    ...game.workshop?.membership().players ?? [],
    ...accounts.all().map(({ key }) => key),
    ...access.muted,
    ...access.banned.keys(),
  ]);
  for (const key of game.computers?.() ?? []) keys.delete(key);
  return [...keys].filter((key) => access.characterOf(key) !== BUILDER);
}

function planOf(session: Session, list: string): ReturnType<typeof planFor> {
  const areas = areasByBuilder(session);
  const [classList, { front }] = [readClassList(list), session];
  const elsewhere = new Map(
    session.venue?.students?.(classList.students).map((it) => [it.key, it]),
  );
  const known = [...new Set([...everyoneIn(session), ...elsewhere.keys()])].map((key): Known => {
    const { fullName, id } = session.accounts.get(key) ?? elsewhere.get(key) ?? {};
    const login = session.game.nameOf(key) ?? key.charAt(0).toUpperCase() + key.slice(1);
    return { login: fold(login) === key ? login : key, fullName, id, hasArea: areas.has(key) };
  });
  const isTaken = (login: string) =>
    fold(login) === BUILDER || session.isKnown(fold(login)) || front.isKnown(fold(login)) ||
    !!session.venue?.nameFault?.(login);
  return planFor(classList, known, isTaken, session.venue && outlinesOf);
}

function entrantFor(session: Session, { login, fullName, id, known }: Placed): Entrant {
  const hasSecret = session.front.accounts.get(fold(login))?.hash !== undefined ||
    !mayReissue(session, fold(login));
  const state = !hasSecret ? "new" : known?.hasArea ? "enrolled" : "joined";
  return { login, fullName, id, state };
}

/** Whom `enrol` would enrol. Both throw an `InputError` if the list cannot be read. */
export function preview(session: Session, list: string): Enrolment {
  const { students, skipped } = planOf(session, list);
  return { entrants: students.map((it) => entrantFor(session, it)), leftOut: skipped, slips: [] };
}

/** It runs in one batch, so a crash leaves all of it or none. */
export function enrol(session: Session, list: string): Enrolment {
  const { accounts } = session;
  // A player may have been destroyed earlier in this batch.
  session.areaHolders.update();
  const { students, skipped } = planOf(session, list);
  const [entrants, leftOut]: [Entrant[], string[]] = [[], [...skipped]];
  const codes = new Map<PlayerKey, string>();
  for (const student of students) {
    const { login, fullName, id, known } = student;
    const [key, entrant] = [fold(login), entrantFor(session, student)];
    const fault = session.venue?.nameFault?.(login) ??
      (known?.hasArea ? undefined : giveArea(session, login));
    if (fault) {
      leftOut.push(`${fullName}: ${fault}`);
      continue;
    }
    const had = accounts.get(key);
    if (fullName !== had?.fullName || id !== had.id) accounts.describe(key, { fullName, id });
    session.venue?.enrol?.(login, { fullName, id });
    if (entrant.state === "new") codes.set(key, session.front.accounts.issueCode(key));
    entrants.push(entrant);
  }
  const count = entrants.filter(({ state }) => state !== "enrolled").length;
  if (count > 0) session.activity.write(`Builder: Enrolled ${counted(count, "player")}.`);
  return { entrants, leftOut, slips: slipsFor(session, codes) };
}

function runAsBuilder(session: Session, line: string): Step {
  const step = session.game.run(BUILDER, line);
  session.apply({ ...step, notices: step.notices.filter(({ to }) => !to.includes(BUILDER)) });
  return step;
}

/** Returns the cause if it cannot. One whose player was destroyed gets their own areas back. */
function giveArea(session: Session, login: string): string | undefined {
  const left = session.areaHolders.leftBy(fold(login));
  if (left.length > 0) {
    const isGone = session.game.nameOf(fold(login)) === undefined;
    if (isGone) runAsBuilder(session, `/place player ${login} room 0`);
    return left.map((area) => runAsBuilder(session, `/grant ${area} ${login}`))
      .find(({ refused }) => refused)?.reply[0];
  }
  let cause: string | undefined;
  // The name may be a command's, an exit's or another area's.
  for (const area of [login, `${login}-area`, `${login}-area2`]) {
    const step = runAsBuilder(session, `/area ${area} for ${login}`);
    if (!step.refused) return undefined;
    cause ??= step.reply[0];
  }
  return cause;
}

/** `codes` are the secrets that have just been issued. Each slip gets a token for its link. */
export function slipsFor(session: Session, codes: ReadonlyMap<PlayerKey, string>): Slip[] {
  const { accounts } = session;
  const areas = areasByBuilder(session);
  return [...codes].map(([key, code]) => ({
    login: session.nameOf(key),
    fullName: accounts.get(key)?.fullName,
    areas: areas.get(key) ?? [],
    code,
    token: session.front.accounts.issueToken(key, code),
  }));
}

export function secretsIn(slips: readonly Slip[]): string[] {
  return slips.flatMap(({ code, token }) => token ? [code, token] : code);
}
