import { assertEquals, assertThrows } from "@std/assert";
import { InputError } from "../../base/errors.ts";
import { readClassList } from "./class_list.ts";

function namesIn(text: string) {
  return readClassList(text.split("\n")).students.map(({ name }) => name);
}

const SAME_CLASS = {
  "commas": "Ana, Ben, Zoë",
  "semicolons, a last and, and stray separators": "Ana;; Ben and Zoë;",
  "a row of cells": "Ana\tBen\tZoë",
  "a column with empty rows": "Ana\n\nBen\n \t\nZoë\n",
  "full names": "Ana Lopez, Ben van der Berg, Zoë O'Hara",
  "numbered rows with addresses":
    "1\tAna Lopez\tana@x.example\n2\tBen Berg\tb@x.example\n3\tZoë Ng",
  "wide letters and a last full stop": "Ａｎａ, Ben, Zoë.",
  "numbered lines": "1. Ana\n2. Ben\n3. Zoë",
  "quoted family names first": '"Lopez, Ana"\n"Berg, Ben"\n"Ng, Zoë"',
  "a title and a header": "Class 7B, autumn\n\nName\nAna Lopez\nBen\nZoë Ng",
  "unquoted family names first": "Student name\nLopez, Ana\nBerg, Ben\nNg, Zoë",
  "two columns": "Last name,First name,House\nLopez,Ana Maria,Red\nBerg,Ben,Blue\n,,\nNg,Zoë,Red",
  "a byte order mark and capitals": "\ufeffSURNAME;FORENAME\nLopez;Ana\nBerg;Ben\nNg;Zoë",
  "tabs that became spaces":
    "ID Last name First name Email\n7 Lopez Ana a@x\n8 de Berg Ben\nNg Zoë",
  "tabs that became two spaces": "Surname  First name\nde Luz  Ana María\nBerg  Ben\nNg  Zoë",
  "user names": "Name\tUsername\nA Lopez\tAna\nB Berg\tBen@x.example\nZ Ng\tZoë",
  "a repeated row and header": "Name\nAna\nBen\nName\nANA\nZoë",
};

for (const [kind, text] of Object.entries(SAME_CLASS)) {
  Deno.test(`a class list with ${kind}`, () => assertEquals(namesIn(text), ["Ana", "Ben", "Zoe"]));
}

Deno.test("students who share a name get as much of the family name as tells them apart", () => {
  assertEquals(namesIn("Ana Lopez, Ana Smith, Ben Ng, Ben Nash, Builder"), [
    "AnaL",
    "AnaS",
    "BenNg",
    "BenNash",
    "Builder2",
  ]);
  assertEquals(namesIn("Name,ID\nCy Day,1\nCy Day,2"), ["Cy", "Cy2"]);
});

Deno.test("each row that gives no student is accounted for", () => {
  assertEquals(readClassList(["Year 7 list", "Name", "Ana", "Ana", "???"]).skipped, [
    "Year 7 list: it is above the header",
    "Ana: it is listed twice",
    "???: it has no name",
  ]);
});

Deno.test("two columns of names with no header are not guessed at", () => {
  assertThrows(() => namesIn("Lopez,Ana\nBerg,Ben"), InputError, "header row");
});
