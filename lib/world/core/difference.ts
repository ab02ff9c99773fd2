// Makes one world like another by ordinary changes, in an order whose save lines load.
import {
  containerOf,
  type Entry,
  inRoom,
  isSharedSubject,
  type Item,
  type Place,
  START_ROOM,
  type Value,
} from "../tables/records.ts";
import {
  missingFor,
  referrersOf,
  removeWithReferrers,
  wouldHoldItself,
} from "../tables/references.ts";
import { byId, type World } from "../tables/world.ts";
import type { GameWorld } from "./game_world.ts";
import { valueFault } from "./values.ts";

/**
 * Adds to `found` each record that only one world has, or that differs. It pauses after each, and
 * misses what changes in `world` meanwhile.
 */
export function* compare(world: World, other: World, found: Entry[]): Iterable<void> {
  for (const entry of recordsOf(other)) {
    if (!isSame(entry, world.current(entry))) found.push(entry);
    yield;
  }
  for (const entry of recordsOf(world)) {
    if (!other.current(entry)) found.push(entry);
    yield;
  }
}

/** What a world is to become. */
export interface Goal {
  /** Every record that may need to change. Repeats do no harm. */
  readonly suspects: readonly Entry[];
  /** The record that should stand where `entry` does, or nothing. The current one leaves it be. */
  wanted(entry: Entry): Entry | undefined;
  /** The room for players and things whose place is gone. By default, the start. */
  readonly refuge?: number;
}

/**
 * Changes the suspects to what is wanted. Nothing is left dangling: an exit, value or rule goes
 * with what it needs, and a player or item that is to stay is moved out first. The ids of wanted
 * records must be below `world.next`, and the scope must be the main world.
 */
export function applyDifference(world: GameWorld, goal: Goal): void {
  // Asked before anything changes, since `wanted` may give the current record.
  const wanted = goal.suspects.flatMap((entry) => goal.wanted(entry) ?? []);
  const isDoomed = (entry: Entry): boolean => {
    const next = goal.wanted(entry);
    if (!next || next.area !== entry.area) return true;
    // A label has to be free before another thing can take it.
    return (entry.kind === "value" || entry.kind === "rule") && !isSame(entry, next);
  };
  const doomed = new Set(goal.suspects.flatMap((one) => world.current(one) ?? []).filter(isDoomed));
  // What depends on a doomed record is moved out or goes with it, and may have to be put back.
  const going = new Set(doomed);
  for (const entry of going) {
    for (const referrer of referrersOf(world, entry)) {
      if (doomed.has(referrer)) continue;
      const next = goal.wanted(referrer);
      if (next) wanted.push(next);
      if (referrer.kind === "exit") going.add(referrer);
      if (referrer.kind === "item") world.change(referrer, { ...referrer, place: "nowhere" });
      if (referrer.kind === "player") world.change(referrer, { ...referrer, room: START_ROOM });
    }
  }
  for (const entry of doomed) if (world.current(entry)) removeWithReferrers(world, entry);
  putAll(world, wanted, goal.refuge ?? START_ROOM);
}

function putAll(world: GameWorld, entries: readonly Entry[], refuge: number): void {
  const put = (entry: Entry): void => {
    const current = world.current(entry);
    if (!isSame(entry, current)) world.change(current, entry);
  };
  const differing = entries.filter((entry) => !isSame(entry, world.current(entry)));
  byId(differing.filter((entry) => entry.kind === "room")).forEach(put);
  const safeRoom = world.room(refuge) ? refuge : START_ROOM;
  for (const player of differing.filter((entry) => entry.kind === "player")) {
    put(missingFor(world, player) ? { ...player, room: safeRoom } : player);
  }
  const items = byId(differing.filter((entry) => entry.kind === "item"));
  const placeFor = (item: Item): Place =>
    missingFor(world, item) || wouldHoldItself(world, item, item.place)
      ? inRoom(safeRoom)
      : item.place;
  // All are made and unpacked before any is packed: a box and its contents may change places.
  const isPacked = (item: Item): boolean => containerOf(item.place) !== undefined;
  for (const item of items) put({ ...item, place: isPacked(item) ? "nowhere" : placeFor(item) });
  for (const item of items.filter(isPacked)) put({ ...item, place: placeFor(item) });
  const exits = differing.filter((entry) => entry.kind === "exit");
  const values = differing.filter((entry) => entry.kind === "value");
  const rules = byId(differing.filter((entry) => entry.kind === "rule"));
  for (const entry of [exits, values, rules].flat()) {
    if (missingFor(world, entry)) continue;
    if (entry.kind !== "value" || fits(world, entry)) {
      put(entry);
    }
  }
}

/** An area that has been opened since has no score or coins of its own any more. */
function fits(world: GameWorld, value: Value): boolean {
  const { area, subject, name } = value;
  return world.within(
    area,
    () =>
      (!isSharedSubject(subject) || world.attributes.scopeOf(subject, name) === area) &&
      !valueFault(world, value),
  );
}

/** Each table is copied only when its turn comes. */
function* recordsOf(world: World): Iterable<Entry> {
  yield* world.rooms();
  for (const exits of world.exitLists()) yield* exits;
  yield* world.items();
  yield* world.players();
  yield* world.attributes.allValues();
  yield* world.attributes.allRules();
}

/** Whether two records that stand in the same place, each in its own world, say the same. */
function isSame(a: Entry, b: Entry | undefined): boolean {
  if (a.area !== b?.area) return false;
  switch (a.kind) {
    case "room":
      return b?.kind === "room" && a.name === b.name && a.scene === b.scene;
    case "exit":
      return b?.kind === "exit" && a.name === b.name && a.to === b.to;
    case "item":
      return b?.kind === "item" && a.name === b.name && a.value === b.value &&
        a.description === b.description && a.place === b.place;
    case "player":
      return b?.kind === "player" && a.room === b.room;
    case "value":
      return b?.kind === "value" && a.text === b.text && a.falls === b.falls;
    case "rule":
      return b?.kind === "rule" && a.subject === b.subject && a.text === b.text;
  }
}
