import { joinBytes } from "../../base/bytes.ts";
import type { Disk, DiskFile, ListedFile } from "../save/disk.ts";

/** Files in memory, so that a server with no save has a history for as long as it runs. */
export class VolatileDisk implements Disk {
  readonly #files = new Map<string, Uint8Array[]>();

  read(path: string): Uint8Array | undefined {
    const pieces = this.#files.get(path);
    return pieces && joinBytes(pieces);
  }

  exists(path: string): boolean {
    return this.#files.has(path);
  }

  list(folder: string): ListedFile[] {
    return [...this.#files].map(([path, pieces]) => ({
      name: path.slice(folder.length + 1),
      size: pieces.reduce((size, piece) => size + piece.length, 0),
    }));
  }

  create(path: string): Promise<DiskFile> {
    this.#files.set(path, []);
    return Promise.resolve(this.reopen(path));
  }

  reopen(path: string): DiskFile {
    const pieces = this.#files.get(path) ?? [];
    return {
      write: (bytes) => Promise.resolve(void pieces.push(bytes)),
      sync: () => Promise.resolve(),
      truncate: (length) =>
        Promise.resolve(void pieces.push(joinBytes(pieces.splice(0)).slice(0, length))),
      isStill: (name) => this.#files.get(name) === pieces,
      close() {},
    };
  }

  rename(from: string, to: string): Promise<void> {
    this.#files.set(to, this.#files.get(from) ?? []);
    return this.remove(from);
  }

  remove(path: string): Promise<void> {
    return Promise.resolve(void this.#files.delete(path));
  }

  syncFolder(): Promise<void> {
    return Promise.resolve();
  }
}
