import { assertEquals, assertStringIncludes } from "@std/assert";
import { gameFrom, playerIn, stateOf } from "../../game_testing.ts";

Deno.test("a group is one step to undo and to redo", () => {
  const game = gameFrom([]);
  const builder = playerIn(game, "Builder");
  builder("group room Attic; connect up 0 it; connect down it 0; item lamp; place it in room 1");
  assertEquals([game.world.exits().length, game.world.item(0)?.place], [2, "room 1"]);
  const built = stateOf(game);
  builder("undo");
  assertEquals(game.world.counts(), { rooms: 1, exits: 0, items: 0, players: 1 });
  builder("redo");
  assertEquals(stateOf(game), built);
});

Deno.test("a group with one refused command does nothing", () => {
  const game = gameFrom(["room Attic"]);
  const [builder, before] = [playerIn(game, "Builder"), stateOf(game)];
  for (const bad of ["connect quit 1 0", "undo", "look", "group item b", "nonsense"]) {
    assertStringIncludes(builder(`group connect up 0 1; ${bad}`).toLowerCase(), "nothing");
    assertEquals(stateOf(game), before);
  }
  playerIn(game, "Ann")("/group connect up 0 1");
  assertEquals(game.world.exits(), []);
});

Deno.test("a doubled semicolon in a group is text", () => {
  const game = gameFrom([]);
  playerIn(game, "Builder")("group item a;; destroy item 0;; ; item ;;b");
  assertEquals(game.world.items().map(({ name }) => name), ["a; destroy item 0;", ";b"]);
});
