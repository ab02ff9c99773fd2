import { assertEquals } from "@std/assert";
import { qrCode } from "./qr_code.js";

/** ZBar reads this as http://mug/ */
const SAMPLE = `
#######.......#######
#.....#.#.##..#.....#
#.###.#..#.##.#.###.#
#.###.#.....#.#.###.#
#.###.#.#.#.#.#.###.#
#.....#..#..#.#.....#
#######.#.#.#.#######
.........####........
#.#.#.#...##....#..#.
##..#..#.#....###...#
.#.#######..#####.###
#...##.##.......#..#.
.##..####...##.#.#...
........####...##..##
#######..#.#.##.#.###
#.....#..#.##...#...#
#.###.#.####...#.#...
#.###.#...##...###.#.
#.###.#.##..##..#.#.#
#.....#.....##.###.#.
#######.#.##.....#.##`;

Deno.test("a link becomes a code that a reader takes", () => {
  const rows = qrCode("http://mug/").map((row) => row.map((it) => it ? "#" : ".").join(""));
  assertEquals(rows.join("\n"), SAMPLE.trim());
});

Deno.test("the code is the smallest that holds the bytes, and there is none past 180", () => {
  const sizes = ["a".repeat(14), "a".repeat(15), "é".repeat(90), "a".repeat(181)];
  assertEquals(sizes.map((text) => qrCode(text)?.length), [21, 25, 53, undefined]);
});
