import type { History } from "../../game/history/history.ts";
import type { Work } from "../../game/workshop_protocol.ts";

/** Who has built where since a checkpoint, or from a step on: what a rewind would take back. */
export async function laterWork(history: History, start: string | number): Promise<Work[]> {
  const checkpoint = typeof start === "string" ? history.named(start)?.number : undefined;
  const entries = await history.entries(
    ({ id, base }) => typeof start === "number" ? id >= start : base >= (checkpoint ?? Infinity),
    Infinity,
    Infinity,
  );
  const shares = Map.groupBy(entries, ({ player, areas }) => [player, ...areas].join(" "));
  return [...shares.values()].map((all) => (
    { player: all[0].player, areas: all[0].areas, steps: all.length }
  ));
}
