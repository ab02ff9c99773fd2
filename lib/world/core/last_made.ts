// What `it` stands for: the last room or item that a builder made, of those that still exist.
import { BUILDER, type PlayerKey } from "../../game/game.ts";
import { type AreaName, type Item, type Room, subjectOf } from "../tables/records.ts";
import type { GameWorld } from "./game_world.ts";
import { isCopy } from "./refs.ts";
import { worldState } from "./state.ts";
import type { Turn } from "./turn.ts";

/** So many are kept for each area, for when the newest are undone or destroyed. */
const DEPTH = 100;

interface Making {
  readonly thing: Room | Item;
  /** Nobody, if it was loaded: a save does not say who made what. */
  readonly builder: PlayerKey | undefined;
  /** A person's file made it, and that file can make it again. */
  readonly isFromFile: boolean;
}

const makings = worldState(() => new Map<AreaName | undefined, Making[]>());

/** Makes a thing the actor's `it`, if the command stands. */
export function noteMade(turn: Turn, thing: Room | Item): void {
  const { world, world: { scope }, key, isLive, isReplay } = turn;
  turn.onCommit(() => {
    const list = makings(world).get(scope) ?? [];
    makings(world).set(scope, list);
    list.push({ thing, builder: isLive ? key : undefined, isFromFile: !isLive && !isReplay });
    if (list.length > 2 * DEPTH) list.splice(0, DEPTH);
  });
}

function exists(world: GameWorld, { thing }: Making): boolean {
  return !!world.current(thing) && (thing.kind === "room" || !isCopy(world, thing));
}

/** The actor's `it` in the area where they stand, as the record was when they made it. */
export function lastMade({ world, key }: Turn): Room | Item | undefined {
  // A command in a group sees what those before it have made.
  for (const { before, after } of world.pending.toReversed()) {
    if (!before && (after?.kind === "room" || after?.kind === "item") && world.current(after)) {
      return after;
    }
  }
  const mayUse = ({ builder }: Making) =>
    builder === key || (builder === undefined && (key === BUILDER || world.scope !== undefined));
  return makings(world).get(world.scope)?.findLast((it) => mayUse(it) && exists(world, it))?.thing;
}

/** A snapshot makes its items after its rooms. These lines put `it` right where that misleads. */
export function selectingLines(world: GameWorld): string[] {
  return [...makings(world)].flatMap(([area, list]) => {
    const last = list.findLast((it) => exists(world, it));
    if (last?.thing.kind !== "room" || last.isFromFile || world.next.item === 0) return [];
    return `${area === undefined ? "" : `/within ${area} `}/select ${subjectOf(last.thing)}`;
  });
}
