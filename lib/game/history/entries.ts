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

const encoder = new TextEncoder();
const FILE_SIZE = 1_000_000;
const FILE_NAME = /^entries-(\d+)\.txt$/;

/** What one builder has in one file. */
interface Share {
  /** In bytes. */
  size: number;
  /** The checkpoints that their entries follow. */
  readonly bases: Set<number>;
}

/** The entries, in files that are each named for their first. */
export class EntryLog {
  readonly #folder: Folder;
  readonly #budget: number;
  /** By a full file's first id, and then by builder. A file is read when it is first needed. */
  readonly #shares = new Map<number, Map<string, Share>>();
  /** The first id of each file, oldest first. */
  readonly #firstIds: number[];
  #file: LogFile | undefined;
  /** The file that an earlier run was writing. */
  #unfinished: ListedFile | undefined;
  /** The newest entry when the server started. */
  readonly lastLoaded: HistoryEntry | undefined;

  /** The entries may take about `budget` bytes. */
  constructor(folder: Folder, budget: number) {
    this.#folder = folder;
    // This is for the full files, each of which is a little over its size.
    this.#budget = 1.02 * Math.max(FILE_SIZE, budget - FILE_SIZE);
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

  /** A file has been filled since the last thinning, and the budget may not hold it. */
  get needsThinning(): boolean {
    const full = this.#firstIds.length - 1;
    return full > this.#shares.size && full * FILE_SIZE > this.#budget;
  }

  /**
   * Drops the oldest entries of whoever has the most, until the rest fit the budget. Gives, for
   * each builder, the checkpoints that their remaining entries follow. Calls must not overlap.
   */
  async thin(clock: Timekeeper): Promise<ReadonlySet<number>[]> {
    const [full, open] = [this.#firstIds.slice(0, -1), this.#firstIds.slice(-1)];
    for (const id of full) {
      if (!this.#shares.has(id)) this.#shares.set(id, await this.#sharesIn(clock, id));
    }
    while (true) {
      const sizes = [...totalsOf(this.#shares.values())].sort(([, a], [, b]) => b.size - a.size);
      if (sizes.reduce((sum, [, { size }]) => sum + size, 0) <= this.#budget) break;
      const [[builder]] = sizes;
      await this.#drop(clock, builder, full.find((id) => this.#shares.get(id)?.has(builder)) ?? 0);
    }
    const latest = await Promise.all(open.map((id) => this.#sharesIn(clock, id)));
    return [...totalsOf([...this.#shares.values(), ...latest]).values()].map(({ bases }) => bases);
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

  async #sharesIn(clock: Timekeeper, firstId: number): Promise<Map<string, Share>> {
    const shares = new Map<string, Share>();
    await inSlices(clock, this.#folder.linesOf(fileName(firstId)), (line) => {
      const entry = parse(line);
      if (entry) addTo(shares, entry.player, encoder.encode(line).length + 1, [entry.base]);
    });
    return shares;
  }

  /** Takes one builder's entries out of a full file. */
  async #drop(clock: Timekeeper, builder: string, firstId: number): Promise<void> {
    const [folder, name, shares] = [this.#folder, fileName(firstId), this.#shares.get(firstId)];
    if (shares && shares.size > 1) {
      const kept: string[] = [];
      await inSlices(clock, folder.linesOf(name), (line) => {
        if ((parse(line)?.player ?? builder) !== builder) kept.push(line);
      });
      await LogFile.replace(folder, name, "history", kept);
      return void shares.delete(builder);
    }
    await folder.disk.remove(folder.pathOf(name));
    this.#shares.delete(firstId);
    this.#firstIds.splice(this.#firstIds.indexOf(firstId), 1);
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
    await folder.disk.syncFolder();
    return this.#file;
  }
}

function addTo(shares: Map<string, Share>, builder: string, size: number, bases: Iterable<number>) {
  const share = shares.get(builder) ?? { size: 0, bases: new Set() };
  shares.set(builder, share);
  share.size += size;
  for (const base of bases) share.bases.add(base);
}

function totalsOf(files: Iterable<ReadonlyMap<string, Share>>): Map<string, Share> {
  const totals = new Map<string, Share>();
  for (const shares of files) {
    for (const [builder, { size, bases }] of shares) addTo(totals, builder, size, bases);
  }
  return totals;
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
