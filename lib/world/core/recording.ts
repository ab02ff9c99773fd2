// What a step gives to the game's history, which the session keeps.
import { BUILDER, type Step } from "../../game/game.ts";
import { type AreaName, type Change, heldBy } from "../tables/records.ts";
import { snapshotLines } from "../tables/save_lines.ts";
import type { Turn } from "./turn.ts";
import type { Deed } from "./verb.ts";

const checkpoints = new WeakMap<Turn, Pick<Step, "checkpoint" | "checkpointArea">>();

/**
 * For a verb that discards work: call it before changing anything. The reply will then say how to
 * take the command back. Only Builder's commands make a checkpoint, so that nobody can push the
 * older ones out, but anyone's can be rewound from its entry in the history. If the verb
 * touches only one `area`, the way back touches no other.
 */
export function checkpointFirst(turn: Turn, area?: AreaName): void {
  if (!turn.isLive || turn.key !== BUILDER) return;
  checkpoints.set(turn.root, { checkpoint: snapshotLines(turn.world), checkpointArea: area });
}

/** The entry for a step that is about to be committed, and its checkpoint, if it was building. */
export function recordOf(
  turn: Turn,
  deed: Deed | void,
): Pick<Step, "built" | "checkpoint" | "checkpointArea"> | undefined {
  const checkpoint = checkpoints.get(turn);
  if (!deed?.verb?.builderOnly && !checkpoint) return undefined;
  const { world, key, line } = turn;
  const isOwn = ({ before, after = before }: Change): boolean =>
    after?.kind === "player"
      ? after.key === key
      : after?.kind === "value" && after.subject === heldBy(key);
  const { pending } = world;
  // `goto` is no building, though it may add to what its player has seen.
  const isTravel = pending.some(({ after }) => after?.kind === "player") && pending.every(isOwn);
  if (pending.length === 0 || (isTravel && !checkpoint)) return undefined;
  const player = world.player(key)?.name ?? key;
  const areas = new Set(pending.flatMap(({ before, after = before }) => after?.area ?? []));
  return { built: { player, command: line, areas: [...areas] }, ...checkpoint };
}
