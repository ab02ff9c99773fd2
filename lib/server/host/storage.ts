// The real folders of a save, as an upgrade needs them.
import type { Disk, DiskFile, ListedFile } from "../../game/save/disk.ts";
import type { Shelf } from "../../game/save/old_game.ts";
import type { Storage } from "../../game/save/upgrade_stored.ts";
import { SaveFolder } from "./disk.ts";
import { isTaken, readBytes } from "./files.ts";
import { HistoryFolder, historyPathOf } from "./history_folder.ts";
import type { SavePath } from "./save_path.ts";

/** A history's folder, which is neither made nor held open until something in it is changed. */
class LazyFolder implements Disk {
  readonly #make: () => HistoryFolder;
  #folder: HistoryFolder | undefined;

  constructor(make: () => HistoryFolder) {
    this.#make = make;
  }

  get #open(): HistoryFolder {
    return this.#folder ??= this.#make();
  }

  read = read;
  list = list;
  exists = isTaken;
  create = (path: string, isSecret: boolean): Promise<DiskFile> =>
    this.#open.create(path, isSecret);
  reopen = (path: string): DiskFile => this.#open.reopen(path);
  rename = (from: string, to: string): Promise<void> => this.#open.rename(from, to);
  remove = (path: string): Promise<void> => this.#open.remove(path);
  syncFolder = async (): Promise<void> => await this.#folder?.syncFolder();
  close = (): void => this.#folder?.close();
}

function read(path: string): Uint8Array | undefined {
  return isTaken(path) ? readBytes(path) : undefined;
}

/** A folder that cannot be used has no files. The history says so when it is opened. */
function list(folder: string): ListedFile[] {
  try {
    return [...Deno.readDirSync(folder)].filter(({ isFile }) => isFile)
      .map(({ name }) => ({ name, size: Deno.statSync(`${folder}/${name}`).size }));
  } catch {
    return [];
  }
}

/** The history beside a file, to read. */
export function shelfOf(save: string): Shelf {
  return { disk: { read, list }, path: historyPathOf(save) };
}

/** Does some work on a save's folders, and closes them. The caller holds the save's lock. */
export async function withStorage<T>(
  { path, mode }: SavePath,
  log: (line: string) => void,
  work: (storage: Storage) => Promise<T>,
): Promise<T> {
  const [disk, folders] = [new SaveFolder(path, mode, log), new Map<string, LazyFolder>()];
  const historyOf = (save: string) => {
    const path = historyPathOf(save);
    const disk = folders.get(path) ?? new LazyFolder(() => new HistoryFolder(path, mode, log));
    folders.set(path, disk);
    return { disk, path };
  };
  try {
    return await work({ disk, path, historyOf });
  } finally {
    for (const folder of [disk, ...folders.values()]) folder.close();
  }
}
