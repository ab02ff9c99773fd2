import { assert, assertEquals, assertStringIncludes } from "@std/assert";
import { warningsFor } from "../authoring/warnings.ts";
import { linesOf, Table, WORLD_VERBS } from "../game_testing.ts";

const manual = (page) => Deno.readTextFileSync(new URL(`../../../docs/${page}`, import.meta.url));

function blocks(language) {
  const fence = new RegExp("^```" + language + "\n([^`]*)", "gm");
  return [...manual("author/tutorial.md").matchAll(fence)].flatMap((found) => linesOf(found[1]));
}

Deno.test("the tutorial, typed live, builds five rooms that --check has nothing against", () => {
  const { game } = new Table("");
  game.join("Builder");
  for (const line of blocks("mug")) assert(!game.run("builder", line).refused, line);
  assertEquals(game.world.counts().rooms, 5);
  assertEquals([...warningsFor(game.world)], []);
});

Deno.test("the tutorial's walkthrough wins on any seed, and again for a latecomer", () => {
  for (let seed = 1; seed <= 20; seed++) {
    const table = new Table(blocks("mug").join("\n"), seed);
    for (const name of ["Ann", "Bob"]) {
      assertStringIncludes(table.seat(name)(...blocks("play")), "You have won");
    }
    table.assertSaved();
  }
});

Deno.test("a computer player wins the tutorial's quest by itself", () => {
  const rival = ["place player Robo room 0", "set player Robo computer"];
  for (let seed = 1; seed <= 5; seed++) {
    const table = new Table([...blocks("mug"), ...rival].join("\n"), seed);
    const ann = table.seat("Ann");
    const news = Array.from({ length: 300 }, () => ann("wait")).join("\n");
    assertStringIncludes(news, "Robo has won!");
    table.assertSaved();
  }
});

Deno.test("the manual names every verb of an adventure, on its reader's page", () => {
  const [author, player] = ["author/adventures.md", "player/playing.md"].map(manual);
  const verbs = WORLD_VERBS.filter(({ topic }) => /adventur/i.test(topic));
  assert(verbs.length > 20);
  const isNamed = ({ name, builderOnly }) => (builderOnly ? author : player).includes("`" + name);
  assertEquals(verbs.filter((verb) => !isNamed(verb)), []);
});
