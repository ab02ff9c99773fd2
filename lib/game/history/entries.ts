// Who built what and when. The list is kept on disk only, so it costs no memory as it grows.
import type { ListedFile } from "../save/disk.ts";
import { type Folder, LogFile } from "./folder.ts";
import { inSlices, type Timekeeper } from "./pacer.ts";

/** One command that changed how the game is built. */
export interface HistoryEntry {
  /** Counts up from 1. */
  readonly id: number;
  /** In seconds since 1970. */
  readonly time: number;
  /** Who typed it, as their name is spelt. */
  readonly player: string;
  /** The areas that it changed. */
  readonly areas: readonly string[];
  readonly command: string;
  /** The number of the checkpoint that it follows, or 0 if there was none. */
  readonly base: number;
  /** How many lines of that checkpoint's changes came before it, and how many by its end. */
  readonly from: number;
  readonly to: number;
}

const FILE_SIZE = 1_000_000;
const FILE_NAME = /^entries-(\d+)\.txt$/;

/** The entries, in files that are each named for their first. */
export class EntryLog {
  readonly #folder: Folder;
  readonly #mostFiles: number;
  /** The first id of each file, oldest first. */
  readonly #firstIds: number[];
  #file: LogFile | undefined;
  /** The file that an earlier run was writing. */
  #unfinished: ListedFile | undefined;
  /** The newest entry when the server started. */
  readonly lastLoaded: HistoryEntry | undefined;

  /** The oldest entries are dropped when there are more than about `budget` bytes. */
  constructor(folder: Folder, budget: number) {
    this.#folder = folder;
    this.#mostFiles = Math.max(2, budget / FILE_SIZE);
    const files = folder.list().filter(({ name }) => FILE_NAME.test(name));
    this.#firstIds = files.map(({ name }) => Number(FILE_NAME.exec(name)?.[1]))
      .sort((a, b) => a - b);
    this.#unfinished = files.find(({ name }) => name === fileName(this.#firstIds.at(-1) ?? 0));
    this.lastLoaded = this.#newestFirst(Infinity).find((entry) => entry !== undefined);
  }

  /** One call of this or of `sync` must end before the next begins. */
  async append(entries: readonly HistoryEntry[]): Promise<void> {
    const file = await this.#fileFor(entries[0].id);
    await file.append(entries.map((entry) => JSON.stringify(entry)));
  }

  async sync(): Promise<void> {
    await this.#file?.sync();
  }

  /** The newest `count` entries that are wanted and have an id below `before`, oldest first. */
  async find(
    clock: Timekeeper,
    isWanted: (entry: HistoryEntry) => boolean,
    before: number,
    count: number,
  ): Promise<HistoryEntry[]> {
    const found: HistoryEntry[] = [];
    const entries = this.#newestFirst(before);
    await inSlices(clock, entries, (entry) => {
      if (entry && entry.id < before && isWanted(entry)) found.push(entry);
      if (found.length === count) entries.return();
    });
    return found.reverse();
  }

  close(): void {
    this.#file?.close();
  }

  /** Gives nothing for a line that a crash has damaged. */
  *#newestFirst(before: number): Generator<HistoryEntry | undefined, void> {
    for (const firstId of this.#firstIds.filter((id) => id < before).reverse()) {
      for (const line of [...this.#folder.linesOf(fileName(firstId))].reverse()) yield parse(line);
    }
  }

  async #fileFor(id: number): Promise<LogFile> {
    const folder = this.#folder;
    if (this.#unfinished) this.#file = await LogFile.reopen(folder, this.#unfinished);
    this.#unfinished = undefined;
    const path = folder.pathOf(fileName(this.#firstIds.at(-1) ?? 0));
    if (this.#file && this.#file.size < FILE_SIZE && this.#file.isStill(path)) return this.#file;
    await this.sync();
    this.#file?.close();
    this.#file = await LogFile.create(folder, fileName(id), "history");
    this.#firstIds.push(id);
    for (const old of this.#firstIds.splice(0, this.#firstIds.length - this.#mostFiles)) {
      await folder.disk.remove(folder.pathOf(fileName(old)));
    }
    await folder.disk.syncFolder();
    return this.#file;
  }
}

function fileName(firstId: number): string {
  return `entries-${firstId}.txt`;
}

function parse(line: string): HistoryEntry | undefined {
  try {
    const { id, time, player, areas, command, base, from, to } = JSON.parse(line);
    const isWhole = [id, time, base, from, to].every(Number.isSafeInteger) &&
      Array.isArray(areas) && [player, command, ...areas].every((text) => typeof text === "string");
    return isWhole ? { id, time, player, areas, command, base, from, to } : undefined;
  } catch {
    return undefined;
  }
}
