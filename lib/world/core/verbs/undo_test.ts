import { assertEquals, assertMatch, assertNotEquals } from "@std/assert";
import { gameFrom, loaded, playerIn, Table } from "../../game_testing.ts";
import type { WorldGame } from "../../world_game.ts";

const WORLD = [
  "dig in out Hut",
  "scene 1 Snug.",
  "item lamp",
  "item mat",
  "place item 1 room 1",
  "place player Bob room 0",
  "place item 0 player Bob",
];

function recordsOf({ world }: WorldGame) {
  const entries = [...world.rooms(), ...world.exits(), ...world.items(), ...world.players()];
  return entries.map((entry) => JSON.stringify(entry)).sort();
}

const STEPS = [
  "room A",
  "dig in up Replaces an exit",
  "connect up 0 1",
  "disconnect in 0",
  "item cup",
  "describe 0 4 Brass",
  "rename room 0 Porch",
  "rename item 0 torch",
  "scene 1",
  "place item 0 room 1",
  "place player New room 1",
  "destroy room 1",
  "destroy item 0",
  "destroy player Bob",
];

for (const step of STEPS) {
  Deno.test(`"${step}" is undone and redone`, () => {
    const game = gameFrom(WORLD);
    const builder = playerIn(game, "Builder");
    const before = recordsOf(game);
    builder(step);
    const after = recordsOf(game);
    assertNotEquals(after, before);
    assertEquals([builder("undo"), recordsOf(game)], [`Undid: ${step}`, before]);
    assertEquals([builder("redo"), recordsOf(game)], [`Redid: ${step}`, after]);
  });
}

Deno.test("a step whose record has changed is refused, and the next undo passes over it", () => {
  const game = gameFrom([]);
  const builder = playerIn(game, "Builder");
  ["room A", "item lamp"].forEach(builder);
  playerIn(game, "Ann")("pick lamp");
  assertMatch(builder("undo"), /Cannot undo "item lamp": item 0 \(lamp\) has changed since/);
  assertEquals(["undo", "undo"].map(builder), ["Undid: room A", "There is nothing to undo."]);
  assertEquals(game.world.item(0)?.place, "player ann");
});

Deno.test("a room is not undone from under a player, and its exits stay too", () => {
  const game = gameFrom([]);
  const builder = playerIn(game, "Builder");
  builder("dig in out Hut");
  playerIn(game, "Ann")("in");
  assertMatch(builder("undo"), /Ann still needs room 1/);
  assertEquals(game.world.exits().length, 2);
});

Deno.test("undo moves no player and reuses no id", () => {
  const game = gameFrom([...WORLD, "place player Bob room 1"]);
  const builder = playerIn(game, "Builder");
  ["destroy room 1", "undo", "room A", "undo"].forEach(builder);
  assertEquals([game.world.room(1)?.scene, game.whereIs("bob")], ["Snug.", 0]);
  assertEquals(["room B", "redo"].map(builder), ["Created room 3", "There is nothing to redo."]);
});

Deno.test("a destroyed player is not brought back over a new one of that name", () => {
  const game = gameFrom(WORLD);
  const builder = playerIn(game, "Builder");
  builder("destroy player Bob");
  game.join("bob");
  assertMatch(builder("undo"), /Cannot undo/);
  assertEquals(game.world.item(0)?.place, "room 0");
});

Deno.test("a file may undo its own steps, but the live Builder may not", () => {
  const game = gameFrom(["room A", "room B", "undo"]);
  assertEquals([game.world.rooms().length, playerIn(game, "Builder")("undo")], [
    2,
    "There is nothing to undo.",
  ]);
});

Deno.test("a step that was refused is undone once its obstacle has gone", () => {
  const builder = playerIn(gameFrom([]), "Builder");
  ["item lamp", "dig in out Hut", "in"].forEach(builder);
  assertMatch(builder("undo"), /Builder still needs room 1/);
  assertEquals(["out", "undo"].map(builder)[1], "Undid: dig in out Hut");
});

Deno.test("a description comes back although the item has moved since", () => {
  const game = gameFrom(["item lamp", "describe 0 3 Brass"]);
  const builder = playerIn(game, "Builder");
  builder("describe 0 10 oops");
  playerIn(game, "Ann")("pick lamp");
  assertEquals(builder("undo"), "Undid: describe 0 10 oops");
  const { value, description, place } = game.world.item(0);
  assertEquals([value, description, place], [3, "Brass", "player ann"]);
});

Deno.test("players are told of an undo as of the command, and see where they are placed", () => {
  const table = new Table("room Attic");
  const builder = table.seat("Builder");
  table.join("Ann");
  builder("item lamp", "dig in out Hut");
  table.heardBy("Ann");
  builder("undo", "undo", "redo");
  assertEquals(table.heardBy("Ann"), "An exit closes: in.\nA lamp vanishes.\nA lamp appears.");
  assertEquals(table.game.run("builder", "place player Ann room 1").notices.at(-1), {
    to: ["ann"],
    text: "Builder has moved you to: Attic",
    showsView: true,
  });
});

Deno.test('"it" is the last thing made that still exists', () => {
  const table = new Table("");
  const builder = table.seat("Builder");
  assertEquals(builder("item vase", "item vsae", "undo", "label vase"), "Set label on item 0");
  builder("dig in out Hut", "dig up go Refused");
  for (const lines of [table.save, table.game.snapshot()]) {
    const once = loaded(lines);
    for (const game of [once, loaded(once.snapshot())]) {
      assertEquals(playerIn(game, "Builder")("label hut"), "Set label on room 1");
    }
  }
  assertEquals(builder("select vase", "set it fixed"), "Set fixed on item 0");
});
