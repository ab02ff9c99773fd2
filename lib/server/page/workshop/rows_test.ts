import { assertEquals } from "@std/assert";
import { Random } from "../../../die/random.ts";
import { continues, lacksThen, mayTakeElse, raised, withoutRow, withRow } from "./rows.js";

/** A rule whose clauses are single words: conditions start with c, and effects with e. */
function rowsOf(text) {
  const kinds = { v: "events", c: "conditions", e: "effects" };
  return [...text.matchAll(/(\w+) (\w+)/g)]
    .map(([, joint, form]) => ({ joint, form, words: [form], kind: kinds[form[0]] }));
}

const textOf = (rows) => rows.map(({ joint, form }) => `${joint} ${form}`).join(" ");

/** The clauses of each branch: each alternative, then `then` and `else`. */
function branchesOf(rows) {
  const branches = [];
  for (const { joint, form } of rows) {
    if (joint !== "and") branches.push({ isElse: joint === "else", forms: [] });
    branches.at(-1).forms = [...branches.at(-1).forms, form].sort();
  }
  return branches;
}

Deno.test("an else stays an else when the only then is removed, and a new effect is the then", () => {
  const rows = withoutRow(rowsOf("when v if c then e1 else e2"), 2);
  assertEquals([textOf(rows), lacksThen(rows)], ["when v if c else e2", true]);
  const mended = withRow(rows, rowsOf("and e3")[0]);
  assertEquals([textOf(mended), lacksThen(mended)], ["when v if c then e3 else e2", false]);
  assertEquals(textOf(withRow(mended, rowsOf("and c2")[0])), "when v if c and c2 then e3 else e2");
});

Deno.test("removing or moving a clause takes no other into another branch", () => {
  const random = new Random(5);
  for (let round = 0; round < 200; round++) {
    let rows = rowsOf("when v if c1 and c2 or c3 and c4 or c5 then e1 and e2 else e3 and e4");
    while (rows.length > 1) {
      const at = 1 + random.below(rows.length - 1);
      if (continues(rows, at)) assertEquals(branchesOf(raised(rows, at)), branchesOf(rows));
      const rest = branchesOf(rows)
        .map((it) => ({ ...it, forms: it.forms.filter((form) => form !== rows[at].form) }))
        .filter(({ forms }) => forms.length > 0);
      rows = withoutRow(rows, at);
      assertEquals(branchesOf(rows), rest);
    }
  }
});

Deno.test("an else can be added to a rule that has a condition, once", () => {
  const rows = rowsOf("when v if c then e1 and e2");
  const added = withRow(rows, rowsOf("and e3")[0], "else");
  assertEquals(textOf(added), "when v if c then e1 and e2 else e3");
  assertEquals([rows, added, rowsOf("when v then e")].map(mayTakeElse), [true, false, false]);
});
