import { assertEquals, assertStringIncludes } from "@std/assert";
import { loaded, playerIn, stateOf, Table } from "../game_testing.ts";
import { classroom } from "../areas/areas_testing.ts";

const GAME = `dig north south Vault
  label vault
  set exit north here locked Shut.
  set world pulls 0
  item lever
  label lever
  when use lever then unset exit north here locked and add world pulls 1 and set my strong and give lever
  item box
  set it container
  item bag
  set it container
  place item it in item 2
  item rat
  set it health 1
  set it respawn 0
  countdown here candle 2`;
const PLAY = [
  "use lever",
  "attack rat",
  "pick bag",
  "pick box",
  "put box in bag",
  "north",
  "drop bag",
];

function recordsOf(table: Table) {
  return stateOf(table.game).rows;
}

Deno.test("reset puts a world back as it was built, in one step", () => {
  const table = new Table(`item ball\n${GAME}`);
  const [builder, ann] = [table.seat("Builder"), table.seat("Ann")];
  const built = recordsOf(table);
  ann(...PLAY);
  assertEquals([table.roomOf("Ann"), table.seenBy("Builder")], ["Vault", ["A ball", "A lever"]]);
  table.assertSaved();
  assertStringIncludes(builder("reset"), "Reset the whole world");
  assertEquals(recordsOf(table), built);
  assertStringIncludes(table.heardBy("Ann"), "Builder has reset the main world");
  table.assertSaved();
});

Deno.test("reset of an area leaves the rest of the world as play has left it", () => {
  const { table, world, ana, ben, cy } = classroom();
  ana(...GAME.split("\n").map((line) => line.trim()));
  ben("item gem", "pick gem", "set world score 9");
  const built = world.entriesIn("ana").map((it) => JSON.stringify(Object.entries(it).sort()))
    .sort();
  cy("pick ball", "ana", ...PLAY);
  ana("reset");
  assertEquals(
    world.entriesIn("ana").map((it) => JSON.stringify(Object.entries(it).sort())).sort(),
    built,
  );
  assertEquals([table.game.whereIs("cy"), table.carriedBy("Ben")], [1, ["A gem"]]);
  cy("out");
  assertEquals(table.carriedBy("Cy"), ["A ball"]);
  table.type("Builder", "reset");
  assertEquals([world.item(0)?.place, table.seenBy("Ben")], ["room 0", ["A gem"]]);
  assertEquals(table.game.status("ben").gauges, [{ name: "Score", value: 0, max: 9 }]);
  table.assertSaved();
});

Deno.test("what a builder does after play is the new start, and undo brings back the old", () => {
  const { world, ana } = classroom();
  ana("dig down up Cellar", "label cellar", "item lamp", "label lamp", "pick lamp");
  ana("describe lamp Brass", "reset");
  assertEquals([world.item(1)?.place, world.item(1)?.description], ["room 1", "Brass"]);
  ana("pick lamp", "place lamp in cellar", "undo", "reset");
  assertEquals(world.item(1)?.place, "room 1");
  ana("pick lamp", "place lamp in cellar", "reset");
  assertEquals(world.item(1)?.place, "room 3");
});

Deno.test("to place a thing where play has left it makes that its start", () => {
  const { world, ana } = classroom();
  ana("dig down up Cellar", "item lamp", "pick lamp", "down", "drop lamp", "place it in here");
  ana("when turn here then set here lit", "wait", "set here lit", "reset");
  assertEquals([world.item(1)?.place, world.attributes.value("room 3", "lit")?.text], [
    "room 3",
    "1",
  ]);
});

Deno.test("those who stay through a reset join the game again", () => {
  const { table, world, ana, cy } = classroom();
  ana("quest main Explore", "when join then start main and add world joins 1");
  cy("ana");
  assertStringIncludes(ana("reset", "reset"), "[New quest: Explore]");
  assertEquals([cy("quests"), world.attributes.valueIn("ana", "world", "joins")?.text], [
    " To do: Explore",
    "2",
  ]);
  table.assertSaved();
});

Deno.test("a plain world saves an origin once, however often a thing is moved", () => {
  const table = new Table("item ball");
  const saved = table.save.length;
  table.seat("Ann")("pick ball", "drop ball", "pick ball");
  assertEquals(table.save.slice(saved + 1), [
    "place item 0 player ann",
    'set item 0 was:.place "room 0"',
    "place item 0 room 0",
    "place item 0 player ann",
  ]);
});

Deno.test("a lock that play has taken off can be removed for good, or be left to come back", () => {
  for (const [lines, room] of [[[], "Welcome"], [["unset exit north 0 locked"], "Vault"]]) {
    const table = new Table(`item ball\n${GAME}`);
    const [builder, ann] = [table.seat("Builder"), table.seat("Ann")];
    ann("use lever");
    builder(...lines, "reset");
    ann("north");
    assertStringIncludes(table.roomOf("Ann"), room);
  }
});

Deno.test("a thing is not lost or moved for good with the room, box or player that play gave it to", () => {
  for (const victim of ["room 1", "item 1", "player Ann"]) {
    const table = new Table("item key\ndig north south Loft\nitem box\nset it container");
    const [builder, ann] = [table.seat("Builder"), table.seat("Ann")];
    builder("place item 1 room 1");
    ann("pick key", "north", victim === "player Ann" ? "look" : "put key in box");
    table.leave("Ann");
    assertStringIncludes(builder(`destroy ${victim}`), "Destroyed");
    builder("reset");
    assertEquals(table.game.world.item(0)?.place, "room 0");
    builder("undo", "reset");
    assertEquals(table.game.world.item(0)?.place, "room 0");
    table.assertSaved();
  }
});

Deno.test("a computer player starts again where it was built, with what it was given", () => {
  const table = new Table(`dig north south Loft
    place player Robo room 1
    set player Robo computer
    set player Robo coins 5
    when enter room 0 then add my coins 1`);
  const [built, ann] = [recordsOf(table), table.seat("Ann")];
  for (let round = 0; round < 30 && table.game.whereIs("robo") === 1; round++) ann("wait");
  assertEquals([table.game.whereIs("robo"), table.gauge("Robo", "Coins")], [0, 6]);
  table.leave("Ann");
  table.seat("Builder")("reset", "destroy player Ann");
  assertEquals(recordsOf(table), built);
});

Deno.test("a thing with a home is there after a reset, as after a start", () => {
  const table = new Table("dig north south Loft\nitem key\nset it home room 1");
  table.seat("Ann")("north", "pick key");
  table.seat("Builder")("reset");
  assertEquals(table.game.world.item(0)?.place, "room 1");
});

Deno.test("lines that a person adds to a save are how the world starts", () => {
  const table = new Table("dig north south Loft\nitem cup\nitem jug\nitem pot");
  table.seat("Ann")("pick all");
  const game = loaded(table.save);
  for (const line of ["place item 0 room 1", "player Ann", "north", "drop jug"]) {
    assertEquals(game.load(line), undefined);
  }
  game.start();
  playerIn(game, "Builder")("reset");
  assertEquals(game.world.items().map(({ place }) => place), ["room 1", "room 1", "room 0"]);
});

Deno.test("an origin that a builder typed cannot break the world or the save", () => {
  const { table, world, builder, ana } = classroom();
  assertStringIncludes(ana("item lamp", "set it was:.name 1"), "Only Builder");
  builder("visit ana");
  const typed = ['.place "room 0"', '.name "a\\nb"', ".id 0", '=computer ["1"]', "+x [7]", ". {"];
  for (const text of typed) builder(`make item 1 was:${text}`, `make here was:${text}`);
  builder("set player Ben was:.room 1", "set player Ben was:. null", "reset");
  assertEquals([world.item(0)?.place, world.item(1)?.place], ["room 0", "room 1"]);
  assertEquals(table.game.whereIs("ben"), 2);
  table.assertSaved();
});
