import { assertEquals, assertMatch } from "@std/assert";
import { rowsOf as cellsIn } from "../../class/csv.ts";
import { found, rowsOf, sorted } from "./class_rows.js";
import { csvOf, markBook } from "./mark_book.js";

const area = (name, builders, size) => (
  { name, builders, size, quota: 100, warnings: 0, counts: { rooms: 1, items: 2, rules: 3 } }
);
const ROWS = rowsOf({
  areas: [area("zoe", ["Zoe", "Ben"], 10), area("spare", [], 9)],
  people: [
    { name: "Zoe", fullName: "Zoë O’Brien", id: "-7" },
    { name: "Ben", isMuted: true },
    { name: "Eve" },
  ],
});

Deno.test("no text becomes a formula, whichever separator a spreadsheet expects", () => {
  const texts = ["=1+1", "+1", "-1", "@SUM(1)", " =1", "\t=1", "\r=1", "＝1", 'a";=1;"', "a\n=1"];
  const csv = csvOf([texts]).slice(1);
  for (const cell of [...cellsIn(csv, ",")][0].cells) assertMatch(cell, /^['a]/);
  for (const cell of csv.split(/[;\n]/)) assertMatch(cell, /^[\s"]*(?:$|[^\s"=+@＝-])/);
  assertEquals(csvOf([['a "b", c', -1, undefined]]), '\ufeff"a ""b"", c",-1,\r\n');
});

Deno.test("the mark book has a row for each student, with what they built and finished", () => {
  const finishes = new Map([["zoe", [{ name: "Eve", moves: 1 }, { name: "Ben" }]]]);
  const [titles, ...rows] = [...cellsIn(markBook(ROWS, finishes).slice(1), ",")];
  const column = (title) => rows.map(({ cells }) => cells[titles.cells.indexOf(title)]);
  assertEquals(column("Full name"), ["Zoë O’Brien", "Ben", "Builder", "Eve"]);
  assertEquals(column("ID")[0], "'-7");
  assertEquals(column("Finishers"), ["2", "2", "0", ""]);
  assertEquals(column("Finished by")[0], "Eve (1 move); Ben");
  assertEquals(column("Which areas"), ["", "zoe", "", "zoe (1 move)"]);
});

Deno.test("a search ignores case and accents, and a sort leaves the blanks last", () => {
  const names = (rows) => rows.map(({ name }) => name);
  assertEquals(names(found(ROWS, "o'brien, ZOE")), ["Zoë O’Brien"]);
  assertEquals(names(found(ROWS, "muted")), ["Ben"]);
  const bySize = (isDescending) => names(sorted(ROWS, (row) => row.area?.size, isDescending));
  assertEquals(bySize(false), ["Builder", "Ben", "Zoë O’Brien", "Eve"]);
  assertEquals(bySize(true), ["Ben", "Zoë O’Brien", "Builder", "Eve"]);
});
