import { clean } from "../../base/clean.ts";
import { formatScene } from "../../game/scene_text.ts";
import { USUAL_DIRECTIONS } from "./exit_table.ts";
import type { Shortcut } from "./shortcuts.ts";
import type { Room } from "./story_map.ts";

type Ids = ReadonlyMap<number, number>;

/** The Builder commands that make these rooms. The first becomes room 0. */
export function* worldFile(
  source: string,
  rooms: readonly Room[],
  shortcuts: readonly Shortcut[],
): Iterable<string> {
  const ids = new Map(rooms.map((room, id) => [room.object, id]));
  yield `# Imported from ${oneLine(source)}. The text is the story's, under the story's licence.`;
  yield* roomLines(rooms);
  yield* exitLines(rooms, ids);
  yield* itemLines(rooms);
  yield* shortcutLines(shortcuts, ids);
}

function* roomLines(rooms: readonly Room[]): Iterable<string> {
  for (const [id, room] of rooms.entries()) {
    yield "";
    yield `# Room ${id} (object ${room.object} in the story)`;
    yield `${id === 0 ? "rename room 0" : "room"} ${nameOf(room)}`;
    const scene = room.description.split("\n").map(oneLine).join("\n").trim();
    if (scene !== "") yield `scene ${id} ${formatScene(scene)}`;
  }
}

function* exitLines(rooms: readonly Room[], ids: Ids): Iterable<string> {
  const rank = (name: string) => (USUAL_DIRECTIONS.indexOf(name) + 1) || Number.MAX_SAFE_INTEGER;
  for (const [id, room] of rooms.entries()) {
    if (room.exits.size === 0) continue;
    yield "";
    yield `# Exits from ${nameOf(room)}`;
    for (const [name, to] of [...room.exits].sort(([a], [b]) => rank(a) - rank(b))) {
      yield `connect ${name} ${id} ${ids.get(to)}`;
    }
  }
}

function* itemLines(rooms: readonly Room[]): Iterable<string> {
  let itemId = 0;
  for (const [id, room] of rooms.entries()) {
    if (room.items.length === 0) continue;
    yield "";
    yield `# Items in ${nameOf(room)}`;
    for (const item of room.items) {
      // `examine` adds a colon and the value.
      const description = oneLine(item.description).replace(/(?<!\.)\.$/, "");
      yield `item ${oneLine(item.name) || "thing"}`;
      if (description !== "") yield `describe ${itemId} 0 ${description}`;
      yield `place item ${itemId++} room ${id}`;
    }
  }
}

function* shortcutLines(shortcuts: readonly Shortcut[], ids: Ids): Iterable<string> {
  if (shortcuts.length === 0) return;
  yield "";
  yield "# Shortcuts. The story does not have these exits: it gets there by a puzzle or its plot.";
  yield "# Remove the # from one to open it.";
  for (const { name, from, to, isOpen } of shortcuts) {
    yield `${isOpen ? "" : "# "}connect ${name} ${ids.get(from)} ${ids.get(to)}`;
  }
}

export function nameOf(room: Room): string {
  return oneLine(room.name) || "Somewhere";
}

function oneLine(text: string): string {
  return clean(text.replace(/\s+/g, " ")).trim();
}
