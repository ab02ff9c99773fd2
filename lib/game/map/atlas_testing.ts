import { Random } from "../../die/random.ts";
import type { Atlas, ExitView, Site } from "../view.ts";

export const EXIT_NAMES = "north south east west ne nw se sw up down door".split(" ");

/** An atlas whose ids count from 0, each room written as its name and its exits. */
export function atlasOf(...rooms: (readonly [string, Record<string, number>?])[]): Atlas {
  const sites = rooms.map(([name, exits = {}], id) => ({
    id,
    name,
    exits: Object.entries(exits).map(([name, to]) => ({ name, to })),
  }));
  return { site: (id) => sites[id], playersAt: () => [] };
}

/** A square of `side` by `side` rooms, made on demand. `reads` holds the ids asked for. */
export function gridAtlas(side: number): Atlas & { reads: number[] } {
  const reads: number[] = [];
  const site = (id: number): Site => {
    reads.push(id);
    const exits: ExitView[] = [];
    if (id % side < side - 1) exits.push({ name: "east", to: id + 1 });
    if (id >= side) exits.push({ name: "north", to: id - side });
    if (id < side * (side - 1)) exits.push({ name: "south", to: id + side });
    if (id % side > 0) exits.push({ name: "west", to: id - 1 });
    return { id, name: `R${id}`, exits };
  };
  return { site, playersAt: () => [], reads };
}

/** Rooms with awkward names, whose exits lead anywhere. */
export function tangledAtlas(seed: number, size: number): Atlas {
  const random = new Random(seed);
  const words = ["Hall", "of", "大広間の奥", "cafe\u0301", "Pneumonoultramicroscopic", "🐞"];
  const several = <T>(make: () => T): T[] => Array.from({ length: 1 + random.below(4) }, make);
  const room = (): [string, Record<string, number>] => [
    several(() => random.choose(words)).join(" "),
    Object.fromEntries(several(() => [random.choose(EXIT_NAMES), random.below(size)])),
  ];
  const sites = Array.from({ length: size }, (_, id) => ({ ...atlasOf(room()).site(0)!, id }));
  return { site: (id) => sites[id], playersAt: () => [] };
}
