import { joinBytes } from "../../base/bytes.ts";
import type { Random } from "../../die/random.ts";
import type { Disk, DiskFile, ListedFile } from "./disk.ts";

interface Contents {
  bytes: Uint8Array;
  syncedLength: number;
  isSecret: boolean;
  isOpen?: boolean;
}

/** A disk that can fail at any step, and that forgets what was not synced when the power goes. */
export class MemoryDisk implements Disk {
  /** Called before each operation that changes the disk. It may throw, or wait. */
  beforeStep: (operation: string) => void | Promise<void> = () => {};
  #files = new Map<string, Contents>();
  #syncedNames = new Map<string, Contents>();

  constructor(files: Record<string, string | Uint8Array> = {}) {
    for (const [path, data] of Object.entries(files)) this.put(path, data);
    this.#syncedNames = new Map(this.#files);
  }

  /** Writes a file as another program would. */
  put(path: string, data: string | Uint8Array): void {
    const bytes = typeof data === "string" ? new TextEncoder().encode(data) : data;
    this.#files.set(path, { bytes, syncedLength: bytes.length, isSecret: false });
  }

  get names(): string[] {
    return [...this.#files.keys()].sort();
  }

  text(path: string): string {
    return new TextDecoder().decode(this.read(path));
  }

  isSecret(path: string): boolean | undefined {
    return this.#files.get(path)?.isSecret;
  }

  /** What a power cut now might leave: with `random`, some of the unsynced too, perhaps as NULs. */
  afterPowerCut(random?: Random): MemoryDisk {
    const names = random?.below(2) ? this.#files : this.#syncedNames;
    return new MemoryDisk(Object.fromEntries([...names].map(([path, { bytes, syncedLength }]) => {
      const extra = random?.below(bytes.length - syncedLength + 1) ?? 0;
      const kept = bytes.slice(0, syncedLength + extra);
      if (random?.below(2)) {
        const hole = syncedLength + random.below(extra + 1);
        kept.fill(0, hole, hole + random.below(extra + 1));
      }
      return [path, kept];
    })));
  }

  read(path: string): Uint8Array | undefined {
    return this.#files.get(path)?.bytes;
  }

  exists(path: string): boolean {
    return this.#files.has(path);
  }

  list(folder: string): ListedFile[] {
    return [...this.#files].filter(([path]) => path.startsWith(`${folder}/`))
      .map(([path, { bytes }]) => ({ name: path.slice(folder.length + 1), size: bytes.length }));
  }

  async create(path: string, isSecret: boolean): Promise<DiskFile> {
    await this.beforeStep("create");
    const contents: Contents = { bytes: new Uint8Array(), syncedLength: 0, isSecret };
    this.#files.set(path, contents);
    return this.reopen(path);
  }

  reopen(path: string): DiskFile {
    const contents = this.#files.get(path);
    if (!contents) throw new Error(`no file ${path}`);
    contents.isOpen = true;
    return {
      write: async (bytes) => {
        // In two halves, so that a failure can leave part of it behind.
        for (
          const half of [bytes.subarray(0, bytes.length >> 1), bytes.subarray(bytes.length >> 1)]
        ) {
          await this.beforeStep("write");
          if (!contents.isOpen) throw new Error(`${path} is closed`);
          contents.bytes = joinBytes([contents.bytes, half]);
        }
      },
      sync: async () => {
        await this.beforeStep("sync");
        contents.syncedLength = contents.bytes.length;
      },
      truncate: async (length) => {
        await this.beforeStep("truncate");
        contents.bytes = contents.bytes.subarray(0, length);
        contents.syncedLength = Math.min(contents.syncedLength, length);
      },
      isStill: (name, length) =>
        contents.isOpen === true && this.#files.get(name) === contents &&
        contents.bytes.length === length,
      close: () => contents.isOpen = false,
    };
  }

  async rename(from: string, to: string): Promise<void> {
    await this.beforeStep("rename");
    const contents = this.#files.get(from);
    if (!contents) throw new Error(`no file ${from}`);
    // As on a FAT drive under Windows.
    if (this.#files.get(to)?.isOpen) throw new Error(`${to} is open`);
    this.#files.delete(from);
    this.#files.set(to, contents);
  }

  async remove(path: string): Promise<void> {
    await this.beforeStep("remove");
    this.#files.delete(path);
  }

  async syncFolder(): Promise<void> {
    await this.beforeStep("syncFolder");
    this.#syncedNames = new Map(this.#files);
  }
}
