import { assertEquals } from "@std/assert";
import { RegionLooks } from "./regions.ts";

Deno.test("a region's name suggests its scenery", () => {
  const looks = new RegionLooks();
  const scenery = ["The Old Forest", "Harbour", "Ironworks"].map((name) => looks.of(name).scenery);
  assertEquals(scenery, ["trees", "waves", "gears"]);
});

Deno.test("twenty regions all look different, and each keeps its look", () => {
  const looks = new RegionLooks();
  const survey = () => Array.from({ length: 20 }, (_, i) => JSON.stringify(looks.of(`Wood ${i}`)));
  const first = survey();
  assertEquals(new Set(first).size, 20);
  assertEquals(survey(), first);
});
