import { assert, assertEquals } from "@std/assert";
import { atlasOf, gridAtlas, tangledAtlas } from "./atlas_testing.ts";
import { joinBlocks } from "./blocks.ts";
import { chartAll, chartNear } from "./chart.ts";
import { between, pointsAlong } from "./compass.ts";
import { layOut } from "./layout.ts";

const ids = (count: number) => Array(count).keys();

Deno.test("a grid is laid out as that grid", () => {
  const chart = chartAll(gridAtlas(12), ids(144));
  layOut(chart, "thorough");
  assertEquals(chart.places.map(({ x, y }) => 12 * y + x), [...ids(144)]);
});

Deno.test("a loop with unequal sides is stretched until every exit points its way", () => {
  const atlas = atlasOf(
    ["A", { e: 1, s: 3 }],
    ["B", { w: 0, e: 2 }],
    ["C", { w: 1, s: 4 }],
    ["D", { n: 0, e: 4 }],
    ["E", { n: 2, w: 3 }],
  );
  const chart = chartAll(atlas, ids(5));
  layOut(chart, "quick");
  for (const { a, b, bearing } of chart.passages) {
    assert(pointsAlong(between(a, b), bearing), `${a.name} to ${b.name}`);
  }
});

Deno.test("no two rooms share a cell, however tangled the exits", () => {
  for (let seed = 0; seed < 40; seed++) {
    const size = seed < 4 ? 8 : 5 * seed;
    const chart = chartAll(tangledAtlas(seed, size), ids(size));
    layOut(chart, seed < 4 ? "thorough" : "quick");
    assertEquals(new Set(chart.places.map(({ x, y }) => `${x} ${y}`)).size, size, `seed ${seed}`);
  }
});

Deno.test("the same rooms get the same cells wherever the player stands", () => {
  const cellsFrom = (start: number) => {
    const chart = chartNear(tangledAtlas(5, 12), [start, ...ids(12)], () => true, {
      steps: 20,
      rooms: 20,
    });
    layOut(chart, "quick");
    return chart.places.map(({ id, x, y }) => [id, x, y]);
  };
  assertEquals(cellsFrom(7), cellsFrom(0));
});

Deno.test("tidying undoes many of the first draft's crossings", () => {
  const side = ({ a, b }, { x, y }) => (b.x - a.x) * (y - a.y) - (b.y - a.y) * (x - a.x);
  const straddles = (p, q) => side(p, q.a) * side(p, q.b) < 0;
  const crossings = (arrange, size) =>
    [...ids(8)].flatMap((seed) => {
      const chart = chartAll(tangledAtlas(seed, size), ids(size));
      arrange(chart);
      const lines = chart.passages.filter(({ severed }) => !severed);
      return lines.flatMap((p) => lines.filter((q) => straddles(p, q) && straddles(q, p)));
    }).length;
  for (const [effort, size] of [["quick", 12], ["thorough", 7]]) {
    const draft = crossings(joinBlocks, size);
    const tidied = crossings((chart) => layOut(chart, effort), size);
    assert(tidied < 0.8 * draft, `${effort}: ${tidied} of ${draft} are left`);
  }
});
