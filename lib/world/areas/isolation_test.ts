// No command and no rule of one builder changes what is another's.
import { assert, assertEquals } from "@std/assert";
import { Table } from "../game_testing.ts";
import { Random } from "../../die/random.ts";
import { BUILDING } from "../core/verb.ts";
import { lineMaker, othersRecords, rowsOf, WORLD } from "./random_lines_testing.ts";

/** Stands for a future mechanic that knows nothing of areas. */
const CARELESS = {
  name: "careless",
  verbs: [{
    ...BUILDING,
    name: "tarnish",
    usage: ["tarnish ID"],
    help: "Halves any item's worth.",
    run: ({ world }, id) => tarnish(world, Number(id)),
  }],
  effects: [{
    name: "tarnish",
    forms: ["tarnish PERCENT"],
    help: "Halves any item's worth.",
    run: ({ world }, [id]) => tarnish(world, Number(id)),
  }],
};

function tarnish(world, id) {
  const item = world.item(id);
  if (item) world.change(item, { ...item, value: item.value - 1 });
}

function seated(seed: number) {
  const table = new Table(WORLD, seed, [CARELESS]);
  table.join("Builder");
  table.seat("Ben")("ben", "pick key", "set player Ben score 4");
  for (const name of ["Ana", "Cy"]) table.seat(name)("ana");
  return table;
}

/** Types a line from inside Ana's area, and says whether it changed anything. */
function typeInside(table: Table, name: string, line: string) {
  const { world } = table.game;
  if (world.areaOf(`player ${name.toLowerCase()}`) !== "ana") table.type(name, "/visit ana");
  const saved = table.save.length;
  table.type(name, line);
  return table.save.length > saved;
}

Deno.test("nothing that one builder types, and no rule of theirs, changes what is another's", () => {
  let changes = 0;
  for (let seed = 1; seed <= 8; seed++) {
    const [table, random] = [seated(seed), new Random(seed)];
    const make = lineMaker(random, table.game.world);
    const others = othersRecords(table.game);
    for (let step = 0; step < 500; step++) {
      const name = random.below(5) === 0 ? "Cy" : "Ana";
      const line = random.below(3) === 0 ? make.playing() : make.building();
      if (!typeInside(table, name, line)) continue;
      changes++;
      assertEquals(
        othersRecords(table.game),
        others,
        `seed ${seed}, step ${step}: ${name}: ${line}`,
      );
    }
    table.assertSaved();
  }
  assert(changes > 800, `only ${changes} lines did anything`);
});

Deno.test("a verb and an effect that know nothing of areas are confined too", () => {
  const table = seated(1);
  const worths = () => [0, 1, 4].map((id) => table.game.world.item(id).value);
  table.type("Ana", "tarnish 0", "tarnish 1", "tarnish 4");
  assertEquals(worths(), [0, 0, -1]);
  table.type("Ana", "when use key then tarnish 0 and tarnish 4 and tarnish 1", "use key");
  assertEquals(worths(), [0, 0, -2]);
});

Deno.test("reset takes back whatever play can do", () => {
  for (let seed = 1; seed <= 12; seed++) {
    const [table, random] = [seated(seed), new Random(seed)];
    const [{ world }, make] = [table.game, lineMaker(random, table.game.world)];
    for (let step = 0; step < 200; step++) typeInside(table, "Ana", make.building());
    // Those who stay would join again, which is play.
    const reset = () => {
      for (const name of ["Ana", "Cy"]) table.leave(name);
      table.type("Builder", "reset ana");
    };
    reset();
    const built = rowsOf(world.entriesIn("ana"));
    for (const name of ["Ana", "Cy"]) table.join(name);
    for (let step = 0; step < 100; step++) typeInside(table, "Cy", make.playing());
    assert(rowsOf(world.entriesIn("ana")).join() !== built.join(), `seed ${seed} played nothing`);
    reset();
    assertEquals(rowsOf(world.entriesIn("ana")), built, `seed ${seed}`);
    table.assertSaved();
  }
});
