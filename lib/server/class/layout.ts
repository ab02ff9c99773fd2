// How a class list is laid out: its separator, its header, and what each column holds.
import { InputError } from "../../base/errors.ts";
import { quoted } from "../../base/quoted.ts";
import { type Row, rowsOf, type Separator, SEPARATORS } from "./csv.ts";
import { isRole, looksLikeName, nameWords } from "./person_name.ts";
import { type Column, columnTitled } from "./titles.ts";

export interface Layout {
  /** What each column holds, if that is known. */
  readonly columns: readonly (Column | undefined)[];
  readonly header?: Row;
  /** All the rows, the header and any above it included. */
  readonly rows: readonly Row[];
}

/** The header and the separator are looked for in so many rows. */
const SAMPLE = 30;
/** A mark book may have hundreds of columns, but says who a student is in the first few. */
const MOST_TITLES = 100;
const NAMING: readonly (Column | undefined)[] = [
  ...["given", "called", "family", "name", "student", "full", "reversed", "login"] as const,
];
/** Nobody is called Surname, Vorname or Prénom. */
const SAYS_NAME = /na+m|nom|navn|apellido|nazwisko/i;
const ASK_FOR_HEADER = "Start the list with a header row that has a title for each column, " +
  "such as: First name, Last name, Other";

/** Throws an `InputError` if the text could be read in two ways. */
export function layoutOf(text: string): Layout {
  const samples = [undefined, ...SEPARATORS].map((separator) => {
    const rows = sampleOf(text, separator);
    return { separator, rows, ...headerIn(rows) };
  });
  const best = samples.reduce((best, it) => it.score > best.score ? it : best);
  if (!best.header) return withoutHeader([...rowsOf(text, separatorOf(text, samples))]);
  const rows = [...rowsOf(text, best.separator)];
  const { header } = best;
  const columns = header.cells.slice(0, MOST_TITLES).map(columnTitled);
  checkColumns(header, columns, rows.filter(({ line }) => line > header.line));
  return { columns, header, rows };
}

/** Whether a line is a header, and so the start of a list that is being pasted. */
export function isHeader(line: string): boolean {
  return [undefined, ...SEPARATORS].some((it) => headerIn(sampleOf(line, it)).header);
}

/** A quotation that is left open may only mean that this is the wrong separator. */
function sampleOf(text: string, separator: Separator | undefined): Row[] {
  const rows: Row[] = [];
  try {
    for (const row of rowsOf(text, separator)) if (rows.push(row) === SAMPLE) break;
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
  }
  return rows;
}

/** The row with the most titles. Of two ways to part it, the one with more cells is the better. */
function headerIn(rows: readonly Row[]): { header?: Row; score: number } {
  let best: { header?: Row; score: number } = { score: 0 };
  for (const [index, header] of rows.entries()) {
    const below = rows.slice(index + 1);
    const titles = header.cells.slice(0, MOST_TITLES).map(columnTitled).filter((column, at) =>
      column && (column !== "student" || isTitleOf(header, at, below)) &&
      (column !== "id" || headsIds(header, at, below))
    );
    const score = titles.length + (header.cells.length > 1 ? 0.5 : 0);
    const isHeader = titles.some((it) => NAMING.includes(it) || it === "id" || it === "email");
    if (!isHeader || score <= best.score) continue;
    if (titles.length > 1 || !mayBeStudent(header, rows)) best = { header, score };
  }
  return best;
}

/** In "Child,Tom" the one title may be a surname, if the other rows are much like this one. */
function mayBeStudent(row: Row, rows: readonly Row[]): boolean {
  const cellsAt = (at: number) => rows.filter((it) => it !== row).map((it) => it.cells[at] ?? "");
  const cells = row.cells.slice(0, MOST_TITLES);
  const isNameAt = (at: number) => looksLikeName(cells[at]) && isMostly(cellsAt(at), looksLikeName);
  const isOneWord = (cell: string) => /^[\p{L}'’-]+$/u.test(cell);
  const title = cells.findIndex((cell) => NAMING.includes(columnTitled(cell)));
  return title >= 0 && isOneWord(cells[title]) && !SAYS_NAME.test(cells[title]) &&
    isNameAt(title) && cellsAt(title).some(isOneWord) &&
    cells.some((cell, at) => !columnTitled(cell) && isNameAt(at));
}

/** "Student" heads a column of names, and is also what a column of roles is full of. */
function isTitleOf(row: Row, at: number, below: readonly Row[]): boolean {
  if (below.length === 0) return row.line === 1 && at === 0;
  return !below.every(({ cells }) => isRole(cells[at] ?? "") || !cells[at]);
}

/** NIA and INE are kinds of ID, but Nia and Ine are people, unless there are numbers below. */
function headsIds({ cells }: Row, at: number, below: readonly Row[]): boolean {
  return !/^\p{L}\p{Ll}{2}$/u.test(cells[at]) ||
    below.some((it) => /^\S*\d\S*$/.test(it.cells[at] ?? "") && it.cells.length > 1);
}

/** With no header, it is the one that parts the most rows alike. */
function separatorOf(
  text: string,
  samples: readonly { separator?: Separator; rows: readonly Row[] }[],
): Separator | undefined {
  const fits = samples.map(({ separator, rows }) => {
    const parted = rows.filter(({ cells }) => cells.length > 1);
    return { separator, count: parted.length, width: parted.at(-1)?.cells.length ?? 0 };
  });
  const most = Math.max(...fits.map(({ count }) => count));
  const [first, second] = fits.filter(({ count }) => count === most);
  // In "Lopez, Ana;7B" the comma is punctuation, and in "101,Ivy Lane,red;blue" the semicolon is.
  const isComma = first.separator === ";" && second?.separator === "," && /,[^ ]/.test(text) &&
    second.width > first.width;
  return isComma ? "," : first.separator;
}

function checkColumns(header: Row, columns: Layout["columns"], body: readonly Row[]): void {
  const titlesOf = (wanted: (column: Column | undefined, at: number) => boolean) =>
    header.cells.filter((_, at) => wanted(columns[at], at)).slice(0, 8).map(quoted);
  if (!columns.some((it) => NAMING.includes(it))) {
    throw new InputError(
      `None of the columns ${titlesOf(() => true).join(", ")} is known to hold names. ` +
        "Call one of them Name, or two of them First name and Last name.",
    );
  }
  const has = (...wanted: Column[]) => wanted.some((it) => columns.includes(it));
  const cellsAt = (at: number) => body.map(({ cells }) => cells[at] ?? "");
  for (const kind of has("given") ? ["given", "family"] : ["family", "name", "full"]) {
    const first = columns.findIndex((it) => it === kind);
    const twins = titlesOf((column, at) =>
      column === kind && (at === first || cellsAt(at).join() !== cellsAt(first).join())
    );
    // Of "Forename" and "Legal Forename", either will do.
    if (twins.length > 1 && !twins.some((title) => /legal/i.test(title))) {
      throw new InputError(
        `Either ${twins.join(" or ")} could hold the students' names. Remove one of them.`,
      );
    }
  }
  if (has("name", "student", "full", "reversed") || (has("family") && has("given", "called"))) {
    return;
  }
  const [unknown] = titlesOf((column, at) => !column && isMostly(cellsAt(at), looksLikeName));
  if (unknown && has("family")) {
    throw new InputError(
      `The column ${unknown} may hold first names. If so, call it First name. If not, remove it.`,
    );
  }
}

function isMostly(cells: readonly string[], test: (cell: string) => boolean): boolean {
  return cells.filter(test).length * 2 > cells.length;
}

function withoutHeader(rows: readonly Row[]): Layout {
  const filled = (row: Row) => row.cells.filter((cell) => cell !== "");
  const isListed = (cell: string) => nameWords(cell) !== "" && !/\n/.test(cell) && !isRole(cell);
  if (rows.length === 1 && filled(rows[0]).every(isListed)) {
    const names = filled(rows[0]).flatMap((cell) => cell.split(/(?:^| )(?:and|&) /));
    return {
      columns: ["full"],
      rows: names.filter(Boolean).map((name) => ({ line: rows[0].line, cells: [name] })),
    };
  }
  const width = Math.min(
    MOST_TITLES,
    rows.reduce((most, it) => Math.max(most, it.cells.length), 0),
  );
  const table = Array.from({ length: width }, (_, at) => ({
    at,
    cells: rows.map(({ cells }) => cells[at] ?? "").filter((cell) => cell !== ""),
  }));
  const worded = table.filter(({ cells }) => isMostly(cells, isListed));
  const named = worded.filter(({ cells }) => isMostly(cells, looksLikeName));
  const likely = named.length > 0 ? named : worded;
  // Beside whole names, a column that says the same in every row is a class or a house.
  const isWhole = ({ cells }: typeof table[0]) => isMostly(cells, (it) => / /.test(nameWords(it)));
  const varied = likely.filter(({ cells }) => cells.length < 3 || new Set(cells).size > 1);
  const [names, rival] = varied.some(isWhole) ? varied : likely;
  if (rival) {
    const row = rows.find(({ cells }) => cells[names.at] && cells[rival.at]) ??
      rows.find(({ cells }) => cells[rival.at]) ?? rows[0];
    throw new InputError(
      `Line ${row.line}, ${quoted(filled(row).join(", "))}, has more than one column that could ` +
        `be a name. ${ASK_FOR_HEADER}`,
    );
  }
  const columns = table.map(({ at, cells }): Column | undefined => {
    if (at === (names?.at ?? 0)) return "full";
    if (isMostly(cells, isRole)) return "role";
    return isMostly(cells, (cell) => /^\S+@\S+$/.test(cell)) ? "email" : undefined;
  });
  return { columns, rows };
}
