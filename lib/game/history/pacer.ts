/** The time, which the host provides and tests replace. */
export interface Timekeeper {
  /** Milliseconds from any fixed moment. */
  now(): number;
  /** Whole seconds since 1970. */
  unixTime(): number;
  sleep(milliseconds: number): Promise<void>;
}

/** In milliseconds. */
const SLICE = 4;

/**
 * Takes each of `steps`, and lets the server work between slices. It sleeps and does not merely
 * yield, since a runtime that is never idle seldom looks at its sockets.
 */
export async function inSlices<T>(
  clock: Timekeeper,
  steps: Iterable<T>,
  take?: (step: T) => Promise<void> | void,
): Promise<void> {
  let deadline = clock.now() + SLICE;
  for (const step of steps) {
    const taking = take?.(step);
    if (taking) await taking;
    if (clock.now() < deadline) continue;
    await clock.sleep(1);
    deadline = clock.now() + SLICE;
  }
}
