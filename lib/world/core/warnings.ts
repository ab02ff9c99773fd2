// What is allowed in a world, but seldom meant.
import { type Entry, titleOf } from "../tables/records.ts";
import { byId } from "../tables/world.ts";
import type { GameWorld } from "./game_world.ts";
import { type Hook, hook } from "./hook.ts";
import { startRoom } from "./moves.ts";

/** One thing for a builder to look at. */
export interface Warning {
  /** The record that it is about. */
  readonly about: Entry;
  /** A whole clause, which names that record. */
  readonly text: string;
}

/** The rooms that players can be moved to without an exit, by the room that they are moved from. */
export const otherWays: Hook<[world: GameWorld], ReadonlyMap<number | "anywhere", number[]>> = hook(
  () => new Map(),
);

/** The warnings for the running command's area, or for the main world. It reads all of that. */
export const warnings: Hook<[world: GameWorld], Warning[]> = hook((world) => {
  const moves = otherWays(world);
  const anywhere = new Set(moves.get("anywhere"));
  const waysFrom = (id: number) => [
    ...world.exitsFrom(id).map((exit) => exit.to),
    ...moves.get(id) ?? [],
  ];
  const start = startRoom(world);
  const rooms = world.scope === undefined
    ? world.rooms().filter(({ area }) => area === undefined)
    : byId(world.entriesIn(world.scope).filter((entry) => entry.kind === "room"));
  const reached = new Set([start, ...anywhere]);
  for (const id of reached) {
    if (world.scope !== undefined && world.room(id)?.area !== world.scope) continue;
    for (const to of waysFrom(id)) reached.add(to);
  }
  return rooms.flatMap((room) => {
    const faults = reached.has(room.id) ? [] : [`is unreachable from room ${start}`];
    const hasWayOut = waysFrom(room.id).some((to) => to !== room.id) ||
      anywhere.size > (anywhere.has(room.id) ? 1 : 0);
    if (!hasWayOut && rooms.length > 1) faults.push("has no way out");
    return faults.map((fault) => ({ about: room, text: `${titleOf(room)} ${fault}` }));
  });
});

/** The whole world's warnings. Those of an area start with its name. */
export function warningsFor(world: GameWorld): string[] {
  return [undefined, ...world.areas.names()].flatMap((area) =>
    world.within(area, () => warnings(world)).map(({ text }) => area ? `${area}: ${text}` : text)
  );
}
