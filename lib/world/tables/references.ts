// Which records depend on which. Destroying and undoing both rely on it to leave nothing dangling.
import {
  containerOf,
  type Entry,
  heldBy,
  inItem,
  inRoom,
  type Item,
  type Place,
  type Subject,
  subjectOf,
  type Thing,
} from "./records.ts";
import type { World } from "./world.ts";

/** The records that could not stay if `entry` were removed. */
export function referrersOf(world: World, entry: Entry): Entry[] {
  switch (entry.kind) {
    case "room":
      return [
        ...world.playersIn(entry.id),
        ...world.itemsAt(inRoom(entry.id)),
        ...world.exitsFrom(entry.id),
        ...world.exitsTo(entry.id).filter((exit) => exit.from !== entry.id),
        ...attributesOf(world, entry),
      ];
    case "player":
      return [...world.itemsAt(heldBy(entry.key)), ...attributesOf(world, entry)];
    case "item":
      return [
        ...world.itemsAt(inItem(entry.id)),
        ...world.attributes.copiesOf(entry.id),
        ...attributesOf(world, entry),
      ];
    case "exit":
      return attributesOf(world, entry);
    case "value":
    case "rule":
      return [];
  }
}

function attributesOf({ attributes }: World, thing: Thing): Entry[] {
  if (attributes.isEmpty) return [];
  const subject = subjectOf(thing);
  return [...attributes.allValuesOn(subject), ...attributes.rulesOn(subject)];
}

/** Removes a record after all that depends on it, however deep. Returns what went with it. */
export function removeWithReferrers(world: World, entry: Entry): Entry[] {
  const doomed = [entry];
  for (const next of doomed) for (const referrer of referrersOf(world, next)) doomed.push(referrer);
  for (const next of doomed.toReversed()) {
    // The value that ties a copy to its original is listed under both.
    if (world.current(next)) world.change(next, undefined);
  }
  return doomed.slice(1);
}

/** The name of something that `entry` refers to and that does not exist, if there is one. */
export function missingFor(world: World, entry: Entry): string | undefined {
  const missing = (name: Place | Subject) => {
    if (name === "nowhere" || name === "world" || world.thing(name)) return undefined;
    return name.startsWith("player ") ? `the ${name}` : name;
  };
  switch (entry.kind) {
    case "room":
      return undefined;
    case "exit":
      return missing(inRoom(entry.from)) ?? missing(inRoom(entry.to));
    case "player":
      return missing(inRoom(entry.room));
    case "item":
      return missing(entry.place);
    case "value":
    case "rule":
      return missing(entry.subject);
  }
}

/** Whether `place` is `item` itself or lies within it, so that the item cannot go there. */
export function wouldHoldItself(world: World, item: Item, place: Place): boolean {
  // A place inside the item is fewer steps below it than the item has contents. Counting those as
  // we climb ends the search after the smaller number, which keeps deep nests quick to build.
  const contents = [item];
  let id = containerOf(place);
  for (const next of contents) {
    if (id === undefined || id === item.id) return id === item.id;
    id = containerOf(world.item(id)?.place ?? "nowhere");
    for (const inner of world.itemsAt(inItem(next.id))) contents.push(inner);
  }
  return false;
}
