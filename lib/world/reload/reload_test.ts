import { assertEquals, assertStringIncludes } from "@std/assert";
import { loaded, Table } from "../game_testing.ts";
import { loadWorld } from "../mod.ts";
import { Random } from "../../die/random.ts";
import { BUILT_IN_WORLDS } from "../samples/mod.ts";
import { worldFiles } from "./reload.ts";

/** A game whose world file can be edited. `reload(text)` gives Builder's reply. */
function editable(first, hasCopy = true) {
  const table = new Table(first);
  const editions = [hasCopy ? [...table.game.snapshot()] : undefined];
  const builder = table.seat("Builder");
  const reload = (text) => {
    worldFiles.set(table.game.world, {
      name: "w.txt",
      load: () => loadWorld(text).world,
      recall: (edition) => editions[edition] && loaded(editions[edition]).world,
      keep: (lines) => editions.push([...lines]) - 1,
    });
    const reply = builder("reload");
    table.assertSaved();
    return reply;
  };
  return { table, builder, reload };
}

const HOUSE = `dig north south Hall
  label hall
  scene hall Bare.
  item lamp
  item key
  set exit north here key 1
  set world bells 0
  once enter hall if has 0 then "Bats!" and add world bells 1
  when enter hall then "Quiet."`;

Deno.test("an edit that shifts every id keeps places, things and progress", () => {
  const { table, builder, reload } = editable(HOUSE);
  const ann = table.seat("Ann");
  assertStringIncludes(ann("pick all", "north"), "Bats!");
  builder("dig down up Crypt");
  const edited = `dig east west Shed\nitem spade\n${HOUSE}`.replace("key 1", "key 2")
    .replace("has 0", "has 1").replace("Bare.", "Grand.").replace(
      "item lamp",
      "item lamp\ndescribe it 0 Bright.",
    )
    .replace("once enter", 'when enter hall if has 0 then "Dig!"\nonce enter');
  assertStringIncludes(reload(edited), "Reloaded w.txt:");
  assertEquals([table.roomOf("Ann"), table.carriedBy("Ann")], ["Hall", ["A key", "A lamp"]]);
  assertEquals([table.game.view("ann").description, ann("x lamp")], ["Grand.", "Bright."]);
  assertEquals(ann("south", "north"), "Quiet.");
  assertEquals(ann("south", "pick spade", "north"), "Dig!");
  assertStringIncludes(builder("values world"), "bells 1");
  assertEquals(table.game.view("builder").exits.map(({ name }) => name), ["down", "east", "north"]);
  assertEquals(reload(edited), "Reloaded w.txt: nothing to change.");
});

Deno.test("a reload lists what it could not keep, and tells the players", () => {
  const { table, reload } = editable(HOUSE);
  table.seat("Ann")("pick all", "north");
  table.heardBy("Ann");
  const reply = reload("dig east west Shed\nitem key\nplace it in room 1");
  for (const loss of ["Ann has lost item 0 (lamp)", "Ann's room is gone", "it stays with Ann"]) {
    assertStringIncludes(reply, loss);
  }
  assertStringIncludes(table.heardBy("Ann"), "A lamp vanishes from your hands.");
  assertEquals(table.carriedBy("Ann"), ["A key"]);
});

Deno.test("a renamed room or thing is still itself", () => {
  const { table, reload } = editable("dig north south Hall\nitem lamp\ndescribe it 0 Brass.");
  table.seat("Ann")("pick lamp", "north");
  reload("dig north south Lobby\nitem torch\ndescribe it 0 Brass.");
  assertEquals([table.roomOf("Ann"), table.carriedBy("Ann")], ["Lobby", ["A torch"]]);
});

Deno.test("what was built in the game and then added to the file is not doubled", () => {
  const { table, builder, reload } = editable(HOUSE);
  const lines = ["item bell", "label bell", 'when use bell then "Ding."'];
  builder(...lines);
  assertEquals(reload([HOUSE, ...lines].join("\n")), "Reloaded w.txt: nothing to change.");
  reload(HOUSE);
  assertEquals(table.seenBy("Builder"), ["A key", "A lamp"]);
});

Deno.test("a file with an error changes nothing", () => {
  const { table, reload } = editable(HOUSE);
  const saved = table.save.length;
  assertStringIncludes(reload("item cup\nconect a 0 1"), 'world:2: "conect" is not a command');
  assertEquals(table.save.length, saved);
});

Deno.test("with no copy of the earlier file, edits apply and nothing is removed", () => {
  const { table, reload } = editable(HOUSE, false);
  const ann = table.seat("Ann");
  ann("pick all", "north");
  reload(HOUSE.replace("Quiet.", "Still.").replace("item lamp", "item cup"));
  assertEquals(table.carriedBy("Ann"), ["A key", "A lamp"]);
  assertEquals(ann("south", "north"), "Still.");
});

Deno.test("any edits of Clockwork give the rooms, things and rules of the file", () => {
  const clockwork = BUILT_IN_WORLDS.get("clockwork");
  const { table, reload } = editable(clockwork);
  assertEquals(reload(clockwork), "Reloaded w.txt: nothing to change.");
  const outline = (world) =>
    [
      ...world.rooms().map(({ id, name, scene }) =>
        [name, scene, world.exitsFrom(id).map((it) => it.name + world.room(it.to).name).sort()]
          .join()
      ),
      ...world.items().map(({ name, description, place }) =>
        [name, description, world.thing(place)?.name].join()
      ),
      ...world.attributes.rules().map(({ subject, text }) =>
        world.thing(subject)?.name + text.replace(/\d+/, "")
      ),
    ].sort();
  const random = new Random(1);
  for (let round = 0; round < 3; round++) {
    const text = clockwork.replace(/^(?:scenery|when [^\n]*(?!\n(?:and|else) )$).*$/gm, (line) => {
      const roll = random.below(20);
      return roll > 1
        ? line
        : line.startsWith("scenery")
        ? `item extra ${random.below(9)}\n${line}`
        : roll
        ? `${line} and "More."`
        : "";
    });
    reload(text);
    assertEquals(outline(table.game.world), outline(loadWorld(text).world));
  }
});

Deno.test("a thing that vanishes from a player's hands is named as it was listed", () => {
  const { table, reload } = editable("item Excalibur\nmake it proper\nitem oars\nmake it plural");
  table.seat("Ann")("pick all");
  reload("");
  assertEquals(table.heardBy("Ann").split("\n").sort(), [
    "Excalibur vanishes from your hands.",
    "Some oars vanish from your hands.",
  ]);
});

Deno.test("a rule that was moved in the game is not mistaken for the one whose id it took", () => {
  const file = (first) =>
    `item bell\nonce use it then "${first}"\nonce use it then "B"\nwhen use it then "C"`;
  const { table, builder, reload } = editable(file("A"));
  const ann = table.seat("Ann");
  builder("rule 1 before 0", 'once use item 0 then "D"', "rule 3 before 0");
  assertEquals([ann("use bell"), ann("use bell")], ["D", "B"]);
  reload(`${file("A")}\nitem cup`);
  assertEquals(table.seat("Bob")("use bell"), "D");
  assertStringIncludes(reload(`${file("A2")}\nitem cup`), "the file's order wins");
  assertEquals([ann("use bell"), ann("use bell")], ["A2", "C"]);
  assertEquals(builder("rules").match(/(?<=")\w+/g), ["A2", "B", "C", "D"]);
});

Deno.test("players' copies take an edit of their original", () => {
  const file = (name) => `item ${name}\nlabel token\nset it personal`;
  const { table, reload } = editable(file("tokn"));
  table.seat("Ann")("pick tokn");
  reload(file("token"));
  assertEquals(table.carriedBy("Ann"), ["A token"]);
});

Deno.test("what a reload changes is how the world starts, though play has changed it too", () => {
  const file = (place, bells) =>
    `dig north south Hall\nitem lamp\nplace it in room ${place}\nitem cup\nset world bells ${bells}
    when pick item 0 then add world bells 1`;
  const { table, builder, reload } = editable(file(0, 0));
  const { world } = table.game;
  table.seat("Ann")("pick lamp", "pick cup");
  reload(file(1, 1));
  builder("reset");
  assertEquals(world.items().map(({ place }) => place), ["room 1", "room 0"]);
  assertEquals(world.attributes.value("world", "bells")?.text, "1");
});
