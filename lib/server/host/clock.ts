import { setImmediate } from "node:timers";
import type { Clock } from "../session/clock.ts";

/**
 * A busy Deno looks at its sockets every 61 turns of the event loop. Waiting for a timer or for
 * another thread does not force a look: on a loaded machine both are done before the wait begins.
 */
const TURNS_PER_POLL = 64;

/** When this program started, in seconds since 1970. */
export const STARTED_AT: number = Math.floor(Date.now() / 1000);

export const REAL_CLOCK: Clock = {
  now: () => performance.now(),
  unixTime: () => Math.floor(Date.now() / 1000),
  sleep: (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds)),
  yieldTurn: () => new Promise((resolve) => setImmediate(resolve)),
  async pollSockets() {
    for (let turn = 0; turn < TURNS_PER_POLL; turn++) await REAL_CLOCK.yieldTurn();
  },
};

/** Calls `action` again and again, until the function that it returns is called. */
export function every(milliseconds: number, action: () => void): () => void {
  const timer = setInterval(action, milliseconds);
  return () => clearInterval(timer);
}

/** Waits for `work`, but no longer than `milliseconds`. Gives nothing if the time runs out. */
export async function within<T>(milliseconds: number, work: Promise<T>): Promise<T | undefined> {
  let timer: ReturnType<typeof setTimeout> | undefined;
  const timeUp = new Promise<undefined>((resolve) =>
    timer = setTimeout(() => resolve(undefined), milliseconds)
  );
  try {
    return await Promise.race([work, timeUp]);
  } finally {
    clearTimeout(timer);
  }
}
