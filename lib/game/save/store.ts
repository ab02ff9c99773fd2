// A save and its keys file, from start-up to shutdown.
import { Buffer } from "node:buffer";
import { explained } from "../../base/errors.ts";
import { copyToBackup, type Disk, type Draft, draftName, keysName, replaceFile } from "./disk.ts";
import { draftSnapshot, Journal, type JournalOptions, type Snapshots } from "./journal.ts";

/** Where a running game's changes go. */
export interface Store {
  /** Makes a batch's lines durable, and then the keys if they are given. A throw is fatal. */
  commit(lines: readonly string[], keys: string | undefined): Promise<void>;
  /** Copies the save, as of the last commit, to the next unused number. A throw is fatal. */
  backUp(): Promise<void>;
  close(): Promise<void>;
}

export const NO_STORE: Store = {
  commit: () => Promise.resolve(),
  backUp: () => Promise.resolve(),
  close: () => Promise.resolve(),
};

export interface StoreOptions extends JournalOptions {
  /** The text of the keys file, or "" for none. */
  readonly keys: string;
  /** The game was loaded from this very save, and a snapshot keeps all of it. */
  readonly isContinued: boolean;
}

/** Puts a fresh snapshot in the save's place. `backup` is where the old save went, if it was kept. */
export async function openStore(
  disk: Disk,
  path: string,
  game: Snapshots,
  options: StoreOptions,
): Promise<{ store: Store; backup: string | undefined }> {
  const draft = await draftSnapshot(disk, path, game);
  let backup: string | undefined;
  try {
    if (!options.isContinued) backup = await backUp(draft, options);
    // In this order, a crash in between leaves no player without their password.
    if (options.keys !== "") await writeKeys(disk, path, options.keys);
    await draft.publish();
    await disk.syncFolder();
    if (options.keys === "") await writeKeys(disk, path, "");
  } catch (error) {
    await draft.abandon();
    throw error;
  }
  const journal = new Journal(draft, game, options);
  const store: Store = {
    async commit(lines, keys) {
      if (lines.length > 0) await journal.append(lines);
      if (keys !== undefined) await writeKeys(disk, path, keys);
    },
    backUp: async () => options.log(`Kept the game so far in ${await copyToBackup(disk, path)}`),
    close: () => journal.close(),
  };
  return { store, backup };
}

async function writeKeys(disk: Disk, save: string, keys: string): Promise<void> {
  const path = keysName(save);
  try {
    if (keys !== "") return await replaceFile(disk, path, new TextEncoder().encode(keys), true);
    if (!disk.exists(path)) return;
    await disk.remove(path);
    await disk.syncFolder();
  } catch (error) {
    throw explained(`cannot save to ${path}`, error);
  }
}

/** Copies the old save and its keys, unless they say nothing that the new ones do not. */
async function backUp(
  { disk, path }: Draft,
  { keys, log }: StoreOptions,
): Promise<string | undefined> {
  const [old, oldKeys, fresh] = [path, keysName(path), draftName(path)].map((name) =>
    disk.read(name)
  );
  const isSaveKept = !old?.length || (fresh !== undefined && Buffer.compare(old, fresh) === 0);
  if (isSaveKept && (!oldKeys || new TextDecoder().decode(oldKeys) === keys)) return undefined;
  const backup = await copyToBackup(disk, path);
  if (old?.length) return backup;
  log(
    `${keysName(path)} had lost its save, and is now ${keysName(backup)}. If you renamed that ` +
      `save, rename this file to match: until then its players have no passwords.`,
  );
}
