import { assert, assertEquals } from "@std/assert";
import { chartAll } from "./chart.ts";
import { linesOf } from "./figure.ts";
import { layOut } from "./layout.ts";
import { extentOf, overlap } from "./lettering.ts";

/** The captions of a hall with an exit to each of some rooms, and one back. */
function captionsAround(count, nameOf) {
  const ids = Array.from({ length: count }, (_, at) => at + 1);
  const sites = [
    { id: 0, name: "Hall", exits: ids.map((to) => ({ name: `pupil${to}`, to })) },
    ...ids.map((id) => ({ id, name: nameOf(id), exits: [{ name: "out", to: 0 }] })),
  ];
  const chart = chartAll({ site: (id) => sites[id], playersAt: () => [] }, sites.keys());
  layOut(chart, "quick");
  return [...linesOf(chart, ({ name }) => name)].flatMap(({ captions }) => captions);
}

Deno.test("no caption is written over another, however many exits a room has", () => {
  for (const count of [3, 8, 12, 24, 60]) {
    const captions = captionsAround(count, (id) => `Room ${id}`);
    const extents = captions.map(extentOf);
    assertEquals(extents.filter((a) => extents.some((b) => a !== b && overlap(a, b))), []);
    assert(captions.length >= Math.min(2 * count, count + 12), `${captions.length} of ${count}`);
  }
});

Deno.test("in a crowd, an exit that is named for its room has no caption", () => {
  const named = (count) =>
    captionsAround(count, (id) => `Pupil${id}`).filter(({ text }) => text.startsWith("pupil"));
  assertEquals([named(4).length, named(24).length], [4, 0]);
});
