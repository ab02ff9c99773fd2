import { dirname } from "node:path";
import type { Disk, DiskFile, ListedFile } from "../../game/save/disk.ts";
import { REAL_CLOCK } from "./clock.ts";
import { isTaken, readBytes } from "./files.ts";
import { note } from "./stdio.ts";

/** Up to this size a write only copies to the page cache, which is quicker than changing thread. */
const QUICK_WRITE = 16_384;
/** One for a compaction, and one for the keys file. */
const SPARE_FILES = 2;
const IS_WINDOWS = Deno.build.os === "windows";
/** The pauses between tries at a file that another program holds, in milliseconds. */
const PAUSES = [10, 20, 40, 80, 150, 300, 600, 1200, 2400];

/** On Windows a virus scanner or an indexer opens each new file, and it cannot move meanwhile. */
async function patiently(attempt: () => Promise<void>): Promise<void> {
  for (const pause of PAUSES) {
    try {
      return await attempt();
    } catch (error) {
      if (error instanceof Deno.errors.NotFound) throw error;
      await REAL_CLOCK.sleep(pause);
    }
  }
  await attempt();
}

/** Gives a new file or folder the bits of its mode that the umask took away. */
export function restoreMode(path: string, mode: number | undefined): void {
  try {
    if (mode !== undefined && !IS_WINDOWS) Deno.chmodSync(path, mode);
  } catch {
    // Some drives have no modes. The file is then no more open than was asked.
  }
}

/**
 * Some drives have no sync: shared folders of virtual machines, and on macOS network shares,
 * because Deno syncs there with `F_FULLFSYNC`.
 */
function rethrowIfSupported(error: unknown): void {
  const unsupported = /^(?:Invalid argument|Operation not supported|Inappropriate ioctl)/;
  if (!(error instanceof Error && unsupported.test(error.message))) throw error;
}

/** The real folder of a save. */
export class SaveFolder implements Disk {
  readonly #path: string;
  readonly #mode: number | undefined;
  /** Windows cannot open a folder, and has no need to sync one. */
  readonly #handle: Deno.FsFile | undefined;
  /** Descriptors held in reserve, so that a flood of connections cannot stop us saving. */
  readonly #spares: Deno.FsFile[] = [];
  readonly #log: (line: string) => void;
  readonly #warnings = new Set<string>();

  /** New files get `mode`, if it is given, so that a private save stays private. */
  constructor(save: string, mode: number | undefined, log: (line: string) => void = note) {
    this.#path = dirname(save);
    this.#mode = mode;
    this.#log = log;
    this.#handle = IS_WINDOWS ? undefined : Deno.openSync(this.#path);
    this.#keepSpares();
  }

  read(path: string): Uint8Array | undefined {
    return isTaken(path) ? readBytes(path) : undefined;
  }

  exists(path: string): boolean {
    return isTaken(path);
  }

  list(folder: string): ListedFile[] {
    return [...Deno.readDirSync(folder)].filter(({ isFile }) => isFile)
      .map(({ name }) => ({ name, size: Deno.statSync(`${folder}/${name}`).size }));
  }

  async create(path: string, isSecret: boolean): Promise<DiskFile> {
    // A leftover file would keep its own mode.
    await this.remove(path);
    this.#spares.pop()?.close();
    const mode = isSecret ? 0o600 : this.#mode;
    const file = Deno.openSync(path, { write: true, createNew: true, mode });
    restoreMode(path, mode);
    this.#keepSpares();
    if (isSecret && IS_WINDOWS) {
      this.#warnOnce(`On Windows, whoever can read ${this.#path} can read the password hashes.`);
    }
    return this.#writerFor(file);
  }

  reopen(path: string): DiskFile {
    this.#spares.pop()?.close();
    // Not in append mode, in which Windows cannot truncate.
    const file = Deno.openSync(path, { write: true });
    file.seekSync(0, Deno.SeekMode.End);
    return this.#writerFor(file);
  }

  rename(from: string, to: string): Promise<void> {
    return patiently(() => Deno.rename(from, to));
  }

  async remove(path: string): Promise<void> {
    if (isTaken(path)) await patiently(() => Deno.remove(path));
  }

  async syncFolder(): Promise<void> {
    await this.#handle?.sync().catch(rethrowIfSupported);
  }

  /** Call it once, after closing the files that it made. */
  close(): void {
    for (const file of [this.#handle, ...this.#spares]) file?.close();
  }

  #writerFor(file: Deno.FsFile): DiskFile {
    let isOpen = true;
    let inode: number | null | undefined;
    return {
      async write(bytes) {
        for (let rest = bytes; rest.length > 0;) {
          const count = rest.length <= QUICK_WRITE ? file.writeSync(rest) : await file.write(rest);
          rest = rest.subarray(count);
        }
      },
      sync: () =>
        file.syncData().catch((error) => {
          rethrowIfSupported(error);
          this.#warnOnce(
            `The drive of ${this.#path} cannot sync, so a power cut or a lost connection to it ` +
              `may damage the save. A local folder is safer.`,
          );
        }),
      truncate: (length) => file.truncate(length),
      isStill(name, length) {
        try {
          const now = Deno.statSync(name);
          return isOpen && now.ino === (inode ??= file.statSync().ino) && now.size === length;
        } catch {
          return false;
        }
      },
      close: () => {
        if (isOpen) file.close();
        isOpen = false;
        this.#keepSpares();
      },
    };
  }

  #warnOnce(warning: string): void {
    if (!this.#warnings.has(warning)) this.#log(warning);
    this.#warnings.add(warning);
  }

  #keepSpares(): void {
    try {
      while (this.#handle && this.#spares.length < SPARE_FILES) {
        this.#spares.push(Deno.openSync(this.#path));
      }
    } catch {
      // None are left just now. The next file that closes gives one back.
    }
  }
}
