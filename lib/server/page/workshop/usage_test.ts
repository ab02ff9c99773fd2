import { assertEquals } from "@std/assert";
import { misfit } from "./spelling.js";
import { formFor } from "./usage.js";

/** The command that some answers make, or else the label of the first that is refused. */
function sent(usage, ...texts) {
  const { questions, command } = formFor(usage);
  assertEquals(questions.length, texts.length, usage);
  return questions.find((it, at) => misfit(texts[at], it))?.label ??
    command(Object.fromEntries(questions.map(({ id }, at) => [id, texts[at]])));
}

Deno.test("a usage's blanks are filled in, with the words and marks that go with them", () => {
  const cases = [
    ["dig n s The Old; Mill", "dig EXIT BACK NAME", "n", "s", "The Old; Mill"],
    ["set exit up room 3 key", "set SUBJECT NAME [TEXT]", "exit up room 3", "key", ""],
    [
      "scenery oak, tree: Old: tall",
      "scenery NAME[, OTHER NAME]: TEXT",
      "oak",
      "tree",
      "Old: tall",
    ],
    ["scenery old oak: Tall", "scenery NAME[, OTHER NAME]: TEXT", "old oak", "", "Tall"],
    ["rooms page 2", "rooms [FILTER] [page N]", "", "2"],
    ["rewind before 7", "rewind [before] NUMBER [AREA]", "before", "7", ""],
    ["rename lamp $& it", "rename here|it|LABEL NAME", "lamp", "$& it"],
    ["rule 3 when use a then win", "rule ID when ...", "3", "use a then win"],
    ["when use a then win", "when EVENT [if CONDITION and|or ...] then EFFECT", "use a then win"],
  ];
  for (const [line, usage, ...texts] of cases) assertEquals(sent(usage, ...texts), line);
});

Deno.test("an answer that would spill into the next blank, or leave its own to it, is refused", () => {
  const cases = [
    ["Exit", "dig EXIT BACK NAME", "north east", "s", "Mill"],
    ["Back", "dig EXIT BACK NAME", "n", "\u200b", "Old Mill"],
    ["Name", "quest NAME TITLE", "", "Find the cat"],
    ["Value", "describe ITEM VALUE TEXT", "lamp", "five", "Brass"],
    ["Mana", "spell NAME MANA", "zap", "5 points"],
    ["Subject", "set SUBJECT NAME [TEXT]", "brass key", "light", ""],
    ["Subject", "set SUBJECT NAME [TEXT]", "room", "3", "dark"],
    ["Name", "scenery NAME[, OTHER NAME]: TEXT", "sign: old", "", "Tall"],
    ["Name", "scenery NAME[, OTHER NAME]: TEXT", "big, old oak", "", "Tall"],
    ["Other name", "scenery NAME[, OTHER NAME]: TEXT", "oak", "a:b", "Tall"],
  ];
  for (const [label, usage, ...texts] of cases) assertEquals(sent(usage, ...texts), label);
});
