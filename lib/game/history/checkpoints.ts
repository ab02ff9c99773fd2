// A checkpoint is a save. Its file's name says all else about it, so one rename makes it whole.
import { eachLine } from "../../base/decode.ts";
import { InputError } from "../../base/errors.ts";
import { fileNamePart } from "../../base/file_name.ts";
import { fold, withStraightQuotes } from "../names.ts";
import { END } from "../save/blocks.ts";
import { Draft, draftName } from "../save/disk.ts";
import type { Folder } from "./folder.ts";
import { inSlices, type Timekeeper } from "./pacer.ts";
import { needlessStarts, thinned } from "./thinning.ts";

/**
 * Why a checkpoint was made: by name, as a new game began, at any other start-up, after an hour,
 * after much play, or before a command such as `rewind`. An `unnamed` one has lost its name.
 */
export type Reason = typeof REASONS[number];
const REASONS = ["named", "new", "start", "hour", "busy", "before", "unnamed"] as const;

/** The whole game at one moment. */
export interface Checkpoint {
  /** Counts up from 1. */
  readonly number: number;
  /** In seconds since 1970. */
  readonly time: number;
  readonly reason: Reason;
  /** As Builder gave it, or else `auto-NUMBER`. */
  readonly name: string;
}

const FILE_NAME = /^checkpoint-(\d+)\.(\d+)\.([a-z]+)(?:\.([^.]+))?\.txt$/;
const CHANGES_NAME = /^changes-(\d+)\.txt$/;

/** The checkpoints in a history's folder. */
export class Checkpoints {
  readonly #folder: Folder;
  /** With the name of each one's file. */
  readonly #files = new Map<Checkpoint, string>();

  constructor(folder: Folder) {
    this.#folder = folder;
    for (const { name } of folder.list()) {
      const checkpoint = parse(name);
      if (checkpoint) this.#files.set(checkpoint, name);
    }
  }

  /** Oldest first. */
  get all(): Checkpoint[] {
    return [...this.#files.keys()].sort((a, b) => a.number - b.number);
  }

  named(name: string): Checkpoint | undefined {
    return this.all.findLast((checkpoint) => keyOf(checkpoint.name) === keyOf(name));
  }

  /** How many bytes the named ones take. */
  get namedSize(): number {
    const sizes = this.#sizes();
    return this.all.filter(({ reason }) => reason === "named")
      .reduce((sum, checkpoint) => sum + (sizes.get(checkpoint) ?? 0), 0);
  }

  /** Makes a checkpoint durable, and returns its size. */
  async write(
    checkpoint: Checkpoint,
    slices: Iterable<Uint8Array>,
    clock: Timekeeper,
  ): Promise<number> {
    const { disk } = this.#folder;
    const draft = await Draft.begin(disk, this.#folder.pathOf(fileName(checkpoint)));
    try {
      await inSlices(clock, slices, (slice) => draft.write(slice));
      await draft.publish();
      draft.file.close();
      await disk.syncFolder();
    } catch (error) {
      await draft.abandon();
      // If this fails too, the file is whole, and the next start lists it.
      await disk.remove(draft.path).catch(() => {});
      throw error;
    }
    this.#files.set(checkpoint, fileName(checkpoint));
    return draft.size;
  }

  /** The lines that build a checkpoint's game. The file is read at once, so it may then be thinned. */
  linesOf(checkpoint: Checkpoint, header: string): Iterable<string> {
    const bytes = this.#folder.disk.read(this.#pathOf(checkpoint));
    if (!bytes) throw new InputError(`the file of ${checkpoint.name} is missing`);
    return snapshotIn(bytes, header, checkpoint.name);
  }

  /** Makes a named checkpoint an automatic one, which is thinned in its turn. */
  async unname(checkpoint: Checkpoint): Promise<void> {
    const folder = this.#folder;
    const unnamed = automatic(checkpoint.number, checkpoint.time, "unnamed");
    await folder.disk.rename(this.#pathOf(checkpoint), folder.pathOf(fileName(unnamed)));
    this.#files.delete(checkpoint);
    this.#files.set(unnamed, fileName(unnamed));
    await folder.disk.syncFolder();
  }

  /** Removes old automatic checkpoints, and what a crash left. None may be being written. */
  async thin(
    budget: number,
    bases: readonly ReadonlySet<number>[],
    wakesOften = false,
  ): Promise<void> {
    const folder = this.#folder;
    const sizes = this.#sizes();
    const needless = new Set(wakesOften ? needlessStarts(this.all, bases) : []);
    const rest = this.all.filter((one) => !needless.has(one));
    const old = thinned(rest, (one) => sizes.get(one) ?? 0, budget, bases);
    for (const checkpoint of [...needless, ...old]) {
      await folder.disk.remove(this.#pathOf(checkpoint));
      this.#files.delete(checkpoint);
    }
    const needed = new Set(this.all.map(({ number }) => changesName(number)));
    for (const { name } of folder.list()) {
      const isLeftOver = name.endsWith(draftName("")) ||
        (CHANGES_NAME.test(name) && !needed.has(name));
      if (isLeftOver) await folder.disk.remove(folder.pathOf(name));
    }
  }

  /** The size of each, with its changes. */
  #sizes(): Map<Checkpoint, number> {
    const sizes = new Map(this.#folder.list().map(({ name, size }) => [name, size]));
    return new Map([...this.#files].map(([checkpoint, name]) => [
      checkpoint,
      (sizes.get(name) ?? 0) + (sizes.get(changesName(checkpoint.number)) ?? 0),
    ]));
  }

  #pathOf(checkpoint: Checkpoint): string {
    return this.#folder.pathOf(this.#files.get(checkpoint) ?? fileName(checkpoint));
  }
}

export function automatic(number: number, time: number, reason: Reason): Checkpoint {
  return { number, time, reason, name: `auto-${number}` };
}

/** The file that holds the save lines since a checkpoint. */
export function changesName(number: number): string {
  return `changes-${number}.txt`;
}

/** Spaces and hyphens are alike, so that `lesson 1` finds `lesson-1`. */
function keyOf(name: string): string {
  return withStraightQuotes(fold(name)).replaceAll(" ", "-");
}

function fileName({ number, time, reason, name }: Checkpoint): string {
  const given = reason === "named" ? `.${fileNamePart(name)}` : "";
  return `checkpoint-${number}.${time}.${reason}${given}.txt`;
}

function parse(file: string): Checkpoint | undefined {
  const [, number, time, word, name] = FILE_NAME.exec(file) ?? [];
  const reason = REASONS.find((known) => known === word);
  if (!reason) return undefined;
  const checkpoint = automatic(Number(number), Number(time), reason);
  try {
    return name === undefined ? checkpoint : { ...checkpoint, name: decodeURIComponent(name) };
  } catch {
    return checkpoint;
  }
}

function* snapshotIn(bytes: Uint8Array, header: string, name: string): Iterable<string> {
  let isFirst = true;
  for (const line of eachLine(bytes)) {
    if (isFirst && line !== header) throw new InputError(`${name} is not of this game`);
    if (line === END) return;
    if (!isFirst && line !== "" && line[0] !== "#") yield line;
    isFirst = false;
  }
  throw new InputError(`the file of ${name} is cut short`);
}
