import { counted } from "../../base/words.ts";
import { within } from "./clock.ts";

/** Characters that may wait for stderr's reader. */
const UNWRITTEN_LIMIT = 1_000_000;
const FLUSH_PATIENCE = 500;

/** Timed lines on stderr. A reader that has stopped, or a paused terminal, never holds up the game. */
export class TimedLog {
  #unwritten = "";
  #dropped = 0;
  #writing: Promise<void> | undefined;

  readonly write = (line: string): void => {
    if (this.#unwritten.length < UNWRITTEN_LIMIT) this.#unwritten += timed(line);
    else this.#dropped++;
    this.#writing ??= this.#writeAll();
  };

  /** Waits a little for what is unwritten. */
  async flush(): Promise<void> {
    await within(FLUSH_PATIENCE, Promise.resolve(this.#writing));
  }

  async #writeAll(): Promise<void> {
    while (this.#unwritten !== "") {
      const loss = `${counted(this.#dropped, "line")} of this log went unread, and were dropped.`;
      let bytes = new TextEncoder().encode(this.#unwritten + (this.#dropped ? timed(loss) : ""));
      [this.#unwritten, this.#dropped] = ["", 0];
      // If stderr has gone, there is nowhere left to report it.
      while (bytes.length > 0) {
        bytes = bytes.subarray(await Deno.stderr.write(bytes).catch(() => Infinity));
      }
    }
    this.#writing = undefined;
  }
}

function timed(line: string): string {
  return `${new Date().toISOString().replace(/\.\d+/, "")} ${line}\n`;
}
