// A game's past: checkpoints, the save lines since each, and the entries that point into those.
import { causeOf, InputError } from "../../base/errors.ts";
import type { Built, Step } from "../game.ts";
import { snapshotSlices } from "../save/blocks.ts";
import type { Snapshots } from "../save/journal.ts";
import { Changes, changesSince } from "./changes.ts";
import { automatic, type Checkpoint, Checkpoints, type Reason } from "./checkpoints.ts";
import { EntryLog, type HistoryEntry } from "./entries.ts";
import type { Folder } from "./folder.ts";
import type { Timekeeper } from "./pacer.ts";

const HOUR = 3_600_000;
/** A checkpoint is made when the changes since the last outweigh both it and this many bytes. */
const SLACK = 8_000_000;
/** After a failure, no automatic checkpoint is tried for this many milliseconds. */
const RETRY_GAP = 60_000;
const MOST_NAMED = 100;

export interface HistoryOptions {
  readonly folder: Folder;
  readonly game: Snapshots;
  readonly clock: Timekeeper;
  /** The bytes that automatic checkpoints may take. Named ones get as many, and entries a tenth. */
  readonly budget: number;
  /** The game starts up whenever someone comes, so most of those checkpoints are not kept. */
  readonly wakesOften?: boolean;
  log(line: string): void;
}

/** A moment that the game can go back to: a checkpoint, and some of the lines since. */
export interface Moment {
  readonly checkpoint: Checkpoint;
  readonly lines: number;
}

/** Hears of every step, in order. Checkpoints are written in slices while the game goes on. */
export class History {
  readonly #options: HistoryOptions;
  readonly #checkpoints: Checkpoints;
  readonly #entries: EntryLog;
  #lastId: number;
  #lastNumber: number;
  #unwritten: HistoryEntry[] = [];
  #isUrgent = false;
  /** The changes since the newest durable checkpoint, which new entries point into. */
  #changes: Changes | undefined;
  /** The checkpoint that is being written, and the changes since its moment. */
  #writing: { readonly changes: Changes; readonly done: Promise<unknown> } | undefined;
  #hasChanged = false;
  #sizeLimit = SLACK;
  #dueAt = 0;
  #retryAt = 0;
  /** Writes to the two logs take turns. After one fails, so do all the rest. */
  #lastTurn: Promise<void> = Promise.resolve();
  /** `commit` has handed out the last turn. */
  #isAwaited = true;
  #hasUnsynced = false;
  #thinning: Promise<unknown> = Promise.resolve();

  constructor(options: HistoryOptions) {
    this.#options = options;
    this.#checkpoints = new Checkpoints(options.folder);
    this.#entries = new EntryLog(options.folder, options.budget / 10);
    const last = this.#entries.lastLoaded;
    this.#lastId = last?.id ?? 0;
    this.#lastNumber = Math.max(last?.base ?? 0, this.checkpoints.at(-1)?.number ?? 0);
  }

  /** Oldest first. */
  get checkpoints(): readonly Checkpoint[] {
    return this.#checkpoints.all;
  }

  /** The newest entry's id, or 0. */
  get lastId(): number {
    return this.#lastId;
  }

  /** Whether what happens now could be taken back. It cannot if no checkpoint could be written. */
  get isRecording(): boolean {
    return this.#changes !== undefined;
  }

  /** Makes the start-up checkpoint. `save` is a fresh snapshot, if one is at hand. */
  begin(save?: Uint8Array, isNewGame = false): Promise<void> {
    return this.#writeAutomatic(isNewGame ? "new" : "start", save ? [save] : this.#slices());
  }

  /** Call it for each step, before the next one runs. */
  record({ save, built, checkpoint }: Pick<Step, "save" | "built" | "checkpoint">): void {
    if (save.length === 0 && !built) return;
    // If one is being written already, the entry alone leads back to this moment.
    if (checkpoint && !this.#writing) this.#writeAutomatic("before", this.#slices(checkpoint));
    const from = this.#changes?.count ?? 0;
    this.#changes?.add(save);
    if (this.#writing?.changes !== this.#changes) this.#writing?.changes.add(save);
    this.#hasChanged = true;
    this.#isUrgent ||= checkpoint !== undefined;
    if (built) this.#addEntry(built, from);
  }

  /**
   * Writes the entries so far, which a crash then cannot lose. A failure is fatal. Call it before
   * the save is written, so that a full disk leaves nothing there that was not answered. It gives
   * nothing if there is nothing to wait for.
   */
  commit(): Promise<void> | undefined {
    if (this.#unwritten.length > 0 || this.#changes?.isBufferFull) this.#flush(false);
    // If a step discards work, the way back must outlast a power cut before the save loses it.
    if (this.#isUrgent) this.#flush(true);
    if (this.#isAwaited) return undefined;
    [this.#isAwaited, this.#isUrgent] = [true, false];
    return this.#lastTurn;
  }

  /** Syncs the entries, and makes a checkpoint if one is due. The host calls it now and then. */
  tick(): void {
    if (this.#hasUnsynced) this.#flush(true);
    const now = this.#options.clock.now();
    if (this.#writing || now < this.#retryAt) return;
    if (!this.#changes) this.#writeAutomatic("start", this.#slices());
    else if (this.#changes.size > this.#sizeLimit) this.#writeAutomatic("busy", this.#slices());
    else if (this.#hasChanged && now >= this.#dueAt) this.#writeAutomatic("hour", this.#slices());
  }

  /** Makes a named checkpoint. It rejects with an `InputError` if the name cannot be had. */
  async checkpoint(name: string): Promise<Checkpoint> {
    while (this.#writing) await this.#writing.done;
    const taken = this.named(name);
    if (taken) throw new InputError(`there is one called ${taken.name} already`);
    const count = this.checkpoints.filter(({ reason }) => reason === "named").length;
    const { budget } = this.#options;
    if (count >= MOST_NAMED || this.#checkpoints.namedSize >= budget) {
      throw new InputError(`the limit is ${MOST_NAMED} named ones, in ${budget / 1e6} MB`);
    }
    const checkpoint = { ...this.#next("named"), name };
    await this.#write(checkpoint, this.#slices());
    return checkpoint;
  }

  /** Takes away a checkpoint's name, so that it is thinned like an automatic one. */
  unname(checkpoint: Checkpoint): Promise<void> {
    return this.#checkpoints.unname(checkpoint);
  }

  named(name: string): Checkpoint | undefined {
    return this.#checkpoints.named(name);
  }

  /** The newest `count` entries that are wanted and have an id below `before`, oldest first. */
  async entries(
    isWanted: (entry: HistoryEntry) => boolean,
    before: number,
    count: number,
  ): Promise<HistoryEntry[]> {
    await this.#flush(false);
    return await this.#entries.find(this.#options.clock, isWanted, before, count);
  }

  /** The moment just before or after an entry, unless its checkpoint has been thinned away. */
  momentOf(entry: HistoryEntry, side: "before" | "after"): Moment | undefined {
    const checkpoint = this.checkpoints.find(({ number }) => number === entry.base);
    return checkpoint && { checkpoint, lines: side === "before" ? entry.from : entry.to };
  }

  /** The lines that build the game as it was. Reading them throws an `InputError` at any damage. */
  linesAt({ checkpoint, lines }: Moment): Iterable<string> {
    const { folder, game } = this.#options;
    const snapshot = this.#checkpoints.linesOf(checkpoint, game.saveHeader);
    const changes = changesSince(folder, checkpoint.number, lines);
    return (function* () {
      yield* snapshot;
      yield* changes;
    })();
  }

  async close(): Promise<void> {
    while (this.#writing) await this.#writing.done;
    // The save is whole, and the next start passes over any damage here.
    await this.#flush(true).catch(() => {});
    await this.#thinning;
    await this.#changes?.close();
    this.#entries.close();
  }

  #addEntry({ player, areas, command }: Built, from: number): void {
    const time = this.#options.clock.unixTime();
    const [base, to] = [this.#changes?.checkpoint ?? 0, this.#changes?.count ?? 0];
    this.#unwritten.push({ id: ++this.#lastId, time, player, areas, command, base, from, to });
  }

  /** Syncing for each entry would slow building by a third, so it is done only now and then. */
  #flush(syncs: boolean): Promise<void> {
    const [entries, changes, { clock }] = [this.#unwritten, this.#changes, this.#options];
    const needsSync = this.#hasUnsynced || entries.length > 0;
    this.#unwritten = [];
    this.#hasUnsynced = needsSync && !syncs;
    this.#isAwaited = false;
    const turn = this.#lastTurn = this.#lastTurn.then(async () => {
      await changes?.write(entries.length > 0);
      if (entries.length > 0) await this.#entries.append(entries);
      if (this.#entries.needsThinning) {
        this.#thin(async () => this.#entries.needsThinning && await this.#entries.thin(clock));
      }
      if (!syncs || !needsSync) return;
      await changes?.sync();
      await this.#entries.sync();
    });
    // The next commit reports it, if nobody else is waiting.
    turn.catch(() => {});
    return turn;
  }

  #slices(lines = this.#options.game.snapshot()): Iterable<Uint8Array> {
    return snapshotSlices(this.#options.game.saveHeader, lines);
  }

  #next(reason: Reason): Checkpoint {
    return automatic(++this.#lastNumber, this.#options.clock.unixTime(), reason);
  }

  #writeAutomatic(reason: Reason, slices: Iterable<Uint8Array>): Promise<void> {
    const { clock, folder, log } = this.#options;
    return this.#write(this.#next(reason), slices).catch((error) => {
      this.#retryAt = clock.now() + RETRY_GAP;
      log(`Could not make a checkpoint in ${folder.path}: ${causeOf(error)}. The game goes on.`);
    });
  }

  /** `slices` hold the game as it is before the next step that is recorded. */
  #write(checkpoint: Checkpoint, slices: Iterable<Uint8Array>): Promise<void> {
    const changes = new Changes(this.#options.folder, checkpoint.number);
    const written = this.#changeTo(checkpoint, slices, changes)
      .finally(() => this.#writing = undefined);
    this.#writing = { changes, done: written.catch(() => {}) };
    return written;
  }

  async #changeTo(
    checkpoint: Checkpoint,
    slices: Iterable<Uint8Array>,
    changes: Changes,
  ): Promise<void> {
    const { clock, budget, wakesOften } = this.#options;
    try {
      await changes.open();
      this.#sizeLimit = Math.max(SLACK, await this.#checkpoints.write(checkpoint, slices, clock));
    } catch (error) {
      await changes.close();
      throw error;
    }
    const [old, flushed] = [this.#changes, this.#flush(true)];
    this.#changes = changes;
    this.#hasChanged = changes.count > 0;
    this.#dueAt = clock.now() + HOUR;
    // The next commit reports a failure.
    await flushed.catch(() => {});
    await old?.close();
    await this.#thin(async () =>
      this.#checkpoints.thin(budget, await this.#entries.thin(clock), wakesOften)
    );
  }

  /** Thinning goes on beside the game, one job at a time. */
  #thin(job: () => Promise<unknown>): Promise<unknown> {
    const { folder, log } = this.#options;
    return this.#thinning = this.#thinning.then(job).catch((error) =>
      log(`Could not remove old history from ${folder.path}: ${causeOf(error)}.`)
    );
  }
}
