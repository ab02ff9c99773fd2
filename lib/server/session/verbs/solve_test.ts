import { assertEquals, assertStringIncludes } from "@std/assert";
import { stateOf } from "../../../world/game_testing.ts";
import { loadWorld } from "../../../world/load_world.ts";
import { TestServer } from "../hub_testing.ts";
import { SOLVE } from "./solve.ts";

const CLASS = `item crown
label crown
when pick crown then win
area cave for Ana
area moon for Ben
visit cave
item gem
label gem
dig down up Pit
label pit
when enter pit if has gem then win
leave`;

function serve(text) {
  const game = loadWorld(text);
  return { game, server: new TestServer({ game, sessionVerbs: [SOLVE] }) };
}

Deno.test("a builder solves their area as it was built, and the game is left as it is", async () => {
  const { game, server } = serve(CLASS);
  const [ana, cat] = [await server.connect("Ana"), await server.connect("Cat")];
  for (const line of ["visit cave", "take gem"]) await cat.ask(line);
  const before = stateOf(game);
  assertEquals(
    await ana.ask("solve"),
    "It can be won in 3 commands.\n  visit cave\n  take gem\n  down",
  );
  assertEquals(stateOf(game), before);
});

Deno.test("Builder solves anything, a builder their own area, and a player nothing", async () => {
  const { server } = serve(CLASS);
  const [builder, ben] = [await server.connect("Builder"), await server.connect("Ben")];
  assertStringIncludes(await builder.ask("solve"), "take crown");
  assertStringIncludes(await builder.ask("solve cave"), "take gem");
  assertStringIncludes(await builder.ask("solve cove"), 'Did you mean "cave"?');
  assertStringIncludes(await ben.ask("solve cave"), "only an area that you build");
  await ben.ask("visit cave");
  assertStringIncludes(await ben.ask("solve"), "No rule has the effect win.");
  const cat = await server.connect("Cat");
  for (const line of ["solve", "/solve cave"]) {
    assertEquals(/can be won|take|impossible/.test(await cat.ask(line)), false);
  }
});

Deno.test("it solves the world as it was built, whatever play has done", async () => {
  const { server } = serve("item crown\nlabel crown\nwhen pick crown then win");
  const builder = await server.connect("Builder");
  await builder.ask("take crown");
  assertStringIncludes(await builder.ask("solve"), "It can be won in 1 command.");
});
