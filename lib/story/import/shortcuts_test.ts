import { assert, assertEquals } from "@std/assert";
import { Random } from "../../die/random.ts";
import { shortcutsFor } from "./shortcuts.ts";
import { reachable } from "./story_map.ts";

function room(object, name, ...targets) {
  const exits = new Map(targets.map((to, index) => [`way${index}`, to]));
  return { object, name, description: "", exits, items: [] };
}

Deno.test("a sealed start gets a way to the rest, and a way back", () => {
  const rooms = [room(1, "In the Dream"), room(2, "Bedroom", 3), room(3, "Hall", 2)];
  assertEquals(shortcutsFor(rooms), [
    { name: "to-bedroom", from: 1, to: 2, isOpen: true },
    { name: "to-dream", from: 2, to: 1, isOpen: true },
  ]);
});

Deno.test("a mostly walkable map gets only suggestions, from where the lost part comes out", () => {
  const ring = [1, 2, 3, 4].map((object) => room(object, "Ring", object % 4 + 1));
  assertEquals(shortcutsFor([...ring, room(5, "Chute", 3)]), [
    { name: "to-chute", from: 3, to: 5, isOpen: false },
  ]);
});

Deno.test("shortcuts reach every room of any map, and replace no exit", () => {
  const random = new Random(3);
  for (let trial = 0; trial < 100; trial++) {
    const size = 1 + random.below(20);
    const targets = () => Array.from({ length: random.below(3) }, () => random.below(size));
    const rooms = Array.from({ length: size }, (_, object) => room(object, "Maze", ...targets()));
    const links = new Map(rooms.map(({ object, exits }) => [object, new Map(exits)]));
    for (const { name, from, to } of shortcutsFor(rooms)) {
      assert(!links.get(from).has(name));
      links.get(from).set(name, to);
    }
    assertEquals(reachable(links, 0).size, size);
  }
});
