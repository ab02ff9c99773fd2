import { assertEquals, assertStringIncludes } from "@std/assert";
import { gameFrom, loaded, playerIn, stateOf } from "../../game_testing.ts";

Deno.test("a renamed exit keeps its values and rules, in the save too, and undo names it back", () => {
  const game = gameFrom([
    ...["dig north south Hut", "connect up 0 1", "set exit north room 0 creaks"],
    'when go north room 0 if exit up room 0 x then "No north." else "Creak."',
  ]);
  const [builder, before, save] = [playerIn(game, "Builder"), stateOf(game), [...game.snapshot()]];
  assertStringIncludes(builder("rename exit north 0 UP"), "has an exit UP already");
  assertStringIncludes(builder("rename exit north 0 quit"), "that is a command");
  assertEquals(stateOf(game), before);
  save.push(...game.run("builder", "rename exit north here $&Door").save);
  assertEquals(stateOf(loaded(save)), stateOf(game));
  assertStringIncludes(builder("values exit $&door 0"), "creaks");
  assertStringIncludes(
    builder("rules"),
    '#0 when go $&Door room 0 if exit up room 0 x then "No north."',
  );
  builder("undo");
  assertEquals(stateOf(game), before);
});
