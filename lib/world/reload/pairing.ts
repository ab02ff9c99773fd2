// Which room or item of an edited world file is which in the running game. Ids cannot say, since
// one room added near the top of the file changes all that follow.
import { isCopy } from "../core/refs.ts";
import { LABEL } from "../core/values.ts";
import { fold } from "../../game/names.ts";
import { type Item, type Room, START_ROOM } from "../tables/records.ts";
import type { World } from "../tables/world.ts";

type Numbered = Room | Item;

/** From the file's ids to the game's. */
export interface IdMap {
  readonly room: Map<number, number>;
  readonly item: Map<number, number>;
}

/**
 * Pairs by label, then by name, and then by what else is the same, so a thing that was only renamed
 * is still itself. `base` is the file as it was last loaded, with the game's ids, if that is known.
 * What has no partner gets the game's next id.
 */
export function pairUp(fresh: World, live: World, base: World | undefined): IdMap {
  const ids: IdMap = { room: new Map([[START_ROOM, START_ROOM]]), item: new Map() };
  const taken = { room: new Set([START_ROOM]), item: new Set<number>() };
  const link = ({ kind, id }: Numbered, old: Numbered) => {
    ids[kind].set(id, old.id);
    taken[kind].add(old.id);
  };

  /** Pairs those with equal keys, in order. With `isOnly`, only where each side has just one. */
  function pair<T extends Numbered>(
    things: readonly T[],
    olds: readonly (readonly [World, T])[],
    keyOf: (thing: T, world: World) => string | undefined,
    isOnly = false,
  ): void {
    const key = (thing: T, world: World) => {
      const text = keyOf(thing, world);
      return text && `${thing.area} ${text}`;
    };
    const free = olds.filter(([, { kind, id }]) => !taken[kind].has(id));
    const oldsByKey = Map.groupBy(free, ([world, old]) => key(old, world));
    const unpaired = things.filter(({ kind, id }) => !ids[kind].has(id));
    for (const [text, group] of Map.groupBy(unpaired, (thing) => key(thing, fresh))) {
      const partners = text ? oldsByKey.get(text) ?? [] : [];
      if (isOnly && (group.length > 1 || partners.length > 1)) continue;
      for (const [index, [, old]] of partners.slice(0, group.length).entries()) {
        link(group[index], old);
      }
    }
  }

  const label = (thing: Numbered, world: World) =>
    world.within(thing.area, () => LABEL.text(world, thing));
  const name = (thing: Numbered) => fold(thing.name);

  /** What the file had, and that with what it may have gained of what was built in the game. */
  function candidates<T extends Numbered>(table: (world: World) => T[]) {
    const built = (things: readonly T[]) =>
      things.filter((it) => !base?.current(it) && (it.kind === "room" || !isCopy(live, it)))
        .map((it) => [live, it] as const);
    if (!base) {
      const all = built(table(live));
      return { all, filed: all };
    }
    const filed = table(base).map((it) => [base, it] as const);
    const olds = Map.groupBy(table(base), (it) => `${it.area} ${name(it)} ${label(it, base)}`);
    const gained = table(fresh)
      .filter((it) => !olds.get(`${it.area} ${name(it)} ${label(it, fresh)}`)?.pop());
    // The game may be far larger than its file, so it is searched only for what is new there.
    if (gained.length === 0) return { all: filed, filed };
    const [areas, names] = [new Set(gained.map(({ area }) => area)), new Set(gained.map(name))];
    const labelled = new Set<unknown>(gained.map((it) => {
      const subject = live.within(it.area, () => live.attributes.labelled(label(it, fresh) ?? ""));
      return subject && live.thing(subject);
    }));
    const alike = table(live)
      .filter((it) => areas.has(it.area) && (labelled.has(it) || names.has(name(it))));
    return { all: [...filed, ...built(alike)], filed };
  }

  const number = ({ kind, id }: Numbered) =>
    ids[kind].has(id) || ids[kind].set(id, live.next[kind]++);

  const [rooms, oldRooms] = [fresh.rooms(), candidates((world) => world.rooms())];
  pair(rooms, oldRooms.all, label);
  pair(rooms, oldRooms.all, name, true);
  pair(rooms, oldRooms.filed, (room) => room.scene, true);
  // A Map's loop also meets the pairs that are added on the way.
  for (const [id, oldId] of ids.room) {
    for (const { key, to } of fresh.exitsFrom(id)) {
      const [room, old] = [
        fresh.room(to),
        (base ?? live).room((base ?? live).exit(oldId, key)?.to ?? -1),
      ];
      const isFree = room && old && !ids.room.has(to) && !taken.room.has(old.id);
      if (isFree && room.area === old.area) link(room, old);
    }
  }
  pair(rooms, oldRooms.all, name);
  rooms.forEach(number);

  const [items, oldItems] = [fresh.items(), candidates((world) => world.items())];
  const place = (item: Item, world: World) =>
    world === fresh ? renumbered(ids, item.place) : item.place;
  pair(items, oldItems.all, label);
  pair(items, oldItems.all, (item, world) => `${place(item, world)} ${name(item)}`);
  pair(items, oldItems.all, name);
  pair(items, oldItems.filed, (item) => item.description, true);
  items.forEach(number);
  return ids;
}

/** A place, a subject or a rule's reference, with the game's id in place of the file's. */
export function renumbered(ids: IdMap, ref: string): string {
  return ref.replace(
    /^(room|item|exit \S+(?: room)?) (\d+)$/,
    (_, start, id) => `${start} ${ids[start === "item" ? "item" : "room"].get(Number(id)) ?? id}`,
  );
}
