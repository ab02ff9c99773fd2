import type { Clock } from "./clock.ts";
import { LOG_LINES_PER_MINUTE, RecentCounts } from "./limits.ts";

/** Tells the host who came and who was refused, without letting one address fill the disk. */
export class ActivityLog {
  readonly #clock: Clock;
  readonly #counts = new RecentCounts(60_000);

  /** No line may hold what a player typed, since that may be a secret. */
  constructor(readonly write: (line: string) => void, clock: Clock) {
    this.#clock = clock;
  }

  /** Writes a line that a client caused. */
  writeFor(address: string | undefined, line: string): void {
    const source = address ?? "this terminal";
    const excess = this.#counts.add(source, this.#clock.now()) - LOG_LINES_PER_MINUTE;
    if (excess <= 0) this.write(`${source}: ${line}`);
    else if (excess === 1) this.write(`${source}: too many lines; this minute's rest are left out`);
  }
}
