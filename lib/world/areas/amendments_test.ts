import { assertEquals, assertStringIncludes } from "@std/assert";
import { loaded, stateOf, Table } from "../game_testing.ts";
import { Random } from "../../die/random.ts";
import { worldFiles } from "../reload/reload.ts";
import { amendmentLogs } from "./amendments.ts";

const WORLD = `dig north south Vault
  label vault
  set exit north here locked Shut.
  set world pulls 0
  item lever
  label lever
  when use lever then unset exit north here locked and add world pulls 1 and set my strong and give lever
  item box
  label box
  set it container
  when examine box then rename box "crate" and describe vault "Looted."
  item rat
  set it health 1
  countdown here candle 3`;

/** A world with no areas, whose host keeps it as it was loaded, and the amendments. */
function hosted(text) {
  const [table, amendments] = [new Table(text), []];
  const first = [...table.game.snapshot()];
  worldFiles.set(table.game.world, { recall: () => loaded(first).world });
  amendmentLogs.set(table.game.world, {
    add: (more) => amendments.push(...more),
    read: () => amendments,
  });
  return { table, world: table.game.world, builder: table.seat("Builder"), ann: table.seat("Ann") };
}

Deno.test("a plain world's first reset gives what one that kept its origins gives", () => {
  const play =
    `use lever,attack rat,pick all,pick box,drop box,drop all,examine box,north,south,wait,
    put lever in box,put cup in box,pick cup`.split(/,\s*/);
  const building = `item cup,place it in vault,place lever in here,place box in vault,undo,redo,
    set world pulls 5,unset world pulls,set vault dark,unset vault dark,rename box chest,
    describe lever 3 Oiled,scene vault Bare.,destroy item 2,disconnect north 0,connect north 0 1,
    set exit north 0 locked No.,set player Ann strong 2`.split(/,\s*/);
  for (let seed = 1; seed <= 20; seed++) {
    const random = new Random(seed);
    const games = [hosted(WORLD), hosted(`make world resettable\n${WORLD}`)];
    const script = [];
    for (let step = 0; step < 30; step++) {
      const [who, lines] = random.below(3) === 0 ? ["builder", building] : ["ann", play];
      script.push(lines[random.below(lines.length)]);
      for (const game of games) game[who](script.at(-1));
    }
    assertEquals(games[0].table.save.filter((line) => /was:|resettable/.test(line)), []);
    const [plain, kept] = games.map(({ table, builder }) => {
      assertStringIncludes(builder("reset"), "Reset the whole world");
      table.assertSaved();
      return stateOf(table.game).rows;
    });
    assertEquals(plain, kept, `seed ${seed}: ${script.join(", ")}`);
  }
});

Deno.test("building that was rewound does not come back, and rewound play is not building", () => {
  const { table, world, builder, ann } = hosted(WORLD);
  builder("item cup");
  ann("pick cup", "use lever");
  const lines = [...table.game.snapshot()];
  builder("set vault dark", "place item 2 in vault", "set world pulls 7", "unset box container");
  ann("drop cup");
  const rewind = table.game.rewind({ lines, player: "builder", notice: "Rewound." });
  Array.from(rewind.preparation);
  rewind.finish();
  builder("reset");
  const textOf = (subject, name) => world.attributes.value(subject, name)?.text;
  assertEquals(
    [textOf("room 1", "dark"), textOf("world", "pulls"), textOf("item 1", "container")],
    [undefined, "0", "1"],
  );
  assertEquals([world.item(2).place, world.item(3).place], ["room 0", "room 0"]);
});

Deno.test("an exit that is dug again does not get back the lock that play took off the old one", () => {
  const { table, builder, ann } = hosted(WORLD);
  ann("use lever");
  builder("disconnect north 0", "connect north 0 1", "reset");
  ann("north");
  assertEquals(table.roomOf("Ann"), "Vault");
});

Deno.test("play from before a world's first area is not taken for building", () => {
  const { world, builder, ann } = hosted(WORLD);
  ann("pick box");
  builder("area ana", "reset");
  assertEquals(world.item(1).place, "room 0");
});
