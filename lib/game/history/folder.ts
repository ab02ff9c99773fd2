import { InputError } from "../../base/errors.ts";
import { eachLine } from "../../base/decode.ts";
import { type Disk, type DiskFile, type ListedFile, replaceFile } from "../save/disk.ts";

/** The version of the entries and changes files. A checkpoint is a save, and has a save's. */
const FORMAT = 1;
const encoder = new TextEncoder();

/** The one folder that holds a game's history. */
export class Folder {
  constructor(readonly disk: Disk, readonly path: string) {}

  pathOf(name: string): string {
    return `${this.path}/${name}`;
  }

  list(): ListedFile[] {
    return this.disk.list(this.path);
  }

  /** The lines of a file that `LogFile` wrote, which is read at once. None if it is missing. */
  linesOf(name: string): Iterable<string> {
    const path = this.pathOf(name);
    return linesIn(this.disk.read(path) ?? new Uint8Array(), path);
  }
}

function* linesIn(bytes: Uint8Array, path: string): Iterable<string> {
  // A crash may leave half a line at the end.
  for (const line of eachLine(bytes.subarray(0, bytes.lastIndexOf(10) + 1))) {
    const format = Number(/^# mug \w+ (\d+)/.exec(line)?.[1]);
    if (format > FORMAT) {
      throw new InputError(
        `${path}: format ${format} is newer than this mugServer reads (${FORMAT}).`,
      );
    }
    if (line !== "" && line[0] !== "#") yield line;
  }
}

/** A file of lines that only grows. */
export class LogFile {
  readonly #file: DiskFile;
  #size: number;

  private constructor(file: DiskFile, size: number) {
    this.#file = file;
    this.#size = size;
  }

  /** Starts a file. The caller has to sync the folder. */
  static async create(folder: Folder, name: string, kind: string): Promise<LogFile> {
    const log = new LogFile(await folder.disk.create(folder.pathOf(name), false), 0);
    return await log.#begin(`# mug ${kind} ${FORMAT}`);
  }

  /** Puts these lines in the place of a file that is no longer written, all at once. */
  static replace(folder: Folder, name: string, kind: string, lines: string[]): Promise<void> {
    const text = `${[`# mug ${kind} ${FORMAT}`, ...lines].join("\n")}\n`;
    return replaceFile(folder.disk, folder.pathOf(name), encoder.encode(text));
  }

  /** Goes on with a file, on a new line in case a crash cut the last one short. */
  static async reopen(folder: Folder, { name, size }: ListedFile): Promise<LogFile> {
    return await new LogFile(folder.disk.reopen(folder.pathOf(name)), size).#begin("");
  }

  get size(): number {
    return this.#size;
  }

  /** False if someone has removed, replaced or edited the file. */
  isStill(path: string): boolean {
    return this.#file.isStill(path, this.#size);
  }

  async append(lines: readonly string[]): Promise<void> {
    if (lines.length === 0) return;
    const bytes = encoder.encode(`${lines.join("\n")}\n`);
    await this.#file.write(bytes);
    this.#size += bytes.length;
  }

  sync(): Promise<void> {
    return this.#file.sync();
  }

  truncate(size: number): Promise<void> {
    return this.#file.truncate(size);
  }

  close(): void {
    this.#file.close();
  }

  async #begin(line: string): Promise<LogFile> {
    try {
      await this.append([line]);
      return this;
    } catch (error) {
      this.close();
      throw error;
    }
  }
}
