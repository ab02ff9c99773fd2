// Reads a class list as it is typed, or pasted from a spreadsheet.
import { clean } from "../../base/clean.ts";
import { InputError } from "../../base/errors.ts";
import { fold, playerNameFault } from "../../game/names.ts";

/** One person on the list. */
export interface Student {
  /** As the list has it, given name first. */
  readonly fullName: string;
  /** One word, which nobody else on the list has. */
  readonly name: string;
}

export interface ClassList {
  readonly students: readonly Student[];
  /** The rows that gave no student, each with the reason. */
  readonly skipped: readonly string[];
}

type Column = "given" | "family" | "full" | "login" | "other";

const TITLES: readonly [Column, RegExp][] = [
  ["given", /(?:first|given|fore|preferred|christian)[ _-]?names?|first|vorname|prénom|nombre/],
  ["family", /(?:last|family|sur)[ _-]?names?|last|nachname|nom|apellidos?/],
  ["login", /user[ _-]?names?|logins?|players?/],
  ["other", /(?:student |pupil )?(?:id|number|no\.?)|e-?mail(?: address)?|class|group|form|year/],
  ["full", /(?:(?:full|student|pupil)(?:'s)?[ _-]?)?names?|students?|pupils?/],
];
const ANY_TITLE = new RegExp(
  `(?<=^| )(?:${TITLES.map(([column, { source }]) => `(?<${column}>${source})`).join("|")})(?= |$)`,
  "g",
);

interface Person {
  readonly given: string;
  readonly family: string;
  readonly login: string;
  /** The whole row, which tells a repeated row from a namesake. */
  readonly row: string;
}

/** A row's cells. Some clients send spaces for tabs, so a run of them parts cells too. */
function cellsOf(line: string): string[] {
  const bare = line.replace(/"[^"]*"/g, "");
  const separator = ["\t", ";", ","].find((it) => bare.includes(it)) ?? "  +";
  // A separator is inside a quotation if an odd number of quotation marks follow it.
  return line.split(new RegExp(`${separator}(?=(?:[^"]*"[^"]*")*[^"]*$)`))
    .map((cell) => clean(cell).replaceAll('"', "").trim().replace(/ +/g, " "));
}

/** What each column holds, if the row is a header. One cell may be several, run together. */
function columnsIn(cells: readonly string[]): Column[] | undefined {
  const titlesIn = (cell: string): Column[] => {
    const title = fold(cell).replace(/[:*]$/, "");
    const found = [...title.matchAll(ANY_TITLE)];
    const isTitle = found.length > 0 && (cells.length === 1 && found.length > 1 ||
      title.replace(ANY_TITLE, "").trim() === "");
    return isTitle
      ? found.map(({ groups }) => TITLES.find(([column]) => groups?.[column])?.[0] ?? "other")
      : ["other"];
  };
  const columns = cells.length === 1 ? titlesIn(cells[0]) : cells.map((it) => titlesIn(it)[0]);
  return columns.some((column) => column !== "other") ? columns : undefined;
}

/** Whether a line is a header, and so the start of a list that is being pasted. */
export function isHeader(line: string): boolean {
  return columnsIn(cellsOf(line)) !== undefined;
}

/** Addresses, numbers and the codes of classes are no part of a name. */
function namePart(text: string): string {
  return text.split(" ").filter((word) => /^\p{L}/u.test(word) && !word.includes("@")).join(" ");
}

/** "Ana Lopez" or "Lopez, Ana", as given name and family name. */
function splitName(fullName: string): [given: string, family: string] {
  const [before, after] = fullName.split(/ *, */);
  if (after) return [namePart(after), namePart(before)];
  const [given, ...family] = namePart(before).split(" ");
  return [given, family.join(" ")];
}

function personIn(cells: readonly string[], columns: readonly Column[]): Person {
  const row = fold(cells.filter((cell) => cell !== "").join("|"));
  const cell = (column: Column) => cells[columns.indexOf(column)] ?? "";
  if (cells.length === 1 && columns.length > 1) {
    const words = namePart(cells[0]).split(" ");
    const isFamilyFirst = columns.find((it) => it === "given" || it === "family") === "family";
    const [given = ""] = words.splice(isFamilyFirst ? -1 : 0, 1);
    return { given, family: words.join(" "), login: "", row };
  }
  // An unquoted "Lopez, Ana" under one title arrives as two cells.
  const [given, family] = splitName(columns.length === 1 ? cells.join(", ") : cell("full"));
  // Beside a column of given names, "Name" is the family's, and the other way round.
  const other = namePart(cell("full"));
  return {
    given: namePart(cell("given")) || (columns.includes("family") ? other : given),
    family: namePart(cell("family")) || (columns.includes("given") ? other : family),
    login: cell("login").split("@")[0],
    row,
  };
}

function peopleIn(lines: readonly string[]): { people: Person[]; skipped: string[] } {
  const rows = lines.map(cellsOf).filter((cells) => cells.some((cell) => cell !== ""));
  const start = rows.findIndex((cells) => columnsIn(cells));
  const textOf = (cells: readonly string[]) => cells.filter((cell) => cell !== "").join(", ");
  if (start >= 0) {
    const columns = columnsIn(rows[start]) ?? [];
    const body = rows.slice(start + 1).filter((cells) => textOf(cells) !== textOf(rows[start]));
    return {
      people: body.map((cells) => personIn(cells, columns)),
      skipped: rows.slice(0, start).map((cells) => `${textOf(cells)}: it is above the header`),
    };
  }
  const isName = (cell: string) => namePart(cell) !== "";
  const wide = rows.length > 1 && rows.find((cells) => cells.filter(isName).length > 1);
  if (wide) {
    throw new InputError(
      `"${textOf(wide)}" could be one student or several. Give one name a row, or start with ` +
        "a header row such as: First name, Last name",
    );
  }
  const names = rows.length > 1
    ? rows.map((it) => [it.find(isName) ?? textOf(it), textOf(it)])
    : rows
      .flat().flatMap((cell) => cell.split(/(?:^| )(?:and|&) /)).map((name) => [name, name]);
  const people = names.filter(([name]) => name !== "")
    .map(([name, row]) => ({ ...personIn([name], ["full"]), row: fold(row) }));
  return { people, skipped: [] };
}

/** A name that any keyboard in the room can type, so Latin letters lose their accents. */
function oneWord(text: string): string {
  return text.normalize("NFKD").replace(/(?<=[a-z])\p{M}+|[^\p{L}\p{M}\p{N}_-]/giu, "").normalize();
}

/** The names that a person could play under, shortest first. */
function namesFor({ given, family, login }: Person): string[] {
  const first = oneWord(login) || oneWord(given.split(" ")[0]) || oneWord(family);
  const rest = oneWord(login) ? "" : oneWord(family);
  return [first, first + ([...rest][0] ?? "").toUpperCase(), first + rest];
}

/** Throws an `InputError` if the list could be read in two ways. */
export function readClassList(lines: readonly string[]): ClassList {
  const { people, skipped } = peopleIn(lines);
  const fullNameOf = ({ given, family, login }: Person) => `${given} ${family}`.trim() || login;
  const listed: Person[] = [];
  for (const [row, [person, ...repeats]] of Map.groupBy(people, ({ row }) => row)) {
    const [name] = namesFor(person);
    const fault = name === "" ? "it has no name" : playerNameFault(name);
    if (fault) skipped.push(`${row.replaceAll("|", ", ")}: ${fault}`);
    else listed.push(person);
    if (!fault && repeats.length > 0) skipped.push(`${fullNameOf(person)}: it is listed twice`);
  }
  const claims = Map.groupBy(
    listed.flatMap((it) => [...new Set(namesFor(it).map(fold))]),
    (it) => it,
  );
  const taken = new Set(["builder"]);
  const students = listed.map((person) => {
    const names = namesFor(person);
    const stem = names.find((it) => claims.get(fold(it))?.length === 1) ?? names[0];
    let name = stem;
    for (let count = 2; taken.has(fold(name)); count++) name = `${stem}${count}`;
    taken.add(fold(name));
    return { fullName: fullNameOf(person), name };
  });
  return { students, skipped };
}
