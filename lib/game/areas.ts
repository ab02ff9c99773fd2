// What a game with areas tells the layers above it.
import type { PlayerKey } from "./game.ts";

/** A part of the world that has builders of its own, and is a game of its own. */
export interface Area {
  /** One folded word. */
  readonly name: string;
  /** The id of the room where it starts. */
  readonly entrance: number;
  /** Who may build in it, besides Builder. */
  readonly builders: readonly PlayerKey[];
  /** The size that its builders can bring it to. */
  readonly quota: number;
  /** Only Builder can build in it. */
  readonly isFrozen: boolean;
  /** It shares things, coins and score with the main world. */
  readonly isOpen: boolean;
}

/** What a teacher needs to know of an area. */
export interface AreaReport extends Area {
  /** The names of its builders, as they are spelt. */
  readonly builders: readonly string[];
  /** How many it has of each. Copies that play has made count as items. */
  readonly counts: Readonly<Record<"rooms" | "exits" | "items" | "rules", number>>;
  /** What it counts towards its quota. */
  readonly size: number;
  /** What `--check` would say of it. */
  readonly warnings: readonly string[];
}
