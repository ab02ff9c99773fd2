import type { PlayerKey } from "../../game/game.ts";
import { weightOf } from "../tables/area_index.ts";
import { type Change, type Entry, isOrigin, titleOf } from "../tables/records.ts";
import { missingFor, referrersOf, wouldHoldItself } from "../tables/references.ts";
import type { GameWorld } from "./game_world.ts";
import { worldState } from "./state.ts";
import { valueFault } from "./values.ts";

/** A building command, and the changes that lead from the state before it to the state after. */
export interface BuildStep {
  readonly line: string;
  readonly changes: readonly Change[];
  /** The last try to undo or redo it was refused. */
  isBlocked?: boolean;
}

/** How many steps `undo` reaches in a world file, where keeping them all would double its memory. */
export const FILE_DEPTH = 100;

/** How much an area's builder can undo, in the records that a quota counts. */
const UNDO_WEIGHT = 2000;

function weightOfStep({ changes }: BuildStep): number {
  const weights = changes.map(({ before, after }) =>
    Math.max(before ? weightOf(before) : 0, after ? weightOf(after) : 0)
  );
  return weights.reduce((sum, weight) => sum + weight);
}

/** Undo moves no player. */
function isUndone({ before, after }: Change): boolean {
  return !(before?.kind === "player" && after);
}

/** A builder's steps: those that `undo` can take back, and those that `redo` can repeat. */
export class History {
  readonly done: BuildStep[] = [];
  readonly undone: BuildStep[] = [];
  /** The weight of the steps that have been recorded since `lighten` last dropped any. */
  #added = 0;

  record(line: string, changes: readonly Change[], depth = Infinity): void {
    const kept = changes.every(isUndone) ? changes : changes.filter(isUndone);
    if (kept.length === 0) return;
    this.done.push({ line, changes: kept });
    if (this.done.length > 2 * depth) this.done.splice(0, depth);
    if (this.undone.length > 0) this.undone.length = 0;
  }

  /** For an area's builder, after each step: forgets the oldest steps once they hold too much. */
  lighten(): void {
    const { done } = this;
    this.#added += done.length > 0 ? weightOfStep(done[done.length - 1]) : 0;
    if (this.#added < UNDO_WEIGHT / 4) return;
    let [kept, weight] = [0, this.#added = 0];
    while (kept < done.length && weight < UNDO_WEIGHT) {
      weight += weightOfStep(done[done.length - ++kept]);
    }
    done.splice(0, done.length - kept);
  }
}

/** Each builder's own steps. */
export const histories = worldState(() => new Map<PlayerKey, History>());

export function historyOf(world: GameWorld, builder: PlayerKey): History {
  let history = histories(world).get(builder);
  if (!history) histories(world).set(builder, history = new History());
  return history;
}

/** The step that `undo` or `redo` would come to now. It passes over one that is blocked again. */
export function nextStep(
  world: GameWorld,
  builder: PlayerKey,
  verb: "undo" | "redo",
): BuildStep | undefined {
  const { done, undone } = historyOf(world, builder);
  return (verb === "undo" ? done : undone).findLast(({ isBlocked, changes }) => {
    if (!isBlocked) return true;
    const mark = world.mark();
    const obstacle = reapply(world, verb === "undo" ? reversed(changes) : changes);
    world.rollBackTo(mark);
    return !obstacle;
  });
}

export function reversed(changes: readonly Change[]): Change[] {
  return changes.map(({ before, after }) => ({ before: after, after: before })).reverse();
}

/**
 * Applies changes that were made for an earlier state of the world. Returns the reason if they no
 * longer fit, and the caller must then roll back.
 */
export function reapply(world: GameWorld, changes: readonly Change[]): string | undefined {
  // Stored records have their areas already.
  return world.within(undefined, () => applyEach(world, changes));
}

function applyEach(world: GameWorld, changes: readonly Change[]): string | undefined {
  for (const { before, after } of changes) {
    const subject = before ?? after;
    if (!subject) continue;
    const current = world.current(subject);
    // Play and resets make and remove origins, so they never stand in the way.
    if (isOrigin(subject)) {
      if (!missingFor(world, subject) && (current || after)) world.change(current, after);
      continue;
    }
    // Only the fields that the change touches must be as they were: a lamp may have moved since.
    const fields = before && after && after.kind !== "value"
      ? changedFields(before, after)
      : undefined;
    if (!areEqual(current, before, fields && Object.keys(fields))) {
      if (!current) return `${titleOf(subject)} no longer exists`;
      return `${titleOf(current)} has ${before ? "changed" : "been made"} since`;
    }
    const next = current && fields ? { ...current, ...fields } : after;
    const obstacle = next ? obstacleToPutting(world, next) : obstacleToRemoving(world, subject);
    if (obstacle) return obstacle;
    if (!next) {
      for (const origin of referrersOf(world, subject)) world.change(origin, undefined);
    }
    world.change(current, next);
  }
}

function obstacleToPutting(world: GameWorld, entry: Entry): string | undefined {
  const missing = missingFor(world, entry);
  if (missing) return `${titleOf(entry)} needs ${missing}, which no longer exists`;
  if (entry.kind === "value") return valueFault(world, entry);
  const isKnot = entry.kind === "item" && wouldHoldItself(world, entry, entry.place);
  return isKnot ? `${titleOf(entry)} would be inside itself` : undefined;
}

function obstacleToRemoving(world: GameWorld, entry: Entry): string | undefined {
  if (entry.kind === "player" && world.isConnected(entry.key)) return `${entry.name} is connected`;
  const referrer = referrersOf(world, entry).find((it) => !isOrigin(it));
  return referrer && `${titleOf(referrer)} still needs ${titleOf(entry)}`;
}

function changedFields(before: Entry, after: Entry): object {
  const old = new Map(Object.entries(before));
  return Object.fromEntries(Object.entries(after).filter(([field, now]) => old.get(field) !== now));
}

function areEqual(a: Entry | undefined, b: Entry | undefined, only?: readonly string[]): boolean {
  if (!a || !b) return a === b;
  const fields = new Map(Object.entries(b));
  return Object.entries(a).every(([field, value]) =>
    fields.get(field) === value || only?.includes(field) === false
  );
}
