import type { Timekeeper } from "../../game/history/pacer.ts";

/** Time and the event loop, which the host provides and tests replace. */
export interface Clock extends Timekeeper {
  /** Lets whatever is ready to run, run. */
  yieldTurn(): Promise<void>;
  /** Like `yieldTurn`, but long enough for the runtime to look at every socket again. */
  pollSockets(): Promise<void>;
}
