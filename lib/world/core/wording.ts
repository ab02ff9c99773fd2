// An author's text on its way to a player. Mechanics give its braces a meaning.
import type { Owner } from "../tables/records.ts";
import type { GameWorld } from "./game_world.ts";
import { type Hook, hook } from "./hook.ts";
import type { Telling } from "./mechanic.ts";
import type { Turn } from "./turn.ts";

/** A text as one player reads it now. If it `isTold`, text that varies moves on for next time. */
export const filledIn: Hook<
  [world: GameWorld, telling: Telling, text: string, isTold: boolean],
  string
> = hook((_world, _telling, text) => text);

/** One of an owner's texts, as the actor is told it. */
export function told({ world, actor }: Turn, source: Owner, text: string): string {
  return filledIn(world, { world, player: actor, source }, text, true);
}
