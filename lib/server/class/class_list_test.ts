import { assertEquals, assertThrows } from "@std/assert";
import { InputError } from "../../base/errors.ts";
import { Random } from "../../die/random.ts";
import { readClassList } from "./class_list.ts";
import { isHeader } from "./layout.ts";
import { rowsOf, SEPARATORS } from "./csv.ts";

function namesIn(text: string) {
  return readClassList(text).students.map(({ fullName }) => fullName);
}

const SAME_CLASS = {
  "one line": "Ana Lopez, Ben Berg and Zoë Ng.",
  "semicolons, some of them stray": "Ana Lopez;; Ben Berg; Zoë Ng;",
  "empty rows and old line ends": "Ana Lopez\r\rBen Berg\r \t\rZoë Ng\r",
  "numbered lines": "1. Ana Lopez\n2. Ben Berg\n3) Zoë Ng",
  "numbers and addresses": "1\tAna Lopez\tana@x.example\n2\tBen Berg\tb@x.example\n3\tZoë Ng",
  "a mail program's addresses": "Ana Lopez <a@x.example>; Ben Berg <b@x.example>; Zoë Ng <z@x>",
  "roles": "Ana Lopez,Student\nBen Berg,Student\nMs Hale,Teacher\nZoë Ng,Student",
  "remarks of two lines": 'Ana Lopez,"Sits at front\nNeeds large print"\nBen Berg,\nZoë Ng,',
  "a second separator in a cell": "101,Ana Lopez,red;blue\n102,Ben Berg,green\n103,Zoë Ng,a;b;c",
  "commas in cells": "Lopez, Ana;7B\nBerg, Ben;7B\nNg, Zoë;7C",
  "the same house in each row": "Ana Lopez,Red\nBen Berg,Red\nZoë Ng,Red",
  "quoted family names first": '"Lopez, Ana"\n"Berg, Ben"\n"Ng, Zoë"',
  "unquoted family names first": "Student name\nLopez, Ana\nBerg, Ben\nNg, Zoë",
  "a title, a repeated header and a total":
    "Class 7B, autumn\n\nName\nAna Lopez\nBen Berg\nName\nANA LOPEZ\nZoë Ng\nTotal: 3",
  "a byte order mark and capitals": "\ufeffSURNAME;FORENAME\nLopez;Ana\nBerg;Ben\nNg;Zoë",
  "Excel's own separator": "sep=|\nFirst|Last\nAna|Lopez\nBen|Berg\nZoë|Ng",
  "tabs that became spaces":
    "ID Last name First name Email\n7 Lopez Ana a@x\n8 Berg Ben b@x\nNg Zoë",
  "tabs that became two spaces": "Surname  First name\nLopez  Ana\nBerg  Ben\nNg  Zoë",
  "Student before each title":
    "Student ID,Student Last Name,Student First Name\n1,Lopez,Ana\n2,Berg,Ben\n3,Ng,Zoë",
  "addresses first": "Student Email,Student Name\na@x,Ana Lopez\nb@x,Ben Berg\nz@x,Zoë Ng",
  "parents too": "Parent First Name,First Name,Last Name,Teacher Name\nJo,Ana,Lopez,Ms Hale\n" +
    "Al,Ben,Berg,Ms Hale\nMo,Zoë,Ng,Ms Hale",
  "a whole name and a part": "Name,Surname\nAna Lopez,Lopez\nBen Berg,Berg\nZoë Ng,Ng",
  "Canvas's columns": "Student,ID,SIS User ID,SIS Login ID,Section,Quiz (12)\n" +
    ',,,,,Manual Posting\n    Points Possible,,,,,10.00\n"Lopez, Ana",1,U1,al,7B,9\n' +
    '"Berg, Ben",2,U2,bb,7B,\n"Ng, Zoë",3,U3,zn,7B,4\n"Student, Test",4,,4c96f8db,7B,',
  "Google Classroom's columns": "Last Name,First Name,Email Address,Essay\nDate,,,Sep 1\n" +
    "Points,,,100\nClass average,,,71\nLopez,Ana,a@x,9\nBerg,Ben,b@x,\nNg,Zoë,z@x,",
  "Blackboard's columns": '"Last Name","First Name","Username","Student ID","Quiz [Pts: 2] |5"\n' +
    '"Lopez","Ana","al","","2"\n"Berg","Ben","bb","",""\n"Ng","Zoë","zn","",""',
  "Brightspace's columns": "OrgDefinedId,Username,Last Name,First Name,End-of-Line Indicator\n" +
    "#01,#al,Lopez,Ana,#\n#02,#bb,Berg,Ben,#\n#03,#zn,Ng,Zoë,#",
  "PowerSchool's columns":
    "Student_Number\tLastFirst\tGrade_Level\n1\tLopez, Ana\t9\n2\tBerg, Ben\t9\n3\tNg, Zoë\t9",
  "SIMS's columns": "Adno,UPN,Legal Surname,Legal Forename,Preferred Name,Reg Group\n" +
    "1,A1,Lopez,Ana,Annie,7B\n2,A2,Berg,Ben,,7B\n3,A3,Ng,Zoë,,7B",
  "Surname Forename as one title": "Surname Forename,Reg\nLopez Ana,7B\nBerg Ben,7B\nNg Zoë,7B",
  "Moodle's columns in German": "Vorname,Nachname,ID-Nummer,E-Mail-Adresse,Rollen\n" +
    "Ana,Lopez,,a@x,Teilnehmer/in\nUwe,Roth,,u@x,Trainer/in\nBen,Berg,,b@x,\nZoë,Ng,,z@x,",
  "Name beside Vorname": "Nr.;Name;Vorname\n1;Lopez;Ana\n2;Berg;Ben\n3;Ng;Zoë",
  "Moodle's columns in Spanish":
    'Nombre,Apellido(s),"Número de ID"\nAna,Lopez,1\nBen,Berg,2\nZoë,Ng,3',
  "Nombre completo": "Nombre completo\nAna Lopez\nBen Berg\nZoë Ng",
  "Apellidos y nombre": "Apellidos y nombre;Grupo\nLopez, Ana;1A\nBerg, Ben;1A\nNg, Zoë;1A",
  "Child as a title": "Child,House\nAna Lopez,Red\nBen Berg,Blue\nZoë Ng,Red",
  "Alumno/a": "Alumno/a;Curso\nLopez, Ana;1\nBerg, Ben;1\nNg, Zoë;1",
  "Nom and Prénom": "Nom de l’élève;Prénom\nLopez;Ana\nBerg;Ben\nNg;Zoë",
};

for (const [kind, text] of Object.entries(SAME_CLASS)) {
  Deno.test(`a class list with ${kind}`, () => {
    assertEquals(namesIn(text), ["Ana Lopez", "Ben Berg", "Zoë Ng"]);
  });
}

Deno.test("a name is kept whole, given name first", () => {
  const cases = {
    '"Kit Ash, Jr."': ["Kit Ash Jr."],
    'Name\n"Ash, Kit, III"\nBen van der Berg (he/him)': ["Kit Ash III", "Ben van der Berg"],
    'Name,Form\nRobert "Bob" Ng,7\n"Jo ""JJ"" Ng",7': ['Robert "Bob" Ng', 'Jo "JJ" Ng'],
    "Élèves;Né(e) le\nDE LA TOUR Léa Marie;1/2/2010\nLI Wei;": ["Léa Marie DE LA TOUR", "Wei LI"],
    "AJ Lee": ["AJ Lee"],
    "Primer apellido,Segundo apellido,Nombre\nRuiz,Paz,Ana María": ["Ana María Ruiz Paz"],
    "Student Last Name,Student First Name\nQuill,Nora": ["Nora Quill"],
    "101,Ivy Lane,red;blue": ["Ivy Lane"],
    'Mira Holt,"Sits at front\nNeeds large print"': ["Mira Holt"],
    "Pia Stone,Student": ["Pia Stone"],
    "王伟\nمريم حسن": ["王伟", "مريم حسن"],
    "s1, s2": ["s1", "s2"],
  };
  for (const [text, names] of Object.entries(cases)) assertEquals(namesIn(text), names, text);
});

Deno.test("an ID is a number, or else an address, and never a row's number or a rounded one", () => {
  const idsIn = (text) => readClassList(text).students.map(({ id }) => id);
  assertEquals(idsIn('Name,ID,Email\nA B,="007",\nC D,,c@x\nE F,1.2E+11,'), [
    "007",
    "c@x",
    undefined,
  ]);
  assertEquals(idsIn("Name;ID\nA B;12,0\nC D;#13"), ["12", "13"]);
  assertEquals(idsIn("No.,Name\n1,A B"), [undefined]);
});

Deno.test("each row that gives no student is accounted for", () => {
  const text = "Year 7 list\nName,Form\nAna,7\nAna,8\n=1+1,7\nPoints Possible,\nNg, Zoë,7\n" +
    '"Cy,7\nDi",7';
  assertEquals(readClassList(text).skipped.map((line) => line.split(". ")[0]), [
    "Year 7 list: it is above the header",
    "Ana: it is listed twice",
    "=1+1, 7: it has no name",
    "Points Possible: it is not a student",
    "Ng, Zoë, 7: it has more cells than the header",
    "Cy,7 Di, 7: its name runs over several lines",
  ]);
});

Deno.test("a list that is unclear, damaged or too long is refused with the cause", () => {
  const cases = {
    "Lopez,Ana\nBerg,Ben": "header row",
    "Child,Tom\nLopez,Ana\nBerg,Ben": "header row",
    "Lopez,Ana\nChild,Tom\nBerg,Ben": "header row",
    "Ana;Lopez;7B\nGary;Player;7B": "header row",
    "Given\tShay\nLopez\tAna": "header row",
    "Ana Maria,Lopez\nJose Luis,Ruiz": "header row",
    "Email,Kid\na@x,Ana Lopez": '"Kid"',
    "Surname,Etunimi\nLopez,Ana": '"Etunimi" may hold first names',
    "First name,Last name,First name\nAna,Lopez,Jo": "Remove one",
    'Name\nAna\n"Ben\nCy': "line 3 is never closed",
    "Name\nZo\ufffd": "UTF-8",
    [Array.from({ length: 501 }, (_, n) => `s${n}`).join("\n")]: "up to 500",
    ["a".repeat(350_001)]: "at most 350000",
  };
  for (const [text, cause] of Object.entries(cases)) {
    assertThrows(() => readClassList(text), InputError, cause);
  }
});

Deno.test("any cells that are written as RFC 4180 says are read back", () => {
  const random = new Random(7);
  const pick = (list) => list[random.below(list.length)];
  const cell = () => `x${Array.from({ length: 4 }, () => pick([...'a ,;|\t"\n='])).join("")}x`;
  for (let round = 0; round < 300; round++) {
    const separator = pick(SEPARATORS);
    const rows = Array.from(
      { length: 3 },
      () => [cell(), "", cell()].filter((it) => it || separator !== "  "),
    );
    const written = (it) =>
      /["\n]/.test(it) || it.includes(separator) ? `"${it.replaceAll('"', '""')}"` : it;
    const text = rows.map((row) => row.map(written).join(separator)).join(pick(["\n", "\r\n"]));
    assertEquals([...rowsOf(text, separator)].map(({ cells }) => cells), rows, text);
  }
});

Deno.test("a student whose name is also a kind of ID is no header", () => {
  const namesIn = (list) => readClassList(list).students.map(({ fullName }) => fullName);
  assertEquals(namesIn("Nia, Omar, Ine"), ["Nia", "Omar", "Ine"]);
  assertEquals(namesIn("Ana Lopez\nNia\nOmar Ali"), ["Ana Lopez", "Nia", "Omar Ali"]);
  assertEquals(namesIn("Nia,7B\nOmar,7B"), ["Nia", "Omar"]);
  assertEquals(readClassList("Nia,Nombre\n101,Ana Ruiz").students[0].id, "101");
  assertEquals(["Nia", "nia", "NIA,Alumno"].map(isHeader), [false, false, true]);
});
