import { InputError } from "../../base/errors.ts";
import { changesName } from "./checkpoints.ts";
import { type Folder, LogFile } from "./folder.ts";

/**
 * Lines of play wait in memory up to this many characters: only an entry needs them on disk. More
 * would outlive garbage collections, and need another thread to write them.
 */
const BUFFER = 8192;

/** The save lines since one checkpoint. With it, they give the game as it was at any entry. */
export class Changes {
  readonly #folder: Folder;
  #file: LogFile | undefined;
  #unwritten: string[] = [];
  #unwrittenSize = 0;
  /** How much of the file the entries need. */
  #neededSize = 0;
  #count = 0;
  #size = 0;

  constructor(folder: Folder, readonly checkpoint: number) {
    this.#folder = folder;
  }

  /** How many lines have been added. */
  get count(): number {
    return this.#count;
  }

  /** How many characters they have. */
  get size(): number {
    return this.#size;
  }

  get isBufferFull(): boolean {
    return this.#unwrittenSize >= BUFFER;
  }

  add(lines: readonly string[]): void {
    for (const line of lines) {
      this.#unwritten.push(line);
      this.#unwrittenSize += line.length + 1;
      this.#size += line.length + 1;
    }
    this.#count += lines.length;
  }

  /** Starts the file. The caller has to sync the folder. */
  async open(): Promise<void> {
    this.#file = await LogFile.create(this.#folder, changesName(this.checkpoint), "changes");
  }

  /** Writes what waits. `isNeeded` if an entry points into it. Calls must not overlap. */
  async write(isNeeded: boolean): Promise<void> {
    const [file, lines] = [this.#file, this.#unwritten];
    if (!file) return;
    [this.#unwritten, this.#unwrittenSize] = [[], 0];
    await file.append(lines);
    if (isNeeded) this.#neededSize = file.size;
  }

  async sync(): Promise<void> {
    await this.#file?.sync();
  }

  /** Drops the play that followed the last entry, since nothing can be rewound to it. */
  async close(): Promise<void> {
    const file = this.#file;
    this.#file = undefined;
    // If this fails, the file is only longer than it need be.
    await file?.truncate(this.#neededSize).catch(() => {});
    file?.close();
  }
}

/** The first `count` lines since a checkpoint. The file is read at once. */
export function changesSince(folder: Folder, checkpoint: number, count: number): Iterable<string> {
  const lines = count === 0 ? [] : folder.linesOf(changesName(checkpoint));
  return (function* () {
    let left = count;
    for (const line of lines) {
      if (line.includes("\0")) break;
      yield line;
      if (--left === 0) break;
    }
    if (left > 0) throw new InputError(`${changesName(checkpoint)} is cut short or missing`);
  })();
}
