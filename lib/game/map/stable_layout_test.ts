import { assert, assertEquals } from "@std/assert";
import { Random } from "../../die/random.ts";
import { atlasOf, gridAtlas, tangledAtlas } from "./atlas_testing.ts";
import { chartNear } from "./chart.ts";
import { StableLayout } from "./stable_layout.ts";

/** The cell of each room on the map around some rooms. */
function cellsOf(layout, atlas, starts, knows = (_) => true) {
  const chart = chartNear(atlas, starts, knows, { steps: 40, rooms: 100 });
  layout.apply(chart, atlas, starts[1]);
  return new Map(chart.places.map(({ id, x, y }) => [id, [x, y]]));
}

Deno.test("no room moves or shares a cell as a story's exits are found, in any order", () => {
  for (let seed = 0; seed < 20; seed++) {
    const [world, random, layout] = [tangledAtlas(seed, 40), new Random(seed), new StableLayout()];
    const [walked, trail, drawn] = [new Set(), [0], new Map()];
    const exitsOf = (id) => world.site(id).exits.filter((exit) => walked.has(exit));
    const atlas = { ...world, site: (id) => ({ ...world.site(id), exits: exitsOf(id) }) };
    for (let move = 0; move < 60; move++) {
      for (const [id, cell] of cellsOf(layout, atlas, trail)) {
        assertEquals(cell, drawn.get(id) ?? cell, `seed ${seed}, room ${id}`);
        drawn.set(id, cell);
      }
      const exit = random.choose(world.site(trail[0]).exits);
      walked.add(exit);
      trail.unshift(exit.to);
    }
    assertEquals(new Set([...drawn.values()].map(String)).size, drawn.size);
  }
});

Deno.test("a grid stays that grid however far it is explored", () => {
  const [atlas, layout] = [gridAtlas(100), new StableLayout()];
  const [left, top] = cellsOf(layout, atlas, [0]).get(0);
  for (let id = 0; id < 10_000; id += 303) {
    for (const [room, [x, y]] of cellsOf(layout, atlas, [id])) {
      assertEquals(100 * (y - top) + x - left, room);
    }
  }
});

Deno.test("a space is kept for rooms that the player has not found", () => {
  const atlas = atlasOf(["A", { e: 1, s: 3 }], ["B", { w: 0, e: 2 }], ["C", { w: 1, s: 4 }], ["D", {
    n: 0,
    e: 4,
  }], ["E", { n: 2, w: 3 }]);
  const cells = cellsOf(new StableLayout(), atlas, [0], (id) => id === 0 || id === 3);
  assertEquals([cells.has(2), cells.get(4)[0] - cells.get(3)[0]], [false, 2]);
});

Deno.test("a room moves to its neighbour when first connected, or dug again another way", () => {
  const layout = new StableLayout();
  const hall = ["Hall", { east: 1 }];
  const [x, y] = cellsOf(layout, atlasOf(hall, ["Den"], ["New"]), [0, 2]).get(0);
  for (const [way, cell] of [["north", [x, y - 1]], ["south", [x, y + 1]]]) {
    const cells = cellsOf(layout, atlasOf(["Hall", { east: 1, [way]: 2 }], ["Den"], ["New"]), [0]);
    assertEquals([...cells.values()], [[x, y], [x + 1, y], cell]);
  }
});

Deno.test("a destroyed room gives up its cell", () => {
  const layout = new StableLayout();
  const before = cellsOf(layout, atlasOf(["Hall", { north: 1 }], ["Old"]), [0]);
  const rebuilt = atlasOf(["Hall", { north: 2 }], ["Old"], ["New"]);
  const after = cellsOf(layout, {
    ...rebuilt,
    site: (id) => id === 1 ? undefined : rebuilt.site(id),
  }, [0]);
  assert(!after.has(1));
  assertEquals([after.get(0), after.get(2)], [before.get(0), before.get(1)]);
});
