import { assert, assertEquals } from "@std/assert";
import { atlasOf, gridAtlas } from "../../game/map/atlas_testing.ts";
import { LiveMap, SharedMap } from "./live_map.ts";

const all = () => true;
const ROW = atlasOf(
  ["Hall", { east: 1 }],
  ["Gallery", { east: 2, west: 0 }],
  ["Vault", { down: 3, west: 1 }],
  ["Pit"],
);

Deno.test("an unseen room gives away neither its name, its exits nor its players", () => {
  const live = new LiveMap(new SharedMap());
  const { map } = live.update(ROW, 0, (room) => room < 2);
  assertEquals(map.rooms.map(({ name }) => name), ["Hall", "Gallery", "?"]);
  const parties = live.parties({ ...ROW, playersAt: (room) => room > 0 ? ["Bob"] : [] });
  assertEquals(parties, [{ room: 1, names: ["Bob"], count: 1 }]);
});

Deno.test("walking among known rooms keeps the picture, even past a one-way drop", () => {
  const live = new LiveMap(new SharedMap());
  const first = live.update(ROW, 0, all).map;
  for (const room of [1, 2, 3]) assert(live.update(ROW, room, all).map === first);
});

Deno.test("each room has the first exit of the way there", () => {
  const { ways } = new LiveMap(new SharedMap()).update(ROW, 1, all);
  assertEquals(ways, { 0: "west", 2: "east", 3: "east" });
});

Deno.test("Builder's map of a million rooms reads a few hundred of them", () => {
  const atlas = gridAtlas(1000);
  const { map } = new LiveMap(new SharedMap()).update(atlas, 500_500, all);
  assertEquals(map.rooms.length, 120);
  assert(atlas.reads.length < 500, `${atlas.reads.length}`);
});
