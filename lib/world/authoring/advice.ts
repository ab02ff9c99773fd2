// Warnings for a builder at the moment of the slip, where `--check` would give them only later.
import { act } from "../core/acting.ts";
import type { GameWorld } from "../core/game_world.ts";
import type { Mechanic } from "../core/mechanic.ts";
import { worldState } from "../core/state.ts";
import type { Turn } from "../core/turn.ts";
import { Refusal, type Verb } from "../core/verb.ts";
import { familyOf } from "../tables/attributes.ts";
import type { Change, Value } from "../tables/records.ts";
import { slipsIn } from "./value_warnings.ts";
import type { Warning } from "./warnings.ts";

/** The quests and the like that a world file declared more than once, as they first were. */
const redeclared = worldState((): Value[] => []);

function declaration({ name, text }: Value): string {
  return `the ${name.replace(":", " ")} ("${text}")`;
}

function advise(turn: Turn, verb: Verb, changes: readonly Change[]): void {
  const { world, out, isLive } = turn;
  for (const { before, after } of changes) {
    const isDeclared = before?.kind === "value" &&
      familyOf(before.name) === `${verb.name}:`;
    if (isDeclared && isLive) out.reply(`It replaces ${declaration(before)}.`);
    else if (isDeclared) redeclared(world).push(before);
    if (!isLive || (after?.kind !== "value" && after?.kind !== "rule")) continue;
    for (const slip of world.within(after.area, () => slipsIn(world, after))) {
      out.reply(`Warning: ${slip}`);
    }
  }
}

export function redeclarations(world: GameWorld): Warning[] {
  return redeclared(world).filter((it) => it.area === world.scope && world.current(it)).map((
    about,
  ) => ({
    about,
    text: `${declaration(about)} is declared again, and the two are now one. To keep two ` +
      "files apart: include FILE as NAME",
  }));
}

export const ADVICE: Mechanic = {
  name: "advice",
  hooks: [
    act.wrap((next, turn) => {
      const start = turn.world.pending.length;
      const deed = next(turn);
      if (deed instanceof Refusal || !deed.verb?.undoable || turn.isReplay) return deed;
      advise(turn, deed.verb, turn.world.pending.slice(start));
      return deed;
    }),
  ],
};
