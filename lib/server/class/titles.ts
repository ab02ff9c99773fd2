// What the titles of a class list's columns mean, as schools' systems write them.
import { plainWords } from "./plain_letters.ts";

/** Each is matched against a title in small plain letters, with no spaces or punctuation. */
const TITLES = {
  given: "(?:first|given|fore|christian|f)names?|first|given|vornamen?|prenoms?|nombredepila|" +
    "primernombre|voornaam|fornamn|fornavn|imie",
  /** What the student likes to be called. */
  called: "(?:preferred|chosen)(?:first|given|fore)?name|knownas|nickname|rufname|prenomdusage",
  family: "(?:last|family|sur|l)names?|last|nachnamen?|familienname|zuname|nomdefamille|" +
    "apellidos?1?|(?:primer|1er)apellido|apellidopaterno|achternaam|cognome|sobrenome|" +
    "efternamn|etternavn|nazwisko",
  secondFamily: "(?:segundo|2o?)apellido|apellido(?:materno|2)",
  /** Whichever part of the name no other column has. */
  name: "names?|namen|noms?|nombres?|nome|naam|namn|navn",
  /** The whole name, though the word may also be a role. */
  student: "students?|pupils?|learners?|child|participants?|alumn[oa]s?(?:as?)?|estudiantes?|" +
    "eleves?|etudiante?s?|schuler(?:in(?:nen)?)?|schueler(?:in)?|teilnehmer(?:in)?",
  full: "(?:full|display|complete)names?|nombrecompleto|nomcomplet|vollstandigername",
  /** The whole name, family name first. */
  reversed: "lastfirst|sort(?:able)?name",
  login: "usernames?|logins?|loginname|players?|benutzername|anmeldename|nomdutilisateur|" +
    "(?:nombrede)?usuario",
  id: "(?:sis|sisuser|user|uniqueuser|orgdefined|sourced|local|school|net|sislogin|login)?id" +
    "(?:number|nummer|no)?|(?:student|pupil|admission|candidate)(?:number|no)|adno|upn|uin|" +
    "matrikelnummer|schulernummer|numerodeid|numerod?(?:identification|etudiant)|identifiant|" +
    "ine|matricula|nia|dni",
  email: "(?:school|primary|adresse|direccionde)?(?:e?mail|correo(?:electronico)?|courriel)" +
    "(?:address|addr|adresse)?|adressedecourriel",
  role: "(?:user)?roles?|rol|rollen?",
  other: "no|nr|number|class|classe|clase|klasse|groups?|groupes?|grupos?|gruppen?|form|reg|" +
    "year|grade|section|gender|dob|middle(?:name|initial)?",
} as const;

export type Column = keyof typeof TITLES;

/** "Student's legal first name" and "Nombre del alumno" are titles like any other. */
const BEFORE = "(?:(?:student|pupil|learner|child|schuler)s?)?(?:legal)?";
const AFTER = "(?:of(?:the)?(?:student|pupil|child)|del?(?:alumn[oa]a?|estudiante)|" +
  "del(?:eleve|etudiant)|desschulers)?";
const PATTERNS = Object.keys(TITLES).filter(isColumn).map((column) =>
  [column, new RegExp(`^${BEFORE}(?:${TITLES[column]})${AFTER}$`)] as const
);
const MOST_WORDS = 12;

function isColumn(word: string): word is Column {
  return word in TITLES;
}

/** The titles that some words spell, one after another, if they spell nothing else. */
function titlesIn(words: readonly string[]): Column[] | undefined {
  if (words.length === 0) return [];
  for (let count = words.length; count > 0; count--) {
    const title = words.slice(0, count).join("");
    const found = PATTERNS.find(([, pattern]) => pattern.test(title));
    if (!found) continue;
    const rest = titlesIn(words.slice(count).filter((it, at) => at > 0 || !JOINERS.has(it)));
    return rest && [found[0], ...rest];
  }
}

const JOINERS = new Set(["and", "y", "et", "und"]);

/** What a column holds, if a cell is a title that is known. */
export function columnTitled(cell: string): Column | undefined {
  const words = cell.length > 200 ? [] : plainWords(cell.replace(/\((?:s|e|n|required)\)/gi, ""));
  const titles = words.length > MOST_WORDS ? [] : titlesIn(words) ?? [];
  if (titles.length < 2) return titles[0];
  // "Nom Prénom" and "Apellidos y nombre" say in which order the whole name is written.
  const parts = titles.filter((it) => it === "given" || it === "family" || it === "name");
  if (new Set(parts).size < 2) return undefined;
  return parts[0] === "family" || parts[1] === "given" ? "reversed" : "full";
}
