import { assert, assertEquals } from "@std/assert";
import { atlasOf, gridAtlas, tangledAtlas } from "./atlas_testing.ts";
import { widthOf } from "./label.ts";
import { drawMap } from "./text.ts";

const all = () => true;

Deno.test("compass exits point their way, and the others are dotted and named", () => {
  const atlas = atlasOf(
    ["Hall", { east: 1, north: 2, down: 3 }],
    ["Pantry", { west: 0, northwest: 2 }],
    ["Study", { south: 0, southeast: 1 }],
    ["Cellar", { up: 0 }],
  );
  assertEquals(drawMap(atlas, 0, all), [
    "[Study]",
    "   |     \\",
    "[*Hall*]---[Pantry]",
    "   :",
    "[Cellar]",
    "",
    "Hall: down to Cellar",
    "Cellar: up to Hall",
  ]);
});

Deno.test("an exit with no way back has an arrowhead", () => {
  assertEquals(drawMap(atlasOf(["Top", { w: 1 }], ["Pit"]), 0, all), ["[Pit]-<-[*Top*]"]);
});

Deno.test("an unknown room is a question mark and leads no further", () => {
  const atlas = atlasOf(["Hall", { east: 1 }], ["Secret", { east: 2 }], ["Seen", { west: 1 }]);
  assertEquals(drawMap(atlas, 0, (room) => room !== 1), ["[*Hall*]----?"]);
});

Deno.test("any map fits 78 columns and marks the player's room", () => {
  for (let seed = 0; seed < 100; seed++) {
    const lines = drawMap(tangledAtlas(seed, 30), 0, (room) => room % 7 !== 3);
    assertEquals(lines.filter((line) => widthOf(line) > 78), [], `seed ${seed}`);
    assert(lines.some((line) => line.includes("[*")), `seed ${seed}`);
  }
});

Deno.test("a map of a million rooms reads only a few", () => {
  const atlas = gridAtlas(1000);
  assert(drawMap(atlas, 500_500, all).join("\n").includes("[R500499]---[*R500500*]---[R500501]"));
  assert(atlas.reads.length <= 25);
});

Deno.test("a room with 10,000 exits says how many are left out", () => {
  const exits = Object.fromEntries(Array.from({ length: 10_000 }, (_, i) => [`door${i}`, 1]));
  const lines = drawMap(atlasOf(["Hub", exits], ["Cell"]), 0, all);
  assert(lines.some((line) => line.startsWith("Hub: 9976 exits not shown")));
});

Deno.test("a passage that turns a corner is drawn round it, clear of other rooms", () => {
  const atlas = atlasOf(["Hall", { north: 1, up: 2 }], ["Den", { west: 0 }], ["Loft", { down: 0 }]);
  assertEquals(drawMap(atlas, 0, all).slice(0, 3), [
    "[Loft]      +-------[Den]",
    "       .    |",
    "         [*Hall*]",
  ]);
});

Deno.test("where lines cross, the compass line is the one drawn", () => {
  const atlas = atlasOf(
    ["A", { e: 1, s: 2, door: 3 }],
    ["B", { w: 0, s: 3, sw: 2 }],
    ["C", { n: 0, e: 3, ne: 1 }],
    ["D", { n: 1, w: 2 }],
  );
  assertEquals(drawMap(atlas, 0, all), [
    "[*A*]---[B]",
    "  |   /  |",
    " [C]----[D]",
    "",
    "A: door to D",
  ]);
});

Deno.test("names with no width, or far more characters than width, still give a map", () => {
  for (
    const name of ["\u00ad", "\u200b\u200b", `a${"\u00ad".repeat(9)}`, "e" + "\u0301".repeat(999)]
  ) {
    const atlas = atlasOf([name, { east: 1 }], [name, { west: 0, down: 0 }]);
    for (const here of [0, 1]) {
      const [row] = drawMap(atlas, here, all);
      assert(/^\[.*\]-+\[.*\]$/.test(row) && widthOf(row) <= 78, row);
    }
  }
});
