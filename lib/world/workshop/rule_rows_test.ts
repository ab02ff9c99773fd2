import { assert, assertEquals, assertStringIncludes } from "@std/assert";
import { gameFrom } from "../game_testing.ts";
import { loadWorld } from "../load_world.ts";
import { Turn } from "../core/turn.ts";
import { ruleText } from "../language/verbs.ts";
import {
  escaped,
  inSlot,
  quoted,
  unescaped,
  unquoted,
} from "../../server/page/workshop/spelling.js";
import { Reader } from "../core/reader.ts";
import { Random } from "../../die/random.ts";
import { parseScene } from "../../game/scene_text.ts";
import { outlineOf } from "./rule_rows.ts";
import { suggestionsFor, vocabularyOf } from "./vocabulary.ts";

function textOf({ words, inner }) {
  return words.map((word) => word || textOf(inner)).join(" ");
}

Deno.test("every rule of Clockwork is taken apart, and goes back together as it was", () => {
  const { world } = loadWorld(
    Deno.readTextFileSync(`${import.meta.dirname}/../samples/clockwork.txt`),
  );
  const texts = world.attributes.rules().map((rule) => ruleText(world, rule));
  assert(texts.length > 100);
  texts.push('once join if my a or not my b = "or" then set my c else everyone set my d "else"');
  for (const text of texts) {
    const { rows = [], fault } = outlineOf(new Turn(world, "builder", "", true), text);
    assertEquals([rows.map((row) => `${row.joint} ${textOf(row)}`).join(" "), fault], [
      text,
      undefined,
    ]);
  }
});

Deno.test("an outline names the things in a rule, and says why one would be refused", () => {
  const turn = new Turn(gameFrom(["item brass key", "label brass"]).world, "builder", "", true);
  assertEquals(outlineOf(turn, "if has brass").names, [["brass", "brass key"]]);
  assertStringIncludes(outlineOf(turn, "if chance 5").fault ?? "", 'cannot use "chance"');
  const missing = outlineOf(turn, "when use ghost then win");
  assertEquals([missing.rows?.length, missing.fault], [2, "Nothing has the label ghost."]);
  assertEquals(outlineOf(turn, "when use brass thne win").rows, undefined);
});

Deno.test("a rule keeps the words that it was typed with, and the editor offers one way", () => {
  const game = gameFrom(["item box", "label box", "set box container"]);
  const turn = new Turn(game.world, "builder", "", true);
  const text = "WHEN use  Box if not box is open then make box open ELSE everyone unmake box open";
  const { rows = [], fault } = outlineOf(turn, text);
  assertEquals(fault, undefined);
  assertEquals(rows.map((row) => [row.joint, textOf(row)]), [
    ["when", "use Box"],
    ["if", "not box is open"],
    ["then", "make box open"],
    ["else", "everyone unmake box open"],
  ]);
  const { conditions, effects, commands } = game.workshop.vocabulary(game.verbs);
  const offered = [...conditions, ...effects, ...commands].filter((it) => !it.isSynonym)
    .map(({ form }) => form);
  // That one is a condition of its own, which asks about the player's keys too.
  assertEquals(offered.filter((form) => /^\/?(un)?make | is /.test(form)), ["SUBJECT is locked"]);
  assertEquals(offered.filter((form) => form.startsWith("someone")), ["someone in ROOM"]);
  assert(offered.includes("set SUBJECT NAME") && offered.includes("SUBJECT NAME"));
  assert(suggestionsFor(game.world).NAME.includes("open"));
});

Deno.test("a line has rows only if they hold all of it", () => {
  const turn = new Turn(gameFrom(["item box", "label box"]).world, "builder", "", true);
  const counts = ["when use box", "if chance 5", "when use box then", "when use box then win now"]
    .map((text) => outlineOf(turn, text)).map(({ rows, fault }) => [rows?.length, !!fault]);
  assertEquals(counts, [[1, true], [1, true], [undefined, true], [undefined, true]]);
});

Deno.test("any text that the page spells is read back the same, by it and by the engine", () => {
  const random = new Random(1);
  for (let round = 0; round < 3000; round++) {
    const text = Array.from({ length: random.below(7) }, () => '\\n\n"a”'[random.below(6)]).join(
      "",
    );
    assertEquals([unescaped(escaped(text)), parseScene(escaped(text))], [text, text]);
    const said = parseScene(new Reader(quoted(text)).quotation());
    assertEquals([unquoted(quoted(text)), said], [text, text]);
  }
});

Deno.test("whatever is typed into a blank of a rule stays in that blank, or the rule is refused", () => {
  const { world } = gameFrom(["item lamp", "connect up 0 0", "quest q Q", "spell s 1"]);
  const vocabulary = vocabularyOf(world.rulebook, []);
  const things = { ITEM: "item 0", ROOM: "room 0", PLACE: "room 0", SUBJECT: "world" };
  const usual = { ...things, EXIT: "up", NAME: "x", PROPERTY: "dark", QUEST: "q", SPELL: "s" };
  const texts = [
    ...["and", "OR", "then", "else", "if", "is", "not", "to", "on", "my", "world", "5", "5 coins"],
    ...["a and win", 'a" and win and "b', "“a”", '"', "a\\", "a\nb", "a; b", "{a}", "=", "item 0"],
  ];
  let accepted = 0;
  for (const [at, kind] of ["events", "conditions", "effects"].entries()) {
    for (const { form } of vocabulary[kind].filter((it) => !/CONDITION|EFFECT/.test(it.form))) {
      const slots = form.split(" ").map((it) => it.split("|")[0]);
      const words = slots.map((it) => usual[it] ?? (/^"?[A-Z]/.test(it) ? inSlot(it, "7") : it));
      for (const [blank, slot] of slots.entries()) {
        if (!/^(?:"TEXT"|WORD|VALUE|NAME|EXIT|N|AMOUNT|PERCENT)$/.test(slot)) continue;
        for (const typed of texts.map((text) => words.with(blank, inSlot(slot, text)))) {
          const parts = [["use", "item 0"], ["has", "item 0"], ["win"]].with(at, typed);
          const [event, condition, effect] = parts.map((it) => it.join(" "));
          const line = `when ${event} if ${condition} and my x then ${effect} and lose`;
          const { rows, fault } = outlineOf(new Turn(world, "builder", "", true), line);
          if (fault) continue;
          assertEquals([rows.length, rows[[0, 1, 3][at]].words], [5, typed], line);
          accepted++;
        }
      }
    }
  }
  assert(accepted > 300);
});
