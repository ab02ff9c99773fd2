// A person's name, out of the cell that holds it.
import { clean } from "../../base/clean.ts";
import { plainWords } from "./plain_letters.ts";

export interface PersonName {
  readonly given: string;
  readonly family: string;
  /** Such as "Jr.". */
  readonly suffix?: string;
}

const SUFFIX = /^(?:jr|jnr|sr|snr|ii|iii|iv)\.?$/i;
const PARTICLE = /^(?:de[lnr]?|d[aiou]s?|l[ae]s?|los|van|von|te[nr]?|zu|bint?|ibn|[ae]l|[eiy])$/;
const STAFF = new RegExp(
  "teacher|instructor|trainer|tutor|assistant|^ta$|observer|designer|manager|admin|staff|" +
    "parent|guardian|profesor|docente|enseignant|professeur|lehrer|lehrkraft|dozent",
);
const LEARNER = /^(?:student|pupil|learner|member|alumn[oa]|estudiante|eleve|etudiante?|schuler)$/;
/** What mark books put among their students. */
const NO_STUDENT = new RegExp(
  "^(?:points(?: possible)?|max(?:imum)? (?:points|marks?)|(?:due )?date|muted|manual posting|" +
    "(?:class |overall )?(?:average|mean|median)|(?:grand |sub ?)?totals?(?: students| pupils)?|" +
    "moyenne|promedio|durchschnitt|gesamt|summe|test student|student test|n a|null|none|" +
    "(?:class |student )?(?:list|roster|register)|class|year|period|grade|form|group|page(?: of)?)$",
);

/** The words of a cell that can be part of a name: no number, address or remark in brackets. */
export function nameWords(cell: string): string {
  return clean(cell.replaceAll("\n", " ")).replace(/\([^()]*\)|\[[^[\]]*\]/g, " ").split(" ")
    .filter((word) => /^['’ʻ"“]?\p{L}/u.test(word) && !word.includes("@")).join(" ");
}

export function isStaff(role: string): boolean {
  return STAFF.test(plainWords(role).join(" "));
}

/** Whether a cell is just a word such as "Student" or "Teacher". */
export function isRole(cell: string): boolean {
  const words = plainWords(cell);
  return words.length === 1 && (LEARNER.test(words[0]) || STAFF.exec(words[0])?.[0] === words[0]);
}

/** Whether a name is a mark book's own, such as "Points Possible". */
export function isNoStudent(name: string): boolean {
  return NO_STUDENT.test(plainWords(name).join(" "));
}

/** Whether a cell is written as names are, and not as a code, a role or a remark. */
export function looksLikeName(cell: string): boolean {
  const words = nameWords(cell).split(" ");
  const isRemark = words.some((word) => /^\p{Ll}+$/u.test(word) && !PARTICLE.test(word));
  return /^[\p{L}\p{M}'’ʻ.,"“” -]+$/u.test(words.join(" ")) && !/^[A-Z]$/.test(cell) &&
    !cell.includes("\n") && !isRemark && !isRole(cell) && !isNoStudent(nameWords(cell));
}

/** "DUPONT Léa": capitals mark the family name. Two alone may be initials, as in "AJ Lee". */
export function startWithFamily(cells: readonly string[]): boolean {
  const capitals = cells.flatMap((it) => /^[\p{Lu}'’ -]{2,}(?= \p{Lu}\p{Ll})/u.exec(it) ?? []);
  return capitals.length * 2 > cells.length && capitals.some((it) => it.length > 2);
}

/** "Ana Lopez", "Lopez, Ana" or "Kit Ash, Jr.". With `isFamilyFirst`, "Lopez Ana" too. */
export function nameIn(cell: string, isFamilyFirst = false): PersonName {
  const parts = cell.split(",").map(nameWords).filter((part) => part !== "");
  const suffix = parts.slice(1).find((part) => SUFFIX.test(part));
  const [first = "", ...rest] = parts.filter((part) => part !== suffix);
  if (rest.length > 0) return { given: rest.join(" "), family: first, suffix };
  const words = first.split(" ");
  if (!isFamilyFirst) return { given: words[0], family: words.slice(1).join(" "), suffix };
  const capitals = words.findIndex((word) => word !== word.toUpperCase() && !PARTICLE.test(word));
  const cut = capitals > 0 && /\p{Lu}{2}/u.test(words[capitals - 1]) ? capitals : -1;
  return { given: words.slice(cut).join(" "), family: words.slice(0, cut).join(" "), suffix };
}

export function fullNameOf({ given, family, suffix }: PersonName): string {
  return [given, family, suffix].filter(Boolean).join(" ").replace(
    /(?<=\p{L}{2})(?<! [JS]n?r)\.$/u,
    "",
  );
}
