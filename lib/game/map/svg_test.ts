import { assert, assertEquals, assertMatch, assertStringIncludes } from "@std/assert";
import type { Atlas } from "../view.ts";
import { atlasOf, tangledAtlas } from "./atlas_testing.ts";
import { drawSvg } from "./svg.ts";

const draw = (atlas: Atlas, rooms: number) => [...drawSvg(atlas, Array(rooms).keys())].join("\n");

Deno.test("a north exit is a straight line up from its room", () => {
  const svg = draw(atlasOf(["Hall", { north: 1 }], ["Study", { south: 0 }]), 2);
  assertStringIncludes(svg, '<path d="M0 73C0 56 0 40 0 23"/>');
  assertMatch(svg, /y="100">Hall<.*y="4">Study</s);
});

Deno.test("a one-way exit that is no compass direction is dashed, named and has an arrow", () => {
  const svg = draw(atlasOf(["Attic", { chute: 1 }], ["Cellar"]), 2);
  assertStringIncludes(svg, '<path class="dashed arrow"');
  assertStringIncludes(svg, ">chute</text>");
});

Deno.test("names stay text", () => {
  const svg = draw(atlasOf(["<script>&\uffff", { "<b>": 1 }], ["]]>"]), 2);
  assertStringIncludes(svg, "&lt;script&gt;&amp;\ufffd");
  assert(!/<script|<b>|]]>/.test(svg));
});

Deno.test("every room of a large, tangled and partly unconnected world is drawn", () => {
  const tangle = tangledAtlas(1, 3000);
  const site = (id: number) => tangle.site(id) ?? { id, name: "Island", exits: [] };
  const svg = draw({ ...tangle, site }, 3010);
  assertEquals(svg.match(/class="room"/g)?.length, 3010);
  assert(!svg.includes("NaN"));
});
