import { assertEquals, assertMatch, assertThrows } from "@std/assert";
import { TestServer } from "../server/session/hub_testing.ts";
import { SESSION_VERBS } from "../server/session/verbs/mod.ts";
import { isNewerVerb } from "../game/release_1.ts";
import { WORLD_VERBS } from "./game_testing.ts";
import { ADVENTURING, loadWorld } from "./mod.ts";

function gameWith(text, ...names) {
  const verbs = names.map((name) => ({
    ...ADVENTURING,
    name,
    usage: [name],
    help: "Answers with its name.",
    run: ({ out }) => out.reply(`My ${name}.`),
  }));
  return loadWorld(text, { mechanics: [{ name: "mine", verbs }] });
}

Deno.test("a program's verb keeps any word that release 1 had no verb for", async () => {
  const words = [...WORLD_VERBS, ...SESSION_VERBS]
    .flatMap(({ name, aliases = [], synonyms = [] }) => [name, ...aliases, ...synonyms])
    .filter(isNewerVerb);
  for (const text of ["item lamp", "item lamp\nwhen drop it then stop"]) {
    const ann = await new TestServer({ game: gameWith(text, ...words) }).connect("Ann");
    for (const word of words) assertEquals(await ann.answerTo(`${word} lamp`), `My ${word}.`);
  }
});

Deno.test("a world's own rule still comes before a program's verb", async () => {
  const game = gameWith('when type note in world then "A tune."', "note");
  assertMatch(await (await new TestServer({ game }).connect("Ann")).ask("note"), /A tune/);
});

Deno.test("a verb that nobody could type is an error", () => {
  for (const name of ["Wave", "sit down", "/sit", ""]) {
    assertThrows(() => gameWith("", name), Error, "one word in lower case");
  }
});
