// What a game reports of who is playing it through. The server keeps the record.
import type { PlayerKey } from "./game.ts";

/** One player's run through an area, or else through the main world or the story. */
export interface Run {
  /** Who plays. */
  readonly player: PlayerKey;
  /** Which area, if it is one. */
  readonly area?: string;
  /** Everyone steers one character, so their moves are counted together. */
  readonly isShared?: boolean;
}

/** Something that a step did to a run, or to every run of one game. */
export type Progress =
  /** A move is a command of play that changed something. */
  | Run & { readonly kind: "moved"; readonly moves: number }
  /** Play has led to a win. */
  | Run & { readonly kind: "won" }
  /** Building has had a part in the run, so it proves nothing. */
  | Run & { readonly kind: "helped" }
  /** The game is back at its start, for everyone. */
  | { readonly kind: "restarted"; readonly area?: string };

/** A run that a game's own state shows. */
export interface BegunRun extends Run {
  /** The state says that it was won. */
  readonly hasWon: boolean;
}
