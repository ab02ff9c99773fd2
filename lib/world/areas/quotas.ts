// How large an area may grow. One that is too large already can still be made smaller.
import { counted } from "../../base/words.ts";
import type { Turn } from "../core/turn.ts";
import { Excess, Refusal } from "../core/verb.ts";
import { sizeOf, weightOf } from "../tables/area_index.ts";
import type { AreaName, Entry } from "../tables/records.ts";
import type { World } from "../tables/world.ts";
import { type Area, areaNamed } from "../core/areas.ts";

/** With copies of things and all else that play leaves, an area may be so many times its quota. */
const ROOM_FOR_PLAY = 2;
/** It may also hold so many records of each player's progress. */
const ROOM_PER_PLAYER = 300;

/** What the running command has added to each area. */
function growthBy(
  world: World,
  weigh: (entry: Entry) => number,
): Map<AreaName | undefined, number> {
  const growth = new Map<AreaName | undefined, number>();
  for (const { before, after } of world.pending) {
    if (before) growth.set(before.area, (growth.get(before.area) ?? 0) - weigh(before));
    if (after) growth.set(after.area, (growth.get(after.area) ?? 0) + weigh(after));
  }
  return growth;
}

function grownBy(world: World, weigh: (entry: Entry) => number): Area[] {
  return [...growthBy(world, weigh)].flatMap(([name, growth]) =>
    growth > 0 ? areaNamed(world, name) ?? [] : []
  );
}

function isFullOfPlay(world: World, { name, quota }: Area): boolean {
  return world.areas.weightOf(name) > quota * ROOM_FOR_PLAY + ROOM_PER_PLAYER * world.playerCount;
}

function fullness({ name, quota }: Area): string {
  const limit = `Its quota is ${counted(quota, "record")}`;
  return `The area ${name} is full. ${limit}, which Builder can raise.`;
}

/** Refuses building that takes an area past its quota. */
export function refusalOfGrowth(world: World): Refusal | undefined {
  const area = grownBy(world, sizeOf).find((it) => world.areas.sizeOf(it.name) > it.quota) ??
    grownBy(world, weightOf).find((it) => isFullOfPlay(world, it));
  return area && new Refusal(fullness(area));
}

/** The same for anything else that a player does. */
export function refusalOfPlay({ world }: Turn): Refusal | undefined {
  const mayGrow = world.pending.some(({ after }) => after?.area !== undefined);
  if (!mayGrow || world.budget.areRulesOff) return undefined;
  const area = grownBy(world, (entry) => entry.kind === "item" ? 1 : 0)
    .find((it) => world.areas.sizeOf(it.name) > it.quota * ROOM_FOR_PLAY) ??
    grownBy(world, weightOf).find((it) => isFullOfPlay(world, it));
  return area && new Excess(fullness(area));
}

/** A private copy of an area is a world of its own, which has no quota to stop it. */
export function refusalInCopy(turn: Turn): Refusal | undefined {
  const { world, world: { budget } } = turn;
  const growth = growthBy(world, weightOf).get(undefined) ?? 0;
  if (growth > Math.max(0, budget.spare) && !budget.areRulesOff) {
    return new Excess("This copy of the area is full. Start a new one.");
  }
  turn.onCommit(() => budget.spare -= growth);
}
