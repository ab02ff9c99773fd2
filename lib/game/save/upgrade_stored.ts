// Upgrades a save and its history on disk, so that a crash leaves all of it old or all of it new.
//
// 1. A marker is made beside the save. While it is there, the old files count.
// 2. The originals are copied to the next unused number, and each new file is staged beside its old.
// 3. The marker, which holds the new save, is renamed over the old one.
// 4. The history's staged files are renamed into place. After a crash, the next start does that.
import { Buffer } from "node:buffer";
import { backupName } from "../../base/backup_name.ts";
import type { Game } from "../game.ts";
import { headerOf } from "./blocks.ts";
import { type Disk, draftName, keysName, replaceFile } from "./disk.ts";
import { OldGame } from "./old_game.ts";
import { asOldSave, slicesOf, withoutTornBlock } from "./old_text.ts";

const STAGED = ".mug-upgrade";

/** Where a game is kept. */
export interface Storage {
  /** The save's folder. */
  readonly disk: Disk;
  /** The save's name. */
  readonly path: string;
  /** The history of a save, or of a backup. Its folder is made only when a file is. */
  historyOf(save: string): { readonly disk: Disk; readonly path: string };
}

/** Completes an upgrade that a crash cut short after step 3, or else takes it back. */
async function settleUpgrade({ disk, path, historyOf }: Storage): Promise<void> {
  const [history, isAbandoned] = [historyOf(path), disk.exists(path + STAGED)];
  const staged = history.disk.list(history.path).filter(({ name }) => name.endsWith(STAGED));
  for (const { name, size } of staged) {
    const from = `${history.path}/${name}`;
    const to = from.slice(0, -STAGED.length);
    if (!isAbandoned && size > 0) await history.disk.rename(from, to);
    else for (const file of isAbandoned ? [from] : [to, from]) await history.disk.remove(file);
  }
  if (staged.length > 0) await history.disk.syncFolder();
  if (!isAbandoned) return;
  await disk.remove(path + STAGED);
  await disk.syncFolder();
}

/**
 * Upgrades whatever is old of a game's files. `save` is what the save holds, if there is one.
 * Returns the name under which the originals are kept, if there were any.
 */
export async function upgradeStored(
  storage: Storage,
  { saveHeader, upgrader }: Pick<Game, "saveHeader" | "upgrader">,
  save: Uint8Array | undefined,
): Promise<string | undefined> {
  await settleUpgrade(storage);
  if (!upgrader || (save && headerOf(save) === saveHeader)) return undefined;
  const { disk, path, historyOf } = storage;
  const [oldSave, history] = [save && asOldSave(save, saveHeader), historyOf(path)];
  const old = new OldGame(saveHeader, upgrader, oldSave && withoutTornBlock(oldSave), history);
  if (old.isEmpty) return undefined;
  try {
    await writeWhole(disk, path + STAGED, slicesOf(old.save()));
    await disk.syncFolder();
    const backup = await keepOriginals(storage);
    for (const [name, slices] of old.history()) {
      await writeWhole(history.disk, `${history.path}/${name}${STAGED}`, slices);
    }
    await history.disk.syncFolder();
    await (oldSave ? disk.rename(path + STAGED, path) : disk.remove(path + STAGED));
    await disk.syncFolder();
    await settleUpgrade(storage);
    return backup;
  } catch (error) {
    // A full disk gets its space back. If this fails too, the next start does it.
    if (disk.exists(path + STAGED)) await settleUpgrade(storage).catch(() => {});
    throw error;
  }
}

async function writeWhole(disk: Disk, path: string, slices: Iterable<Uint8Array>): Promise<void> {
  const file = await disk.create(path, false);
  try {
    for (const slice of slices) await file.write(slice);
    await file.sync();
  } finally {
    file.close();
  }
}

/** Copies the save, its keys and its history, so that the release that wrote them can open them. */
async function keepOriginals(storage: Storage): Promise<string> {
  const { disk, path, historyOf } = storage;
  const [save, keys] = [disk.read(path), disk.read(keysName(path))];
  const fits = (name: string, bytes: Uint8Array | undefined, of = disk) => {
    const there = of.read(name);
    return !there || (bytes !== undefined && Buffer.compare(there, bytes) === 0);
  };
  const history = historyOf(path);
  const original = (name: string) => history.disk.read(`${history.path}/${name}`);
  // A number is free if all that it holds is the same, as it is after an attempt that failed.
  const backup = backupName(path, (name) => {
    const copy = historyOf(name);
    return !fits(name, save) || !fits(keysName(name), keys) ||
      copy.disk.list(copy.path).some(({ name }) =>
        !name.endsWith(draftName("")) && !fits(`${copy.path}/${name}`, original(name), copy.disk)
      );
  });
  const copy = historyOf(backup);
  for (const { name } of history.disk.list(history.path)) {
    const bytes = name.endsWith(draftName("")) ? undefined : original(name);
    if (bytes) await replaceFile(copy.disk, `${copy.path}/${name}`, bytes);
  }
  if (keys) await replaceFile(disk, keysName(backup), keys, true);
  if (save?.length) await replaceFile(disk, backup, save);
  await disk.syncFolder();
  return backup;
}
