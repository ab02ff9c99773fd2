// The file behind a plain world's first `reset`: what Builder has changed since it was loaded.
import type { Amendment, AmendmentLog } from "../../world/areas/amendments.ts";
import { historyPathOf } from "../../server/host/history_folder.ts";

/** In bytes, which is about 300,000 commands. */
const LARGEST = 50_000_000;

/**
 * A line of JSON for each amendment. A log with a gap would have `reset` take building for play, so
 * the file is removed at the first failure, and only a new game makes one.
 */
export class AmendmentFile implements AmendmentLog {
  readonly #path: string | undefined;
  /** All of the log, for a game that is not saved. */
  #unwritten: string[] = [];
  #unwrittenSize = 0;
  #isLost = false;

  constructor(save: string | undefined) {
    this.#path = save && `${historyPathOf(save)}/world-amendments.txt`;
  }

  /** Starts the log of a new game. */
  begin(mode: number | undefined): void {
    this.#attempt((path) => Deno.writeTextFileSync(path, "", { mode }));
  }

  add(amendments: readonly Amendment[]): void {
    if (this.#isLost) return;
    // One write serves a run of commands, and comes before any of them is saved or answered.
    if (this.#unwritten.length === 0) queueMicrotask(() => this.#write());
    // The break comes first, to end a line that a crash cut short.
    const text = amendments.map((amendment) => `\n${JSON.stringify(amendment)}`).join("");
    this.#unwritten.push(text);
    this.#unwrittenSize += text.length;
    if (this.#unwrittenSize > LARGEST) this.#lose();
  }

  read(): Amendment[] | undefined {
    let written = "";
    this.#attempt((path) => written = Deno.readTextFileSync(path));
    if (this.#isLost) return undefined;
    return (written + this.#unwritten.join("")).split("\n").flatMap(parse);
  }

  #write(): void {
    this.#attempt((path) => {
      if (Deno.statSync(path).size + this.#unwrittenSize > LARGEST) return this.#lose();
      Deno.writeTextFileSync(path, this.#unwritten.join(""), { append: true, create: false });
      [this.#unwritten, this.#unwrittenSize] = [[], 0];
    });
  }

  #attempt(work: (path: string) => void): void {
    try {
      if (this.#path && !this.#isLost) work(this.#path);
    } catch {
      this.#lose();
    }
  }

  #lose(): void {
    [this.#isLost, this.#unwritten] = [true, []];
    try {
      if (this.#path) Deno.removeSync(this.#path);
    } catch {
      // It is gone already, or the history reports that its folder cannot be used.
    }
  }
}

function parse(line: string): Amendment[] {
  try {
    const [subject, member, before, after, isReturn] = JSON.parse(line);
    const isWhole = [subject, member, before, after].every((text) => typeof text === "string");
    return isWhole ? [[subject, member, before, after, isReturn === true]] : [];
  } catch {
    return [];
  }
}
