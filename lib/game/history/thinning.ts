import type { Checkpoint } from "./checkpoints.ts";

const [HOUR, DAY] = [3600, 86_400];
/** How many automatic checkpoints stay: the newest, and the first of recent days and weeks. */
const [NEWEST, DAYS, WEEKS] = [48, 30, 26];

/**
 * The automatic checkpoints to remove, from a list of all that is oldest first. Those that stay
 * take `budget` bytes at most, but the newest two always stay, as does the game's beginning.
 * `bases` has, for each builder, the numbers of those that their entries follow.
 */
export function thinned(
  checkpoints: readonly Checkpoint[],
  sizeOf: (checkpoint: Checkpoint) => number,
  budget: number,
  bases: readonly ReadonlySet<number>[] = [],
): Checkpoint[] {
  // A reload compares the world file with it.
  const beginning = checkpoints.findLast(({ reason }) => reason === "new");
  const automatic = checkpoints.filter((it) => it.reason !== "named" && it !== beginning);
  const firstOfEach = (span: number, count: number): Checkpoint[] =>
    automatic.filter(({ time }, index) =>
      index === 0 || Math.floor(time / span) !== Math.floor(automatic[index - 1].time / span)
    ).slice(-count).reverse();
  // If the budget is short, each kind gets its turn, so that one busy day cannot push out the rest.
  // So does each builder.
  const kinds = [
    automatic.slice(-NEWEST).reverse(),
    firstOfEach(DAY, DAYS),
    firstOfEach(7 * DAY, WEEKS),
    ...bases.map((own) => automatic.filter(({ number }) => own.has(number)).reverse()),
  ];
  const kept = new Set(automatic.slice(-2));
  let size = [...kept].reduce((sum, checkpoint) => sum + sizeOf(checkpoint), 0);
  for (let rank = 0; rank < NEWEST; rank++) {
    for (const checkpoint of kinds.flatMap((kind) => kind[rank] ?? [])) {
      if (kept.has(checkpoint) || size + sizeOf(checkpoint) > budget) continue;
      kept.add(checkpoint);
      size += sizeOf(checkpoint);
    }
  }
  return automatic.filter((checkpoint) => !kept.has(checkpoint));
}

/**
 * The start-up checkpoints that a game which often wakes has no use for: those that no entry follows,
 * within an hour of one that stays. The newest is in use.
 */
export function needlessStarts(
  checkpoints: readonly Checkpoint[],
  bases: readonly ReadonlySet<number>[],
): Checkpoint[] {
  let keptAt = -Infinity;
  return checkpoints.slice(0, -1).filter(({ reason, number, time }) => {
    const isNeedless = reason === "start" && time - keptAt < HOUR &&
      !bases.some((own) => own.has(number));
    if (!isNeedless) keptAt = time;
    return isNeedless;
  });
}
