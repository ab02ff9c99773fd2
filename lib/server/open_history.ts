import { causeOf, InputError } from "../base/errors.ts";
import type { Game } from "../game/game.ts";
import { Folder } from "../game/history/folder.ts";
import { History } from "../game/history/history.ts";
import { VolatileDisk } from "../game/history/volatile_disk.ts";
import { REAL_CLOCK } from "./host/clock.ts";
import { SaveFolder } from "./host/disk.ts";
import { HistoryFolder, historyPathOf } from "./host/history_folder.ts";
import type { SavePath } from "./host/save_path.ts";

const [DISK_BUDGET, MEMORY_BUDGET] = [500_000_000, 50_000_000];

/** A history, and what to close after it. */
export interface OpenHistory {
  readonly history: History;
  /** Its folder's, unless it is in memory. */
  readonly path?: string;
  readonly folder: Folder;
  readonly disk?: { close(): void };
}

/** Opens `SAVE.history`, or with no save a history in memory, and makes the start-up checkpoint. */
export async function openHistory(
  game: Game,
  save: SavePath | undefined,
  log: (line: string) => void,
  isNewGame = false,
  budget = DISK_BUDGET,
  wakesOften = false,
): Promise<OpenHistory> {
  const options = { game, clock: REAL_CLOCK, log };
  if (save) {
    const path = historyPathOf(save.path);
    let disk: HistoryFolder | undefined;
    try {
      disk = new HistoryFolder(path, save.mode, log);
      await syncFolderOf(save);
      const folder = new Folder(disk, path);
      const history = new History({ ...options, folder, budget, wakesOften });
      // The save has just been written, and copying it is quicker than a second snapshot.
      await history.begin(disk.read(save.path), isNewGame);
      return { history, path, folder, disk };
    } catch (error) {
      disk?.close();
      if (error instanceof InputError) throw error;
      log(`Cannot use ${path}: ${causeOf(error)}. History will last only until the server stops.`);
    }
  }
  const folder = new Folder(new VolatileDisk(), "memory");
  const history = new History({ ...options, folder, budget: MEMORY_BUDGET });
  await history.begin();
  return { history, folder };
}

/** Until then, a power cut could take a new history folder with it. */
async function syncFolderOf({ path, mode }: SavePath): Promise<void> {
  const folder = new SaveFolder(path, mode);
  await folder.syncFolder().finally(() => folder.close());
}
