const QUIET_START_MS = 1000;
const REDRAW_MS = 200;
const BAR_WIDTH = 30;

/** A bar on one line of a terminal. It appears only once a run has proved long. */
export class ProgressLine {
  readonly #write: (text: string) => void;
  readonly #now: () => number;
  readonly #start: number;
  #nextDraw = QUIET_START_MS;
  #width = 0;

  constructor(write: (text: string) => void, now: () => number = () => performance.now()) {
    this.#write = write;
    this.#now = now;
    this.#start = now();
  }

  /** `done` is above 0 and at most 1. */
  update(done: number): void {
    const elapsed = this.#now() - this.#start;
    if (elapsed < this.#nextDraw) return;
    this.#nextDraw = elapsed + REDRAW_MS;
    const bar = "#".repeat(Math.floor(done * BAR_WIDTH)).padEnd(BAR_WIDTH, ".");
    const left = duration(elapsed / done * (1 - done));
    const line = `Simulating [${bar}] ${Math.floor(done * 100)}%, about ${left} left`;
    this.#write(`\r${line.padEnd(this.#width)}`);
    this.#width = line.length;
  }

  /** Overwrites with spaces, which works in terminals that know no escape codes too. */
  erase(): void {
    if (this.#width > 0) this.#write(`\r${" ".repeat(this.#width)}\r`);
  }
}

function duration(milliseconds: number): string {
  const seconds = Math.ceil(milliseconds / 1000);
  if (seconds < 120) return `${seconds} s`;
  return seconds < 7200 ? `${Math.round(seconds / 60)} min` : `${Math.round(seconds / 3600)} h`;
}
