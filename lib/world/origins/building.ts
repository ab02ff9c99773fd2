// What building does to origins: what a builder says is how the world now starts.
import { moveItem } from "../core/moves.ts";
import type { Turn } from "../core/turn.ts";
import {
  type Change,
  type Entry,
  inItem,
  isOrigin,
  type Item,
  ORIGIN,
  type Place,
  placeIn,
  type Room,
  type Value,
} from "../tables/records.ts";
import type { World } from "../tables/world.ts";
import { builtPlaceOf, originNamed, originOf, originsAbout, originText, PLACE } from "./origins.ts";

/** Makes all that the step has changed so far the built state. */
export function rebuild(turn: Turn): void {
  const { world } = turn;
  if (world.attributes.hasAny(ORIGIN)) {
    // An undo, say, has put these right already.
    const settled = new Set(world.pending.map(({ after }) => after));
    for (const change of [...world.pending]) {
      for (const [origin, now] of originsIn(world, change)) {
        if (settled.has(origin)) continue;
        const text = isEvicted(world, change, origin) ? origin.text : originText(origin.name, now);
        // It is written even if it is the same, so that an undo brings it back.
        const rewritten = { ...origin, text };
        world.change(origin, rewritten);
        settled.add(rewritten);
      }
    }
  }
  turn.playFrom = world.pending.length;
}

/** The origins that there are for what a change did, each with the record as it now stands. */
function originsIn(world: World, change: Change): [Value, Entry | undefined][] {
  const entry = change.after ?? change.before;
  if (!entry || isOrigin(entry)) return [];
  return originsAbout(change).flatMap((name) => originOf(world, entry, name) ?? [])
    .map((origin) => [origin, world.current(entry)]);
}

/** A thing that moved only because its holder was destroyed still starts where it did. */
function isEvicted(world: World, { before }: Change, origin: Value): boolean {
  return origin.name === PLACE && before?.kind === "item" && before.place !== "nowhere" &&
    !world.thing(before.place);
}

function rewrite(world: World, origin: Value | undefined, built: Entry | undefined): boolean {
  if (!origin || origin.text === originText(origin.name, built)) return false;
  world.change(origin, { ...origin, text: originText(origin.name, built) });
  return true;
}

/**
 * For a verb that has said what a value is or where an item is, which play may have made so
 * already. Says whether that changed an origin.
 */
export function restate({ world, isReplay }: Turn, entry: Item | Value): boolean {
  const origin = isReplay ? undefined : originNamed(world, entry);
  if (!origin) return false;
  const now = entry.kind === "item"
    ? world.item(entry.id)
    : world.attributes.value(entry.subject, entry.name);
  return rewrite(world, origin, now);
}

/** Takes a change to how a record is built, whatever becomes of the record as play has left it. */
export function amend(world: World, change: Change): void {
  for (const [origin] of originsIn(world, change)) rewrite(world, origin, change.after);
}

/** Before a room or an item is destroyed, takes out what only play has put there. */
export function sendVisitorsBack({ world, isReplay }: Turn, holder: Room | Item): void {
  if (isReplay) return;
  const places = new Map<number, Place>();
  const contents = [...world.itemsAt(placeIn(holder))];
  for (const item of contents) {
    for (const inner of world.itemsAt(inItem(item.id))) contents.push(inner);
    const place = builtPlaceOf(world, item) ?? item.place;
    if (place !== item.place && (place === "nowhere" || world.thing(place))) {
      places.set(item.id, place);
    }
  }
  // All are taken out before any is put back, since two may have been put one in the other.
  for (const item of contents) if (places.has(item.id)) moveItem(world, item, "nowhere");
  for (const [id, place] of places) {
    const item = world.item(id);
    if (item) moveItem(world, item, place);
  }
}
