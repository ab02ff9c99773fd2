// How the world was built, as well as how play has left it. When play first changes something, a
// value beside it keeps what it was. Building makes the present state the built one.
import { clean } from "../../base/clean.ts";
import { formatScene, parseScene } from "../../game/scene_text.ts";
import type { GameWorld } from "../core/game_world.ts";
import { Property, putValue } from "../core/property.ts";
import { isCopy } from "../core/refs.ts";
import type { Turn } from "../core/turn.ts";
import { propertyOf } from "../core/values.ts";
import { familyOf } from "../tables/attributes.ts";
import {
  type Change,
  type Entry,
  type Item,
  type Place,
  subjectOf,
  type Value,
} from "../tables/records.ts";
import type { World } from "../tables/world.ts";
import { setting } from "./areas.ts";

export const RESETTABLE = setting({
  name: "resettable",
  help: "The save keeps how the world was built. The first area or reset sets it.",
});

/**
 * `was:.FIELD` is a field of the thing that has it, `was:=NAME` one of its own values, and
 * `was:+NAME` one of the engine's. The text is JSON: `null` if there was none.
 */
export const WAS = new Property({
  name: "was:",
  on: ["room", "exit", "item", "player", "world"],
  takes: "text",
  help: "What something was before play changed it.",
  isOwn: true,
  isNeutral: true,
  isUnlisted: true,
  guarded: "anything",
});

/** A value, or a field of a thing: its subject, and the member of `was:` that keeps it. */
export type Slot = readonly [subject: Value["subject"], member: string];

/** The member of `was:` that says that play made the thing. */
export const EXISTENCE = ".";

export function keepsOrigins(world: World): boolean {
  return !world.areas.isEmpty || RESETTABLE.isSet(world, "world");
}

/** Whether a value is play's own, which `reset` removes whoever set it. */
export function isProgress(world: GameWorld, value: Value): boolean {
  const options = propertyOf(world, value)?.options;
  if (value.subject === "world" || options?.isWorldWide || isOrigin(value)) return false;
  return !!options?.isProgress ||
    (value.subject.startsWith("player ") && familyOf(value.name) !== value.name);
}

export function isOrigin(value: Value): boolean {
  return value.name.startsWith(WAS.name);
}

/** One difference that a change made: the value that would keep its origin, and its new state. */
type Difference = [origin: Value, now: string];

export function differencesIn(world: GameWorld, { before, after }: Change): Difference[] {
  const entry = after ?? before;
  if (!entry || entry.kind === "rule" || entry.kind === "player") return [];
  const subject = entry.kind === "value" ? entry.subject : subjectOf(entry);
  const thing = world.thing(subject);
  if (thing ? thing.kind === "item" && isCopy(world, thing) : subject !== "world") return [];
  const differing = (member: string, was: unknown, now: unknown): Difference[] => {
    const [name, text] = [WAS.name + member, JSON.stringify(was ?? null)];
    const origin: Value = { kind: "value", subject, name, text, falls: false };
    return [[entry.area ? { ...origin, area: entry.area } : origin, JSON.stringify(now ?? null)]];
  };
  if (entry.kind === "value") {
    const isKept = isOrigin(entry) || isProgress(world, entry) ||
      propertyOf(world, entry)?.options.isWorldWide;
    const stateOf = (it?: Entry) => it?.kind === "value" ? [it.text, it.falls] : null;
    return isKept ? [] : differing(memberFor(entry), stateOf(before), stateOf(after));
  }
  if (!before || !after) return differing(EXISTENCE, before && 1, after && 1);
  const old = new Map(Object.entries(before));
  return Object.entries(after).flatMap(([field, now]) =>
    old.get(field) === now ? [] : differing(`.${field}`, old.get(field), now)
  );
}

/** Keeps what play's changes have replaced, and lets go of what they have put back. */
export function keepOrigins(world: GameWorld, changes: readonly Change[]): void {
  world.within(undefined, () => {
    for (const [origin, now] of changes.flatMap((change) => differencesIn(world, change))) {
      const kept = world.current(origin);
      if (kept?.kind === "value" && kept.text === now) world.change(kept, undefined);
      else if (!kept && origin.text !== now) putValue(world, origin);
    }
  });
}

/** Makes what a builder has just changed the built state. */
export function forgetOrigins(world: GameWorld): void {
  if (!world.attributes.hasAny(WAS.name)) return;
  // An undo brings back the origin that its command had removed.
  const restored = new Set(world.pending.map(({ after }) => after));
  for (const [origin] of world.pending.flatMap((change) => differencesIn(world, change))) {
    const kept = world.current(origin);
    if (kept && !restored.has(kept)) world.change(kept, undefined);
  }
}

/** Makes a value, or an item's place, the built one although the command changed nothing. */
export function forgetOrigin({ world, isReplay }: Turn, [subject, member]: Slot): void {
  if (isReplay || !world.attributes.hasAny(WAS.name)) return;
  WAS.of(member).unset(world, world.thing(subject) ?? "world");
}

export function memberFor({ name }: Value): string {
  return `=${name}`;
}

/** The stored name of the value that a member stands for. */
export function nameFor(member: string): string {
  return member.slice(1);
}

/** What an origin holds. Anyone who builds can type one, so it may be anything. */
function parse({ text }: Value): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** Whether it is text that a save's line can hold. */
function isLine(text: unknown): text is string {
  return typeof text === "string" && text !== "" && text === clean(text).trim();
}

/** The change that would put back what an origin stands for, if it makes sense. */
export function changeBack(world: World, origin: Value): Change | undefined {
  const [mark, name] = [origin.name[WAS.name.length], origin.name.slice(WAS.name.length + 1)];
  const was = parse(origin);
  if (mark !== ".") {
    const value = { ...origin, name: nameFor(mark + name) };
    const [before, [text, falls]] = [world.current(value), Array.isArray(was) ? was : []];
    return {
      before,
      after: isLine(text) && name !== "" ? { ...value, text, falls: falls === true } : undefined,
    };
  }
  const before = world.thing(origin.subject);
  if (!before || before.kind === "player") return undefined;
  if (name === "") return was === null ? { before, after: undefined } : undefined;
  const now = new Map(Object.entries(before)).get(name);
  const fits = /^(?:value|to)$/.test(name)
    ? Number.isSafeInteger(was)
    : name === "scene"
    ? typeof was === "string" && was === parseScene(clean(formatScene(was)).trim())
    : /^(?:name|description|place)$/.test(name) && isLine(was);
  if (!fits || typeof was !== typeof now) return undefined;
  return { before, after: { ...before, [name]: was } };
}

/** Where a builder put an item, if play has moved it since. */
export function builtPlaceOf(world: World, item: Item): Place | undefined {
  const origin = world.attributes.value(subjectOf(item), `${WAS.name}.place`);
  // The running command's own moves have no origins yet.
  const built = origin
    ? changeBack(world, origin)?.after
    : world.pending.find(({ before }) => before?.kind === "item" && before.id === item.id)?.before;
  return built?.kind === "item" ? built.place : undefined;
}
