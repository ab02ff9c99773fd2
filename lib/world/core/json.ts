import { heldBy, inRoom, isOrigin, type Place } from "../tables/records.ts";
import { byId, type World } from "../tables/world.ts";
import { sortedItems } from "./sight.ts";

/** The world as JSON, a record a line, so that a large one is never held as one string. */
export function* jsonLines(
  world: World,
  lists: Record<string, readonly object[]> = {},
): Iterable<string> {
  const namesAt = (place: Place) => sortedItems(world.itemsAt(place)).map((item) => item.name);
  yield '{"rooms": [';
  yield* rows(world.rooms(), ({ id, name, scene, area }) => ({
    id,
    name,
    description: scene,
    exits: Object.fromEntries(world.exitsFrom(id).map((exit) => [exit.name, exit.to])),
    items: namesAt(inRoom(id)),
    area,
  }));
  yield '], "items": [';
  yield* rows(
    world.items(),
    ({ id, name, value, description, place, area }) => ({
      id,
      name,
      value,
      description,
      place,
      area,
    }),
  );
  yield '], "players": [';
  yield* rows(
    world.players(),
    ({ key, name, room }) => ({ name, room, items: namesAt(heldBy(key)) }),
  );
  const values = world.attributes.allValues().filter((it) => !isOrigin(it));
  const rules = byId(world.attributes.allRules());
  if (values.length + rules.length > 0) {
    yield '], "values": [';
    yield* rows(
      values,
      ({ subject, name, text, area }) => ({ subject, name, text, area }),
    );
    yield '], "rules": [';
    yield* rows(
      rules,
      ({ id, subject, text, area }) => ({ id, subject, text, area }),
    );
  }
  for (const [name, list] of Object.entries(lists)) {
    if (list.length === 0) continue;
    yield `], "${name}": [`;
    yield* rows(list, (entry) => entry);
  }
  yield "]}";
}

function* rows<T>(entries: readonly T[], toJson: (entry: T) => unknown): Iterable<string> {
  for (const [index, entry] of entries.entries()) {
    yield `  ${JSON.stringify(toJson(entry))}${index < entries.length - 1 ? "," : ""}`;
  }
}
