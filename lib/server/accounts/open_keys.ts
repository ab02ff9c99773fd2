// Finds the keys that a starting server goes by.
import { counted } from "../../base/words.ts";
import type { Game } from "../../game/game.ts";
import { keysName } from "../../game/save/disk.ts";
import { guardedIn } from "../../game/save/guards.ts";
import { Keys } from "./keys.ts";

/** A save or world file and its keys. Either may be missing. */
export interface KeptFiles {
  readonly path: string;
  readonly save: Uint8Array | undefined;
  readonly keys: Uint8Array | undefined;
}

/**
 * `files` are what the game was loaded from, and then any other save that it is to replace. The
 * first keys that exist are used, with the accounts of the rest: a new game keeps the old one's
 * history, so it must keep its accounts and bans too.
 */
export function openKeys(
  game: Pick<Game, "nameOf">,
  files: readonly KeptFiles[],
  log: (line: string) => void,
): Keys {
  const found = files.map(({ path, save, keys }) => {
    const guarded = new Set(save ? guardedIn(save) : []);
    const knows = (key: string) =>
      !save?.length || guarded.has(key) || game.nameOf(key) !== undefined;
    return { path, guarded, keys: keys && Keys.parse(keys, keysName(path), knows) };
  });
  const [keys = new Keys(), ...others] = found.flatMap((it) => it.keys ?? []);
  for (const other of others) keys.adopt(other);
  for (const { path, guarded } of found) {
    const lost = keys.lockUnknown(guarded);
    if (lost.length === 0) continue;
    log(
      `The secrets or bans of ${counted(lost.length, "player")} are missing from ` +
        `${keysName(path)}, so they are locked. Marks and full names are kept there too, and are ` +
        "lost with it. Stop the server and put that file back, or give new codes as Builder: " +
        '"slips all" for a class, or "unpassword NAME" for one player.',
    );
  }
  // The store starts from a snapshot, which has all this.
  keys.takeChange();
  return keys;
}
