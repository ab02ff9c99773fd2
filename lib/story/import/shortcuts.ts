// Much of a story may lie beyond a puzzle or a turn of the plot, which a map cannot hold. Shortcuts
// are exits of our own that let players walk there all the same.
import { reachable, type Room } from "./story_map.ts";

export interface Shortcut {
  readonly name: string;
  readonly from: number;
  readonly to: number;
  /** False if it is only suggested to the builder. */
  readonly isOpen: boolean;
}

/** Once players can reach this share of the rooms, the map is left as the story has it. */
const ENOUGH = 0.8;

/** A way to each part that is cut off from the start, and back if it has none. Largest first. */
export function shortcutsFor(rooms: readonly Room[]): Shortcut[] {
  const start = rooms[0].object;
  const links = new Map(rooms.map((room) => [room.object, new Map(room.exits)]));
  const shortcuts: Shortcut[] = [];
  const add = (from: Room, to: Room, isOpen: boolean) => {
    const exits = links.get(from.object) ?? new Map();
    const name = unusedName(exits, to.name);
    exits.set(name, to.object);
    shortcuts.push({ name, from: from.object, to: to.object, isOpen });
  };

  for (let reached = reachable(links, start); reached.size < rooms.length;) {
    const isOpen = reached.size < ENOUGH * rooms.length;
    const parts = rooms.filter(({ object }) => !reached.has(object)).map((entrance) => {
      const beyond = [...reachable(links, entrance.object)];
      const gain = beyond.filter((room) => !reached.has(room)).length;
      return { entrance, gain, outlet: beyond.find((room) => reached.has(room)) };
    });
    const { entrance, outlet } = parts.reduce((best, part) => part.gain > best.gain ? part : best);
    const from = rooms.find((room) => room.object === outlet) ?? rooms[0];
    add(from, entrance, isOpen);
    if (outlet === undefined) add(entrance, from, isOpen);
    reached = reachable(links, start);
  }
  return shortcuts;
}

/** "to-sea-cave", or "to-sea-cave-2". */
function unusedName(exits: ReadonlyMap<string, number>, roomName: string): string {
  const words = roomName.toLowerCase().replace(/['’]/g, "").match(/[\p{L}\p{N}]+/gu) ?? [];
  const telling = words.filter((word) => !/^(?:the|an?|in|at|on|of)$/.test(word)).slice(0, 3);
  const plain = `to-${telling.join("-") || "room"}`;
  let name = plain;
  for (let copy = 2; exits.has(name); copy++) name = `${plain}-${copy}`;
  return name;
}
