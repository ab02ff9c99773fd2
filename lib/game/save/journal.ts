import { joinBytes } from "../../base/bytes.ts";
import { causeOf } from "../../base/errors.ts";
import type { Game } from "../game.ts";
import { blockOf, snapshotSlices } from "./blocks.ts";
import { copyToBackup, type Disk, type DiskFile, Draft } from "./disk.ts";

export interface Snapshots extends Pick<Game, "saveHeader" | "snapshot"> {
  /** Only the file's owner may read it. */
  readonly isSecret?: boolean;
}

export interface JournalOptions {
  log(line: string): void;
  /** A save is compacted when its blocks outweigh both its snapshot and this many bytes. */
  readonly slack?: number;
}

const SLACK = 512 * 1024;

/** A draft that holds the game as it is at this call, synced. */
export async function draftSnapshot(disk: Disk, path: string, game: Snapshots): Promise<Draft> {
  const slices = snapshotSlices(game.saveHeader, game.snapshot());
  const draft = await Draft.begin(disk, path, game.isSecret);
  try {
    for (const slice of slices) await draft.write(slice);
    await draft.file.sync();
    return draft;
  } catch (error) {
    await draft.abandon();
    throw error;
  }
}

/** An open save: it appends blocks, and replaces them with a snapshot when they have piled up. */
export class Journal {
  readonly #disk: Disk;
  readonly #path: string;
  readonly #game: Snapshots;
  readonly #options: JournalOptions;
  #file: DiskFile;
  #size: number;
  #compactAt: number;
  #isFolderSynced = true;
  #hasFailed = false;
  /** While a compaction runs: its end, and the blocks appended since its snapshot. */
  #compaction: { done: Promise<void>; missed: Uint8Array[] } | undefined;
  /** Appending and changing files take turns. */
  #lastTurn: Promise<unknown> = Promise.resolve();

  /** `snapshot` is published, and its folder synced. */
  constructor(snapshot: Draft, game: Snapshots, options: JournalOptions) {
    this.#disk = snapshot.disk;
    this.#path = snapshot.path;
    this.#game = game;
    this.#options = options;
    this.#file = snapshot.file;
    this.#size = snapshot.size;
    this.#compactAt = this.#limitAbove(snapshot.size);
  }

  /**
   * Makes lines durable, all or none. The game must not change until it returns, and must not go
   * on if it throws.
   */
  async append(lines: readonly string[]): Promise<void> {
    // A running compaction replaces an edited save too, but its snapshot lacks these lines.
    if (this.#compaction && this.#isTamperedWith()) await this.#compaction.done;
    await this.#inTurn(() =>
      this.#isTamperedWith() ? this.#rewrite() : this.#appendBlock(blockOf(lines))
    );
    if (this.#size < this.#compactAt || this.#compaction) return;
    const missed: Uint8Array[] = [];
    const done = this.#compact(missed).finally(() => this.#compaction = undefined);
    this.#compaction = { done, missed };
  }

  async close(): Promise<void> {
    await this.#compaction?.done;
    if (!this.#hasFailed && this.#isTamperedWith()) await this.#rewrite();
    this.#file.close();
  }

  /** Whether someone has edited, replaced or removed the save under us. */
  #isTamperedWith(): boolean {
    return !this.#file.isStill(this.#path, this.#size);
  }

  async #rewrite(): Promise<void> {
    await this.#changeTo(await draftSnapshot(this.#disk, this.#path, this.#game), []);
  }

  async #appendBlock(block: Uint8Array): Promise<void> {
    try {
      await this.#file.write(block);
      await this.#file.sync();
      if (!this.#isFolderSynced) await this.#syncFolder();
    } catch (error) {
      this.#hasFailed = true;
      // If this fails too, loading drops a partial block.
      await this.#file.truncate(this.#size).catch(() => {});
      throw error;
    }
    this.#size += block.length;
    this.#compaction?.missed.push(block);
  }

  async #compact(missed: readonly Uint8Array[]): Promise<void> {
    try {
      const draft = await draftSnapshot(this.#disk, this.#path, this.#game);
      await this.#inTurn(() => this.#changeTo(draft, missed));
    } catch (error) {
      this.#compactAt = this.#limitAbove(this.#size);
      this.#options.log(`Could not compact ${this.#path}: ${causeOf(error)}. The game goes on.`);
    }
  }

  async #changeTo(draft: Draft, missed: readonly Uint8Array[]): Promise<void> {
    const snapshotSize = draft.size;
    try {
      await draft.write(joinBytes(missed));
      if (!this.#hasFailed && this.#isTamperedWith()) await this.#keepEditedSave();
      await this.#publish(draft);
    } catch (error) {
      await draft.abandon();
      throw error;
    }
    this.#file = draft.file;
    this.#size = draft.size;
    this.#compactAt = this.#limitAbove(snapshotSize);
    // If this sync fails, the next append needs it: a power cut could bring the old file back.
    this.#isFolderSynced = false;
    await this.#syncFolder();
  }

  /** Closes the old save first, because not every drive can replace a file that is open. */
  async #publish(draft: Draft): Promise<void> {
    const wasIntact = !this.#isTamperedWith();
    this.#file.close();
    try {
      await draft.publish();
    } catch (error) {
      if (wasIntact) this.#file = this.#disk.reopen(this.#path);
      throw error;
    }
  }

  async #keepEditedSave(): Promise<void> {
    const backup = this.#disk.exists(this.#path) &&
      await copyToBackup(this.#disk, this.#path, this.#game.isSecret);
    const fate = backup
      ? `changed while the server ran: that version is now ${backup}`
      : "removed while the server ran";
    this.#options.log(
      `${this.#path} was ${fate}. It has been written again from the running game.`,
    );
  }

  async #syncFolder(): Promise<void> {
    await this.#disk.syncFolder();
    this.#isFolderSynced = true;
  }

  #limitAbove(size: number): number {
    return size + Math.max(size, this.#options.slack ?? SLACK);
  }

  #inTurn(work: () => Promise<void>): Promise<void> {
    const turn = this.#lastTurn.then(work);
    this.#lastTurn = turn.catch(() => {});
    return turn;
  }
}
