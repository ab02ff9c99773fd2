import { explained } from "../base/errors.ts";
import type { Game } from "../game/game.ts";
import { SaveFolder } from "./host/disk.ts";
import { TimedLog } from "./host/log.ts";
import { findSave, lockSave } from "./host/save_path.ts";
import { withStorage } from "./host/storage.ts";
import { upgradeStored } from "../game/save/upgrade_stored.ts";
import { keysName } from "../game/save/disk.ts";
import { takeLoadedSave } from "../game/save/load_text.ts";
import { NO_STORE, openStore } from "../game/save/store.ts";
import { openKeys } from "./accounts/open_keys.ts";
import type { SessionVerb } from "./session/verb.ts";
import type { ListenOptions } from "./listeners.ts";
import { type OpenGame, startServer } from "./start.ts";
import { Marks } from "./class/marks.ts";

/** How to host a game. With no options it is served on 127.0.0.1:4000, and not saved. */
export interface ServeOptions extends ListenOptions {
  /**
   * The file to keep the game in. To carry on from it, load the game from its text. Any other
   * save there is first copied to the next unused number. Its passwords and bans stay in force.
   */
  readonly save?: string;
  /** A folder in which to keep what each player types and reads. They are told at login. */
  readonly transcripts?: string;
  /** Verbs to add to speech, login and moderation. One with the name of a built-in replaces it. */
  readonly sessionVerbs?: readonly SessionVerb[];
  /** Builder's password. If others can connect and Builder has none, one is made up. */
  readonly builderPassword?: string;
  /** Takes each line of the host's log. By default they go to stderr, with the time. */
  readonly log?: (line: string) => void;
}

/** A running server. */
export interface Server extends AsyncDisposable {
  /** The port for mugClient and MUD clients. */
  readonly port: number;
  /** The browser client's port, if there is one. */
  readonly webPort: number | undefined;
  /** The encrypted port, if there is one. */
  readonly tlsPort: number | undefined;
  /** Builder's password, if one had to be made up. It is in no log and no file. */
  readonly generatedPassword: string | undefined;
  /** Settles when the server has stopped. It rejects if the game could not be saved. */
  readonly finished: Promise<void>;
  /** Tells the players, finishes the save, and frees the ports. */
  stop(): Promise<void>;
}

/** Hosts a game that has been loaded, until `stop`. It rejects if a port or the save is in use. */
export async function serve(game: Game, options: ServeOptions = {}): Promise<Server> {
  const stderr = new TimedLog();
  const { log = stderr.write, save } = options;
  const { hub, listeners, generatedPassword, ...started } = await startServer(
    () => keep(game, save, log),
    { ...options, log, logActivity: log },
  );
  const finished = started.finished.finally(() => stderr.flush()).catch((error) => {
    throw explained(`cannot save to ${save}`, error);
  });
  const stop = (): Promise<void> => {
    hub.stop();
    return finished;
  };
  return {
    port: listeners.plain.number,
    webPort: listeners.web?.number,
    tlsPort: listeners.tls?.number,
    generatedPassword,
    finished,
    stop,
    [Symbol.asyncDispose]: stop,
  };
}

async function keep(
  game: Game,
  name: string | undefined,
  log: (line: string) => void,
): Promise<OpenGame> {
  game.start();
  const loaded = takeLoadedSave(game);
  const save = name === undefined ? undefined : findSave(name);
  // A save that comes as text has no keys with it, but still says who had a secret.
  const given = loaded === undefined
    ? []
    : [{ path: name ?? "save", save: new TextEncoder().encode(loaded), keys: undefined }];
  if (!save) return { game, keys: openKeys(game, given, log), store: NO_STORE, lock: undefined };
  const lock = await lockSave(save.path);
  let folder: SaveFolder | undefined;
  const close = (): void => {
    folder?.close();
    lock.close();
  };
  try {
    folder = new SaveFolder(save.path, save.mode, log);
    const { path } = save;
    const old = { path, save: folder.read(path), keys: folder.read(keysName(path)) };
    const isContinued = loaded !== undefined && loaded === new TextDecoder().decode(old.save);
    const keys = openKeys(game, isContinued ? [old] : [old, ...given], log);
    for (const { save } of given) new Marks(game, keys).resume(save);
    const original = await withStorage(save, log, (it) => upgradeStored(it, game, old.save));
    if (original) log(`Upgraded ${name}. The original is kept as ${original}`);
    const options = { keys, isContinued: isContinued || original !== undefined, log };
    const { store, backup } = await openStore(folder, save.path, game, options);
    if (backup) log(`The previous ${name} is now ${backup}`);
    return { game, keys, store, save, lock: { close } };
  } catch (error) {
    close();
    throw explained(`cannot save to ${name}`, error);
  }
}
