import { counted } from "../../base/words.ts";
import type { Shortcut } from "./shortcuts.ts";
import { linksOf, reachable, type Room, type StoryMap } from "./story_map.ts";
import { nameOf } from "./world_file.ts";

const MAX_EXAMPLES = 4;

/** What was found, and what could not be. */
export function* summary(map: StoryMap, shortcuts: readonly Shortcut[]): Iterable<string> {
  const { rooms, unresolved } = map;
  const total = (size: (room: Room) => number) => rooms.reduce((sum, room) => sum + size(room), 0);
  const exits = counted(total((room) => room.exits.size), "exit");
  const items = counted(total((room) => room.items.length), "item");
  yield `Found ${counted(rooms.length, "room")}, ${exits} and ${items}. Room 0 is ${
    nameOf(rooms[0])
  }.`;
  yield* reach(rooms, shortcuts);

  const dark = rooms.filter((room) => room.description === "").map(nameOf);
  if (dark.length > 0) {
    yield `No description for ${counted(dark.length, "room")}: ${examples(dark)}.`;
  }
  const refused = rooms.flatMap((room) =>
    unresolved.filter((way) => way.room === room.object)
      .map((way) => `${way.exit} from ${nameOf(room)}`)
  );
  if (refused.length > 0) {
    yield `Left out ${counted(refused.length, "exit")} that the story always refused: ${
      examples(refused)
    }.`;
  }
  if (map.isCutShort) {
    yield "The story is slow, so the search was cut short: it may have missed a few things.";
  }
}

function* reach(rooms: readonly Room[], shortcuts: readonly Shortcut[]): Iterable<string> {
  const reached = reachable(linksOf(rooms), rooms[0].object);
  const cutOff = rooms.filter((room) => !reached.has(room.object)).map(nameOf);
  if (cutOff.length === 0) return yield "Every room can be reached from there.";
  yield `The story's exits reach ${reached.size} of the rooms, and not ${examples(cutOff)}.`;
  const open = shortcuts.filter((shortcut) => shortcut.isOpen).length;
  yield open === 0
    ? "The end of the file suggests shortcuts to those."
    : `Added ${counted(open, "shortcut")} that the story does not have: see the end of the file.`;
}

function examples(names: readonly string[]): string {
  const rest = names.length - MAX_EXAMPLES;
  return names.slice(0, MAX_EXAMPLES).join("; ") + (rest > 0 ? ` and ${rest} more` : "");
}
