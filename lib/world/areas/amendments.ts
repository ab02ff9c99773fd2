// The first `reset` of a world that keeps no origins, since its save must stay as the assignment
// has it. The host keeps the world as it was loaded, and a log of what Builder has changed since.
// Any other difference is play's.
import { compare } from "../core/difference.ts";
import type { GameWorld } from "../core/game_world.ts";
import { putValue } from "../core/property.ts";
import { turnState } from "../core/state.ts";
import type { Turn } from "../core/turn.ts";
import { type Change, type Entry, subjectOf, type Value } from "../tables/records.ts";
import type { World } from "../tables/world.ts";
import { EDITION, worldFiles } from "../reload/reload.ts";
import {
  changeBack,
  differencesIn,
  EXISTENCE,
  memberFor,
  nameFor,
  RESETTABLE,
  type Slot,
  WAS,
} from "./origins.ts";

/** What a slot held and holds, as an origin would have it. An undo or a rewind `isReturn`. */
export type Amendment = readonly [...Slot, before: string, after: string, isReturn: boolean];

/** The host's side. It never throws. */
export interface AmendmentLog {
  add(amendments: readonly Amendment[]): void;
  /** Oldest first. Nothing if any were lost. */
  read(): Amendment[] | undefined;
}

/** Each game's log, if its host keeps one. */
export const amendmentLogs = new WeakMap<GameWorld, AmendmentLog>();

/** The values and places that the running command has set, though they may not have changed. */
export const restatedSlots = turnState((): Slot[] => []);

/** Play changes no other field, and makes and destroys only copies. */
const PLAYED_FIELDS = ["name", "description", "scene", "place"];

function fieldOf(thing: Entry | undefined, field: string): unknown {
  return thing && Reflect.get(thing, field);
}

function slotsOf({ before, after }: Change): Slot[] {
  const entry = after ?? before;
  if (entry?.kind === "value") return [[entry.subject, memberFor(entry)]];
  if (after?.kind === "exit") return before ? [] : [[subjectOf(after), EXISTENCE]];
  if (after?.kind !== "room" && after?.kind !== "item") return [];
  return PLAYED_FIELDS.filter((field) => fieldOf(before, field) !== fieldOf(after, field))
    .map((field) => [subjectOf(after), `.${field}`]);
}

function stateOf(entry: Entry | undefined, member: string): string {
  if (entry?.kind === "value") return JSON.stringify([entry.text, entry.falls]);
  return JSON.stringify(fieldOf(entry, member.slice(1)) ?? null);
}

function stateIn(world: World, [subject, member]: Slot): string {
  const isField = member[0] === ".";
  const entry = isField ? world.thing(subject) : world.attributes.value(subject, nameFor(member));
  return stateOf(entry, member);
}

/** Logs the running step's changes so far, which Builder made or a rewind brought back. */
export function logChanges(turn: Turn, isRewind: boolean): void {
  const { world, isLive, line } = turn;
  const log = isLive && amendmentLogs.get(world);
  if (!log) return;
  const isReturn = isRewind || /^\/?(?:undo|redo)$/i.test(line);
  const amendments = world.pending.flatMap((change) =>
    slotsOf(change).map((slot): Amendment => [
      ...slot,
      stateOf(change.before, slot[1]),
      stateIn(world, slot),
      isReturn,
    ])
  );
  for (const slot of restatedSlots(turn)) {
    const state = stateIn(world, slot);
    amendments.push([...slot, state, state, false]);
  }
  if (amendments.length > 0) turn.onCommit(() => log.add(amendments));
}

/** How one slot is built. */
interface Building {
  state: string;
  /** What `state` was when the slot last held each of its states. */
  readonly stateWhen: Map<string, string>;
}

/** For each subject, how those of its slots are built that play may have changed. */
function buildingOf(world: World, loaded: World, amendments: readonly Amendment[]) {
  const subjects = new Map<Slot[0], Map<string, Building>>();
  const buildingAt = ([subject, member]: Slot): Building => {
    const members = subjects.get(subject) ?? new Map<string, Building>();
    const state = stateIn(loaded, [subject, member]);
    const building = members.get(member) ?? { state, stateWhen: new Map([[state, state]]) };
    subjects.set(subject, members.set(member, building));
    return building;
  };
  const differing: Entry[] = [];
  Array.from(compare(world, loaded, differing));
  for (const entry of differing) {
    slotsOf({ before: world.current(entry), after: loaded.current(entry) }).forEach(buildingAt);
  }
  for (const [subject, member, before, after, isReturn] of amendments) {
    if (member === EXISTENCE) {
      // A new exit can have an old one's name, but has none of its values.
      for (const old of isReturn ? [] : subjects.get(subject)?.values() ?? []) old.state = "null";
      continue;
    }
    const building = buildingAt([subject, member]);
    building.stateWhen.set(before, building.state);
    // What an undo or a rewind brings back may be play's doing.
    if (!isReturn) building.stateWhen.set(after, after);
    building.state = building.stateWhen.get(after) ?? building.state;
  }
  return subjects;
}

/** Gives the world its origins, and has it keep them from now on. False if they cannot be known. */
export function recoverOrigins(world: GameWorld): boolean {
  const amendments = amendmentLogs.get(world)?.read();
  const loaded = amendments && worldFiles.get(world)?.recall(EDITION.number(world, "world"));
  if (!amendments || !loaded) return false;
  for (const [subject, members] of buildingOf(world, loaded, amendments)) {
    for (const [member, { state: text }] of members) {
      const origin: Value = { kind: "value", subject, name: WAS.name + member, text, falls: false };
      const change = member === EXISTENCE ? undefined : changeBack(world, origin);
      if (change && differencesIn(world, change).some(([now, built]) => now.text !== built)) {
        putValue(world, origin);
      }
    }
  }
  RESETTABLE.set(world, "world");
  return true;
}
