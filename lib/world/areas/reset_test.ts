import { assertEquals, assertStringIncludes } from "@std/assert";
import { stateOf, Table } from "../game_testing.ts";
import { classroom } from "./areas_testing.ts";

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
  const table = new Table(`make world resettable\nitem ball\n${GAME}`);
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

Deno.test("a plain world keeps nothing for reset in its save, and says so if its host has no record", () => {
  const table = new Table("item ball");
  table.seat("Ann")("pick ball");
  assertEquals(table.save.slice(-1), ["place item 0 player ann"]);
  assertStringIncludes(table.seat("Builder")("reset"), "make world resettable");
});

Deno.test("an origin that a builder typed cannot break the world or the save", () => {
  const { table, world, ana } = classroom();
  ana("item lamp");
  const typed = ['.place "room 0"', '.name "a\\nb"', ".id 0", '=computer ["1"]', "+x [7]", ". {"];
  for (const text of typed) ana(`make item 1 was:${text}`, `make here was:${text}`);
  ana("reset");
  assertEquals([world.item(0)?.place, world.item(1)?.place], ["room 0", "room 1"]);
  table.assertSaved();
});
