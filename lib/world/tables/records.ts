// A world is tables of these records. None is ever modified: a change puts a new one in its place.
import { memoised } from "../../base/memo.ts";
import type { PlayerKey } from "../../game/game.ts";
import type { RuleSyntax } from "./rule_syntax.ts";

/** Where every new player starts. It cannot be destroyed. */
export const START_ROOM = 0;

/** An area's name: one folded word. */
export type AreaName = string;

/** What a record has if it can belong to an area. */
export interface InArea {
  /** The area that it belongs to, for good and wherever it is. None means the main world. */
  readonly area?: AreaName;
}

/** A place where players can be. */
export interface Room extends InArea {
  /** Its table. */
  readonly kind: "room";
  /** Never reused. */
  readonly id: number;
  /** The first line of the view. */
  readonly name: string;
  /** The long description, or "". It may hold line breaks. */
  readonly scene: string;
}

/** A one-way link between rooms. */
export interface Exit extends InArea {
  /** Its table. */
  readonly kind: "exit";
  /** The id of the room that it is in. */
  readonly from: number;
  /** The folded name, which is unique in its room. */
  readonly key: string;
  /** One word, as typed. */
  readonly name: string;
  /** The id of the room that it leads to. */
  readonly to: number;
}

/** Where an item is, spelt as `place item` takes it. */
export type Place = `room ${number}` | `player ${PlayerKey}` | `item ${number}` | "nowhere";

/** An object or a character. */
export interface Item extends InArea {
  /** Its table. */
  readonly kind: "item";
  /** Never reused. */
  readonly id: number;
  /** As typed. */
  readonly name: string;
  /** Its worth. */
  readonly value: number;
  /** What `examine` gives. */
  readonly description: string;
  /** Where it is. */
  readonly place: Place;
}

/** A person or a computer player, connected or not. */
export interface Player {
  /** Its table. */
  readonly kind: "player";
  /** The folded name. */
  readonly key: PlayerKey;
  /** As first spelt. */
  readonly name: string;
  /** The id of their room. */
  readonly room: number;
  /** A player belongs to no area, wherever they stand. */
  readonly area?: undefined;
}

/** What a value or a rule belongs to, spelt as `set` takes it. */
export type Subject = Exclude<Place, "nowhere"> | `exit ${string} ${number}` | "world";

/** A named piece of text on a thing or on the world. */
export interface Value extends InArea {
  /** Its table. */
  readonly kind: "value";
  /** What has it. */
  readonly subject: Subject;
  /** One folded word. It is unique on its subject. */
  readonly name: string;
  /** As typed: trimmed, never empty, and with line breaks still spelt `\n`. */
  readonly text: string;
  /** It is a countdown. */
  readonly falls: boolean;
}

/** The family of the values that keep how something was built, once play has changed it. */
export const ORIGIN = "was:";

/** Whether a record is one of those. */
export function isOrigin(entry: Entry): boolean {
  return entry.kind === "value" && entry.name.startsWith(ORIGIN);
}

/** What happens on an event. */
export interface Rule extends InArea {
  /** Its table. */
  readonly kind: "rule";
  /** Never reused. */
  readonly id: number;
  /** What its event is about. */
  readonly subject: Subject;
  /** The command that makes it, with its subject given by id. */
  readonly text: string;
  /** Its text, parsed. */
  readonly syntax: RuleSyntax;
}

/** A record that can have values and rules. */
export type Thing = Room | Exit | Item | Player;

/** Whatever can have values and rules. */
export type Owner = Thing | "world";

/** The first word of a subject. */
export type OwnerKind = Thing["kind"] | "world";

/** Any record. */
export type Entry = Thing | Value | Rule;

/** One record created (no `before`), replaced, or removed (no `after`). */
export interface Change<E extends Entry = Entry> {
  /** The record that went. */
  readonly before: E | undefined;
  /** The record that came. */
  readonly after: E | undefined;
}

/** The ids that the next new room, item and rule will get. */
export interface NextIds {
  /** For a room. */
  room: number;
  /** For an item. */
  item: number;
  /** For a rule. */
  rule: number;
}

export const FIRST_ROOM: Room = {
  kind: "room",
  id: START_ROOM,
  name: "Welcome to the reception hall...",
  scene: "",
};

// Each gives the same string every time, so that an index need not hash or compare its letters.

/** The floor of a room. */
export const inRoom: (id: number) => `room ${number}` = memoised((id) => `room ${id}` as const);
/** A player's hands. */
export const heldBy: (player: PlayerKey) => `player ${PlayerKey}` = memoised((key) =>
  `player ${key}` as const
);
/** The inside of an item. */
export const inItem: (id: number) => `item ${number}` = memoised((id) => `item ${id}` as const);
const onExit = memoised((exit: Exit): Subject => `exit ${exit.key} ${exit.from}`);

/** The subject that an owner's values and rules are filed under. */
export function subjectOf(thing: Owner): Subject {
  if (thing === "world") return thing;
  switch (thing.kind) {
    case "room":
      return inRoom(thing.id);
    case "exit":
      return onExit(thing);
    case "item":
      return inItem(thing.id);
    case "player":
      return heldBy(thing.key);
  }
}

/** Whether it is the world or a player, on which each area has values and rules of its own. */
export function isSharedSubject(subject: Subject): boolean {
  return subject === "world" || subject.startsWith("player ");
}

/** The place inside a room or an item. */
export function placeIn(holder: Room | Item): `room ${number}` | `item ${number}` {
  return holder.kind === "room" ? inRoom(holder.id) : inItem(holder.id);
}

/** The item that a place names, if it is one. */
export function containerOf(place: Place | Subject): number | undefined {
  return place.startsWith("item ") ? Number(place.slice("item ".length)) : undefined;
}

/** The room that a place names, if it is one. */
export function roomOf(place: Place | Subject): number | undefined {
  return place.startsWith("room ") ? Number(place.slice("room ".length)) : undefined;
}

/** The player that a place names, if it is one. */
export function holderOf(place: Place | Subject): PlayerKey | undefined {
  return place.startsWith("player ") ? place.slice("player ".length) : undefined;
}

/** How many characters a record holds. */
export function lengthOf(entry: Entry): number {
  switch (entry.kind) {
    case "room":
      return entry.name.length + entry.scene.length;
    case "item":
      return entry.name.length + entry.description.length;
    case "value":
      return entry.subject.length + entry.name.length + entry.text.length;
    case "rule":
      return entry.subject.length + entry.text.length;
    default:
      return entry.name.length;
  }
}

/** A record as Builder's messages name it. */
export function titleOf(entry: Entry): string {
  switch (entry.kind) {
    case "room":
    case "item":
      return `${entry.kind} ${entry.id} (${entry.name})`;
    case "exit":
      return `the exit ${entry.name} of room ${entry.from}`;
    case "player":
      return entry.name;
    case "value":
      return `the value ${entry.name} of ${entry.subject}`;
    case "rule":
      return `rule ${entry.id}`;
  }
}
