// `enrol`: a player, a password and an area for each name on a class list.
import { InputError } from "../../../base/errors.ts";
import { counted } from "../../../base/words.ts";
import { BUILDER, type PlayerKey, type Step } from "../../../game/game.ts";
import { keyFor } from "../../../game/names.ts";
import { isHeader, readClassList, type Student } from "../class_list.ts";
import type { Connection } from "../connection.ts";
import type { ReplyFacts } from "../screen.ts";
import type { Session } from "../session.ts";
import { type Answer, refusing, saying, type SessionVerb } from "../verb.ts";

const MOST_STUDENTS = 500;
const MOST_ROWS = 2000;

/** The rows so far of each list that is being pasted. */
const pasting = new WeakMap<Connection, string[]>();

function keyOf({ game }: Session, name: string): PlayerKey {
  return keyFor(name, (key) => game.nameOf(key));
}

function hasPassword(session: Session, name: string): boolean {
  const key = keyOf(session, name);
  return session.game.nameOf(key) !== undefined && session.accounts.hashOf(key) !== undefined;
}

/** Gives a player an area. Returns the cause if it cannot. */
function giveArea(session: Session, name: string): string | undefined {
  const { game } = session;
  let cause: string | undefined;
  // The name may be a command's, an exit's or another area's.
  for (const area of [name, `${name}-area`]) {
    const step = game.run(BUILDER, `/area ${area} for ${name}`);
    session.apply({ ...step, notices: step.notices.filter(({ to }) => !to.includes(BUILDER)) });
    if (!step.refused) return undefined;
    cause ??= step.reply[0];
  }
  return cause;
}

function finish(
  session: Session,
  enrolments: readonly Student[],
  skipped: readonly string[],
): Step & ReplyFacts {
  const [rows, secrets, faults]: string[][] = [[], [], [...skipped]];
  const width = Math.max(...enrolments.map(({ name }) => name.length));
  for (const { name, fullName } of enrolments) {
    const fresh = !hasPassword(session, name);
    const key = keyOf(session, name);
    const wasEnrolled = session.game.hasArea?.(key);
    const fault = wasEnrolled ? undefined : giveArea(session, name);
    if (wasEnrolled && !fresh) {
      faults.push(`${fullName}: ${name} is enrolled already. For a second ${name}: enrol ${name}2`);
      continue;
    }
    if (fault) {
      faults.push(`${fullName}: ${fault}`);
      continue;
    }
    const code = fresh ? session.accounts.issueCode(key) : undefined;
    if (code) secrets.push(code);
    const login = `player ${name.padEnd(width)} ${code ?? "(keeps their password)"}`;
    rows.push(` ${login}  ${fullName}, area ${session.game.areasBuiltBy?.(key).join(", ")}`);
  }
  const leftOut = faults.map((fault) => `Left out ${fault}`);
  if (rows.length === 0) return refusing("Nobody was enrolled.", ...leftOut);
  session.activity.write(`Builder: Enrolled ${counted(rows.length, "player")}.`);
  const heading = `Enrolled ${counted(rows.length, "player")}. Each logs in with their line's ` +
    "first three words. Copy them now, since passwords are not shown again.";
  return { ...saying(heading, ...rows, ...leftOut), secrets };
}

function enrol(session: Session, lines: readonly string[]): Answer {
  try {
    const { students, skipped } = readClassList(lines);
    if (students.length > MOST_STUDENTS) {
      return refusing(
        `That is ${students.length} students. Enrol up to ${MOST_STUDENTS} at a time.`,
      );
    }
    return finish(session, students, skipped);
  } catch (error) {
    if (error instanceof InputError) return refusing(`Nobody was enrolled: ${error.message}`);
    throw error;
  }
}

/** Whether a connection's lines are the rows of a class list for now. */
export function isPasting(connection: Connection): boolean {
  return connection.player === BUILDER && pasting.has(connection);
}

/** Takes one such line, as it came. */
export function takeRow(session: Session, connection: Connection, line: string): Answer {
  const rows = pasting.get(connection) ?? [];
  const [, word] = /^\s*\/?(end|cancel|quit)\s*$/i.exec(line) ?? [];
  if (!word) {
    // The rest of the paste is still swallowed, or it would run as commands.
    if (rows.length <= MOST_ROWS) rows.push(line);
    return saying(...line.trim() === "" ? ["When the list is complete, type: end"] : []);
  }
  pasting.delete(connection);
  if (word.toLowerCase() !== "end") return saying("Nobody was enrolled.");
  if (rows.length > MOST_ROWS) {
    return refusing(`Nobody was enrolled: that is over ${MOST_ROWS} rows.`);
  }
  return enrol(session, rows);
}

export const ENROL_VERB: SessionVerb = {
  name: "enrol",
  aliases: ["enroll"],
  usage: ["enrol NAME, NAME, ...", "enrol"],
  help: "Gives each student a player, a password that is shown once, and an area. Alone, it " +
    "takes a list pasted from a spreadsheet, up to a line that says: end",
  topic: "Areas",
  builderOnly: true,
  run({ session, connection, text }) {
    if (!session.game.areaReports) return refusing("A story has no areas.");
    if (text !== "" && !isHeader(text)) return enrol(session, [text]);
    pasting.set(connection, [text]);
    return saying("Paste the class list, and then type: end", "To give up, type: cancel");
  },
};
