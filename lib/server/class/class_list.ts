// Reads a class list as it is typed, pasted from a spreadsheet, or exported by a school's system.
import { clean, isLongerThan } from "../../base/clean.ts";
import { InputError } from "../../base/errors.ts";
import { fold } from "../../game/names.ts";
import type { Row } from "./csv.ts";
import { type Layout, layoutOf } from "./layout.ts";
import {
  fullNameOf,
  isNoStudent,
  isStaff,
  nameIn,
  nameWords,
  type PersonName,
  startWithFamily,
} from "./person_name.ts";
import type { Column } from "./titles.ts";

/** One person on the list. */
export interface Student extends PersonName {
  /** Given name first. */
  readonly fullName: string;
  /** What the school tells them apart by: a number, or else an e-mail address. */
  readonly id?: string;
  /** The user name that the list gives them. */
  readonly login?: string;
  /** What they like to be called. */
  readonly called?: string;
}

export interface ClassList {
  readonly students: readonly Student[];
  /** The rows that gave no student, each with the reason. */
  readonly skipped: readonly string[];
}

export const MOST_STUDENTS = 500;
/** In characters: room for a mark book of that many students, with a hundred marks each. */
export const LIST_LIMIT = 350_000;
export const LIST_TOO_LONG = `A class list holds at most ${LIST_LIMIT} characters. ` +
  "Remove the columns that are not names or IDs.";
const MOST_ROWS = 2000;
const LONGEST_NAME = 100;
const LONGEST_SHOWN = 60;

/** Throws an `InputError` if the list is too long, or could be read in two ways. */
export function readClassList(text: string): ClassList {
  if (text.length > LIST_LIMIT) throw new InputError(LIST_TOO_LONG);
  if (/[\ufffd\0]/.test(text)) {
    throw new InputError('The list is not in UTF-8. Save it as "CSV UTF-8", or paste it.');
  }
  if ((text.match(/[^\r\n]+/g)?.length ?? 0) > MOST_ROWS) {
    throw new InputError(`The list has over ${MOST_ROWS} lines.`);
  }
  // Excel may name its separator in a line of its own.
  const layout = layoutOf(text.replace(/^\ufeff/, "").replace(/^"?sep=.*/i, ""));
  if (layout.rows.length > MOST_ROWS) throw new InputError(`The list has over ${MOST_ROWS} names.`);
  const read = readerFor(layout);
  const students = new Map<string, Student>();
  const skipped: string[] = [];
  for (const row of layout.rows) {
    if (textOf(row) === textOf(layout.header)) continue;
    const student = read(row);
    if (typeof student === "string") {
      skipped.push(`${shown(textOf(row))}: ${student}`);
      continue;
    }
    const key = fold(`${student.fullName}\n${student.id ?? student.login ?? ""}`);
    if (!students.has(key)) students.set(key, student);
    else {
      const advice = student.id ? "" : ". To enrol two of one name, add a column called ID";
      skipped.push(`${student.fullName}: it is listed twice${advice}`);
    }
  }
  if (students.size > MOST_STUDENTS) {
    throw new InputError(
      `That is ${students.size} students. Enrol up to ${MOST_STUDENTS} at a time.`,
    );
  }
  return { students: [...students.values()], skipped };
}

function textOf(row: Row | undefined): string {
  return clean(row?.cells.filter((cell) => cell !== "").join(", ").replaceAll("\n", " ") ?? "");
}

function shown(text: string): string {
  const letters = [...text.slice(0, 2 * LONGEST_SHOWN + 2)];
  return letters.length > LONGEST_SHOWN ? `${letters.slice(0, LONGEST_SHOWN).join("")}…` : text;
}

/** Gives a row's student, or why it has none. */
function readerFor({ columns, header, rows }: Layout): (row: Row) => Student | string {
  const body = rows.filter(({ line }) => line > (header?.line ?? 0));
  // Systems export columns that the school never filled in.
  const used = columns.map((it, at) => body.some(({ cells }) => cells[at]) ? it : undefined);
  const whole = (["full", "reversed", "student", "name"] as const).find((it) => used.includes(it));
  const wholeAt = whole ? used.indexOf(whole) : -1;
  const isFamilyFirst = whole === "reversed" ||
    startWithFamily(body.map(({ cells }) => cells[wholeAt] ?? ""));

  return ({ line, cells }) => {
    if (header && line < header.line) return "it is above the header";
    if (header && cells.slice(header.cells.length).some((cell) => cell !== "")) {
      return "it has more cells than the header. Put quotation marks around a cell with a comma";
    }
    const cell = (column: Column) => cells[used.indexOf(column)] ?? "";
    if (isStaff(cell("role"))) return "it is not a student";
    if (cells[wholeAt]?.includes("\n")) return "its name runs over several lines";
    const [, wholeName = "", asked] = /^(.*?)(?: as (\S+))?$/s.exec(cells[wholeAt] ?? "") ?? [];
    const name = nameFrom(cell, wholeName, isFamilyFirst);
    const login = asked ?? (code(cell("login")).split("@")[0] || undefined);
    const fullName = fullNameOf(name) || (/^\p{L}/u.test(login ?? "") ? login : undefined);
    if (!fullName) return "it has no name";
    if (isNoStudent(fullName)) return "it is not a student";
    const id = code(cell("id")) || code(cell("email")) || code(cell("login")) || undefined;
    if ([fullName, id, login].some((it) => isLongerThan(it ?? "", LONGEST_NAME))) {
      return `a name or an ID holds at most ${LONGEST_NAME} characters`;
    }
    return { ...name, fullName, id, login, called: nameWords(cell("called")) || undefined };
  };
}

function nameFrom(
  cell: (column: Column) => string,
  whole: string,
  isFamilyFirst: boolean,
): PersonName {
  const part = (column: Column) => nameWords(cell(column).replaceAll(",", " "));
  const given = part("given");
  const family = `${part("family")} ${part("secondFamily")}`.trim();
  if (given && family) return { given, family };
  // Beside a column of given names, "Name" is the family's, and the other way round.
  const other = part("name");
  const isPart = other !== "" && (given || family) !== "" &&
    !(other.includes(" ") && ` ${other} `.includes(` ${given || family} `) && other !== family);
  if (isPart) return { given: given || other, family: family || other };
  if (nameWords(whole) !== "") return nameIn(whole, isFamilyFirst);
  return { given: given || part("called"), family };
}

/** Brightspace puts # before an ID, and a spreadsheet may make it 12.0, or round it to 1.2E+11. */
function code(cell: string): string {
  const isNone = /^\d[.,]\d+E\+\d+$|^(?:-+|n\/a|null)$/i.test(cell);
  return isNone ? "" : clean(cell).replace(/^[#']/, "").replace(/^(\d+)[.,]0+$/, "$1");
}
