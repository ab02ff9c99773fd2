import { assertEquals, assertMatch } from "@std/assert";
import { gameFrom, playerIn, stateOf, WORLD_VERBS } from "../../game_testing.ts";
import { warningsFor } from "../../authoring/warnings.ts";

function building(...lines: string[]) {
  const game = gameFrom(lines);
  return { game, world: game.world, builder: playerIn(game, "Builder") };
}

Deno.test("the assignment's building commands give ids that count up", () => {
  const { builder } = building();
  assertEquals(
    ["room A", "connect north 0 1", "item ball", "x ball", "describe 0 -3 A  b", "x ball"].map(
      builder,
    ),
    [
      "Created room 1",
      "Connected north from room 0 to room 1",
      "Created item 0",
      "ball: 0",
      "Described item 0",
      "A  b: -3",
    ],
  );
});

Deno.test("nobody but Builder can use a building verb", () => {
  const ann = playerIn(gameFrom([]), "Ann");
  for (const { name } of WORLD_VERBS.filter((verb) => verb.builderOnly)) {
    assertEquals(ann(`${name} room 0 x`), `Only Builder can use "${name}".`);
  }
});

Deno.test("a bad building command names its cause and changes nothing", () => {
  const { game, builder } = building("room A", "item ball");
  const before = structuredClone(stateOf(game));
  const causes = {
    "connect north 0 7": /no room 7/,
    "connect north 0 1.0": /not a room id/,
    "connect far north 0 1": /Type: connect/,
    "connect drop 0 1": /that is a command/,
    "connect /x 0 1": /cannot start with/,
    "dig north QUIT Cellar": /that is a command/,
    "describe 0 1e3 ball": /whole number/,
    "describe 0 9007199254740993 ball": /whole number/,
    "describe bat 1 ball": /not an item id/,
    "place item 0 player Zed": /no player called Zed/,
    "place player [x] room 0": /starts with a letter/,
    "next room 1": /never reused/,
    "restore room 1 A": /undo/,
    "destroy room 0": /has to stay/,
    "destroy player builder": /has to stay/,
    "disconnect up 0": /no exit called up/,
  };
  for (const [line, cause] of Object.entries(causes)) assertMatch(builder(line), cause);
  assertEquals(stateOf(game), before);
});

Deno.test("an exit of the same name in another case is replaced, before and after a save", () => {
  const { game, builder } = building("room A", "room B", "connect door 0 1");
  assertMatch(builder("connect Door 0 2"), /replaces the exit door/);
  for (const { atlas } of [game, gameFrom(game.snapshot())]) {
    assertEquals(atlas.site(0)?.exits.map(({ name, to }) => [name, to]), [["Door", 2]]);
  }
});

Deno.test("an exit wins over a verb as the whole line, and a slash reaches the verb", () => {
  const { game, builder } = building("room A", "connect inventory 0 1");
  assertEquals([builder("/inventory"), game.whereIs("builder")], ["You are carrying nothing.", 0]);
  assertEquals([builder("Inventory"), game.whereIs("builder")], ["", 1]);
});

Deno.test('dig makes a room and both exits from "here", and Builder stays put', () => {
  const { game, world, builder } = building("room A", "goto 1");
  builder("dig down up The Cellar");
  builder("scene here One.\\nTwo \\\\n.");
  assertEquals([world.exit(1, "down")?.to, world.exit(2, "up")?.to, game.whereIs("builder")], [
    2,
    1,
    1,
  ]);
  assertEquals([world.room(2)?.name, world.room(1)?.scene], ["The Cellar", "One.\nTwo \\n."]);
});

Deno.test("a renamed item keeps a description of its own", () => {
  const { builder } = building("item a", "item b", "describe 1 0 Shiny");
  ["rename item 0 cup", "rename item 1 mug"].forEach(builder);
  assertEquals(["x cup", "x mug"].map(builder), ["cup: 0", "Shiny: 0"]);
});

Deno.test("a destroyed room's players, present or away, reach room 0 with their things and a note", () => {
  const { game, world, builder } = building(
    ...[
      "dig in out Hut",
      "connect round 1 1",
      "item lamp",
      "item key",
      "item dust",
      "place item 2 room 1",
    ],
    ...[
      "place player Ann room 1",
      "place player Bob room 1",
      "place item 0 player Ann",
      "place item 1 player Bob",
    ],
  );
  game.join("Ann");
  const { notices } = game.run("builder", "destroy room 1");
  assertMatch(notices.find(({ to }) => to.includes("ann"))?.text ?? "", /Hut.*is gone/);
  assertMatch(game.join("Bob").reply.join(), /Hut.*is gone/);
  assertEquals([game.whereIs("ann"), game.whereIs("bob"), world.exits()], [0, 0, []]);
  assertEquals(world.items().map((item) => item.place), ["player ann", "player bob"]);
  assertEquals(["room B", "item c"].map(builder), ["Created room 2", "Created item 3"]);
});

Deno.test("a destroyed player's things drop, and their connection is ended", () => {
  const { game, world } = building(
    "room A",
    "item lamp",
    "place player Ann room 1",
    "place item 0 player Ann",
  );
  game.join("Ann");
  assertEquals(game.run("builder", "destroy player ANN").dismissed, ["ann"]);
  assertEquals([world.item(0)?.place, game.nameOf("ann"), world.isConnected("ann")], [
    "room 1",
    undefined,
    false,
  ]);
});

Deno.test("lists show ids, filtered and a page at a time", () => {
  const { builder } = building(
    ...Array.from({ length: 90 }, (_, n) => `room ${n % 2 ? "Odd" : "Cave"} ${n}`),
    "item lamp",
    "pick lamp",
  );
  const firstPage = builder("rooms CAVE").split("\n");
  assertEquals([firstPage.length, firstPage[0], firstPage[1]], [
    42,
    '45 rooms matching "CAVE":',
    " #1 Cave 0",
  ]);
  assertEquals(firstPage[41], "Page 1 of 2. For more: rooms CAVE page 2");
  assertMatch(builder("rooms CAVE page 2"), /#89 Cave 88\nPage 2 of 2.$/);
  assertEquals(builder("rooms page 4"), "That list has 3 pages.");
  assertEquals(builder("items"), "1 item:\n #0 lamp, carried by Builder");
  assertEquals(builder("players"), "1 player:\n Builder, in room 0");
});

Deno.test("a long list of exits or players stays right as it changes", () => {
  const names = Array.from({ length: 50 }, (_, n) => `a${100 + n}`);
  const { game, builder } = building(...names.map((name) => `connect ${name} 0 0`));
  const listed =
    () => [game.view("builder").exits.map(({ name }) => name), game.view("builder").players];
  names.forEach((name) => game.join(name));
  assertEquals(listed(), [names, [...names, "Builder"]]);
  ["disconnect a100 0", "connect z 0 0", "destroy player a100"].forEach(builder);
  game.leave("builder");
  assertEquals(listed(), [[...names.slice(1), "z"], [...names.slice(1), "Builder"]]);
});

Deno.test("ids turns on and off for Builder alone", () => {
  const { game, builder } = building();
  game.join("Ann");
  const shown = () => [game.view("builder").showIds, game.view("ann").showIds];
  assertEquals(["ids", "ids on", "ids"].map((line) => (builder(line), shown())), [[true, false], [
    true,
    false,
  ], [false, false]]);
});

Deno.test("unreachable rooms and rooms with no way out are warned of", () => {
  const { world } = building(
    "room Pit",
    "room Island",
    "connect down 0 1",
    "connect round 1 1",
    "connect home 2 0",
  );
  assertEquals([...warningsFor(world)], [
    "room 1 (Pit) has no way out",
    "room 2 (Island) is unreachable from room 0 (Welcome to the reception hall...)",
  ]);
  assertEquals([...warningsFor(building().world)], []);
});

Deno.test("dig says what it cuts off, inherits or doubles", () => {
  const { builder } = building("dig north south Hall", "set exit north here locked");
  assertEquals(builder("dig n s Nook").split("\n").slice(3), [
    "Room 0 also has the exit north, to room 1.",
    "To take this back: undo",
  ]);
  assertEquals(builder("dig north south Yard").split("\n").slice(2), [
    "It replaces the exit north, which led to room 1.",
    "Connected south from room 3 to room 0",
    "No exit leads to room 1 (Hall) any more.",
    "The new exit keeps what the old one had: locked.",
    "To take this back: undo",
  ]);
});

Deno.test("describe and rename take here, it, a label or a name", () => {
  const { game, builder } = building("item old teddy", "describe 0 7 Worn");
  const lines = ["describe here A porch.", "rename here Porch", "describe teddy One eye is gone."];
  assertEquals([...lines, "rename it bear"].map(builder), [
    "Described room 0",
    "Renamed room 0",
    "Described item 0",
    "Renamed item 0",
  ]);
  const [{ name, scene }, item] = [game.world.room(0), game.world.item(0)];
  assertEquals([name, scene], ["Porch", "A porch."]);
  assertEquals([item.name, item.value, item.description], ["bear", 7, "One eye is gone."]);
  builder("describe bear 9 Mended");
  assertEquals(game.world.item(0).value, 9);
});
