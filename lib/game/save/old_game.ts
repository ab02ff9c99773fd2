// An old save and the old files of its history, upgraded together.
import { eachLine } from "../../base/decode.ts";
import type { OldFile, OldLine, Rewriter, Upgrade, Upgrader } from "../upgrading.ts";
import type { Disk } from "./disk.ts";
import { asOldSave, commandsIn, slicesOf, upgradedSave, withoutTornBlock } from "./old_text.ts";

const CHECKPOINT = /^checkpoint-(\d+)\..*\.txt$/;
const COPY = /^world-\d+\.txt$/;
const ENTRIES = /^entries-\d+\.txt$/;

/** A history's folder, which need not exist. */
export interface Shelf {
  readonly disk: Pick<Disk, "read" | "list">;
  readonly path: string;
}

/** A file's name in the history, and its new contents. */
export type Replacement = readonly [name: string, slices: Iterable<Uint8Array>];

interface Shelved extends OldFile {
  readonly name: string;
  /** A checkpoint's number. */
  readonly number: number;
}

/** Where an entry of the history points. */
interface Span {
  readonly base: number;
  readonly from: number;
  readonly to: number;
}

export class OldGame {
  readonly #header: string;
  readonly #shelf: Shelf | undefined;
  readonly #names: readonly string[];
  readonly #save: (OldFile & { readonly bytes: Uint8Array }) | undefined;
  readonly #shelved: readonly Shelved[];
  readonly #upgrade: Upgrade;

  /** `header` is today's. `save` is UTF-8 with whole blocks, and missing if it is not an old one. */
  constructor(header: string, upgrader: Upgrader, save: Uint8Array | undefined, shelf?: Shelf) {
    [this.#header, this.#shelf] = [header, shelf];
    this.#names = shelf?.disk.list(shelf.path).map(({ name }) => name).sort() ?? [];
    this.#save = save &&
      { kind: "game", bytes: save, lines: () => commandsIn(eachLine(save), true) };
    this.#shelved = this.#names
      .filter((name) => (CHECKPOINT.test(name) || COPY.test(name)) && this.#oldSave(name))
      .map((name) => this.#shelvedFile(name)).sort((a, b) => a.number - b.number);
    this.#upgrade = upgrader.begin({
      files: [...this.#shelved, ...this.#save ? [this.#save] : []],
      kept: (name) => {
        const bytes = this.#read(name);
        return bytes && eachLine(bytes);
      },
    });
  }

  /** There is no old file at all. */
  get isEmpty(): boolean {
    return !this.#save && this.#shelved.length === 0;
  }

  get notes(): readonly string[] {
    return this.#upgrade.notes();
  }

  /** For each line of the save, the lines that take its place. */
  save(): Iterable<readonly string[]> {
    const save = this.#save;
    return save ? upgradedSave(save.bytes, this.#header, this.#upgrade.rewriter(save)) : [];
  }

  /** The history's new files. Each must be read before the next is asked for. An empty one goes. */
  *history(): Iterable<Replacement> {
    const logs = this.#names.filter((name) => ENTRIES.test(name));
    const spans = logs.flatMap((name) => this.#wholeLines(name).flatMap((it) => spanIn(it) ?? []));
    const spansFrom = Map.groupBy(spans, ({ base }) => base);
    const counts = new Map<number, readonly number[]>();
    for (const file of this.#shelved) {
      const rewriter = this.#upgrade.rewriter(file);
      const bytes = this.#oldSave(file.name) ?? new Uint8Array();
      yield [file.name, slicesOf(upgradedSave(bytes, this.#header, rewriter))];
      const old = this.#changes(file);
      if (old.length === 0) continue;
      const { lines, newCounts } = upgradedChanges(old, spansFrom.get(file.number) ?? [], rewriter);
      counts.set(file.number, newCounts);
      yield [`changes-${file.number}.txt`, slicesOf([["# mug changes 1"], lines, [""]])];
    }
    for (const name of logs) {
      const lines = this.#wholeLines(name).map((line) => repointed(line, counts));
      yield [name, slicesOf([lines, [""]])];
    }
    for (const name of this.#upgrade.retired ?? []) {
      if (this.#names.includes(name)) yield [name, []];
    }
  }

  #shelvedFile(name: string): Shelved {
    const number = Number(CHECKPOINT.exec(name)?.[1] ?? 0);
    const lines = () => commandsIn(eachLine(this.#oldSave(name) ?? new Uint8Array()), true);
    const changes = () => this.#changes(file);
    const file: Shelved = {
      name,
      number,
      kind: COPY.test(name) ? "copy" : "checkpoint",
      *lines(): Iterable<OldLine> {
        yield* lines();
        for (const text of changes()) yield { text, block: 2 };
      },
    };
    return file;
  }

  #read(name: string): Uint8Array | undefined {
    const shelf = this.#shelf;
    return this.#names.includes(name) ? shelf?.disk.read(`${shelf.path}/${name}`) : undefined;
  }

  #oldSave(name: string): Uint8Array | undefined {
    const bytes = this.#read(name);
    const old = bytes && asOldSave(bytes, this.#header);
    return old && withoutTornBlock(old);
  }

  /** A log's lines, without the half of one that a crash may leave. */
  #wholeLines(name: string): string[] {
    return [...eachLine(this.#read(name) ?? new Uint8Array())].slice(0, -1);
  }

  /** The save lines since a checkpoint, as far as a rewind would read them. */
  #changes({ kind, number }: Shelved): string[] {
    const lines = kind === "copy" ? [] : this.#wholeLines(`changes-${number}.txt`);
    const damage = lines.findIndex((line) => line.includes("\0"));
    return lines.slice(0, damage < 0 ? undefined : damage)
      .filter((line) => line !== "" && line[0] !== "#");
  }
}

/** `newCounts` says, for each count of old lines, how many new ones give the same game. */
function upgradedChanges(old: readonly string[], spans: readonly Span[], rewriter: Rewriter) {
  const stops = new Set(spans.flatMap(({ from, to }) => [from, to]));
  const [lines, newCounts]: [string[], number[]] = [[], [0]];
  for (const text of old) {
    for (const line of rewriter.rewrite({ text, block: 2 })) lines.push(line);
    for (const line of stops.has(newCounts.length) ? rewriter.settle() : []) lines.push(line);
    newCounts.push(lines.length);
  }
  return { lines, newCounts };
}

/** Nothing for a line that a crash has damaged. */
function spanIn(line: string): Span | undefined {
  try {
    const entry = JSON.parse(line);
    return [entry.base, entry.from, entry.to].every(Number.isSafeInteger) ? entry : undefined;
  } catch {
    return undefined;
  }
}

function repointed(line: string, counts: ReadonlyMap<number, readonly number[]>): string {
  const entry = spanIn(line);
  const newCounts = entry && counts.get(entry.base);
  if (!newCounts) return line;
  // An entry that pointed past the end of a damaged file must still do so.
  const moved = (count: number) => newCounts[count] ?? newCounts[newCounts.length - 1] + count;
  return JSON.stringify({ ...entry, from: moved(entry.from), to: moved(entry.to) });
}
