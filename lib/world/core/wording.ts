// An author's text on its way to a player. Mechanics give its braces a meaning.
import type { GameWorld } from "./game_world.ts";
import { type Hook, hook } from "./hook.ts";
import type { Situation } from "./mechanic.ts";
import type { Turn } from "./turn.ts";

/** A text as one player reads it now. If it `isTold`, text that varies moves on for next time. */
export const filledIn: Hook<
  [world: GameWorld, situation: Situation, text: string, isTold: boolean],
  string
> = hook((_world, _situation, text) => text);

/** A text as the actor is told it. */
export function told({ world, actor }: Turn, text: string): string {
  return filledIn(world, { world, player: actor }, text, true);
}
