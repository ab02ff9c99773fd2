// Starts a server and stops it, for `serve` and for mugServer alike.
import { explained } from "../base/errors.ts";
import type { Game } from "../game/game.ts";
import { every, REAL_CLOCK } from "./host/clock.ts";
import { randomBytes } from "./host/environment.ts";
import type { SavePath } from "./host/save_path.ts";
import { TranscriptFolder } from "./host/transcript_folder.ts";
import type { Store } from "../game/save/store.ts";
import type { Keys } from "./accounts/keys.ts";
import { Hub } from "./session/hub.ts";
import { isLoopback } from "./session/limits.ts";
import { Passwords } from "./accounts/passwords.ts";
import type { SessionVerb } from "./session/verb.ts";
import { SESSION_VERBS } from "./session/verbs/mod.ts";
import { SOLVE } from "./session/verbs/solve.ts";
import { guardBuilder } from "./accounts/builder_password.ts";
import { guardPastNames } from "./accounts/past_names.ts";
import { Listeners, type ListenOptions } from "./listeners.ts";
import { type OpenHistory, openHistory } from "./open_history.ts";

const SWEEP_GAP = 10_000;

export interface StartOptions extends ListenOptions {
  readonly sessionVerbs?: readonly SessionVerb[];
  readonly builderPassword?: string;
  /** The folder for every player's transcript. */
  readonly transcripts?: string;
  log(line: string): void;
  logActivity(line: string): void;
}

/** A started game, and where it is kept. */
export interface OpenGame {
  readonly game: Game;
  readonly keys: Keys;
  readonly store: Store;
  /** Where the store keeps the game, if anywhere. */
  readonly save?: SavePath;
  /** The file that the game was loaded from, if it takes the place of an earlier game. */
  readonly newFrom?: string;
  /** Held until the server stops. */
  readonly lock: { close(): void } | undefined;
}

export interface Started {
  readonly hub: Hub;
  readonly listeners: Listeners;
  /** Builder's password, if one had to be made up. */
  readonly generatedPassword: string | undefined;
  /** Settles when the hub has stopped and all is closed. It rejects if the game cannot be saved. */
  readonly finished: Promise<void>;
}

/** Binds the ports, then calls `open`, and then serves. If it throws, it holds nothing open. */
export async function startServer(
  open: () => Promise<OpenGame>,
  options: StartOptions,
): Promise<Started> {
  const listeners = new Listeners(options);
  let opened: OpenGame | undefined;
  let past: OpenHistory | undefined;
  const release = (): void => {
    listeners.close();
    past?.disk?.close();
    opened?.lock?.close();
  };
  try {
    const { log, logActivity, builderPassword } = options;
    let transcripts = transcriptsForAll(options);
    const { game, keys } = opened = await open();
    const clock = REAL_CLOCK;
    const isPublic = !isLoopback(listeners.host) || listeners.publicUrl !== undefined;
    const passwords = new Passwords({ clock, randomBytes });
    const { accounts } = keys;
    const generatedPassword = await guardBuilder(passwords, accounts, builderPassword, isPublic);
    await opened.store.commit([], keys.takeChange());
    const isNewGame = opened.newFrom !== undefined;
    const { history } = past = await openHistory(game, opened.save, log, isNewGame);
    const store = await guardPastNames(past, keys, opened.store, log);
    if (isNewGame && history.lastId > 0) {
      const command = `started a new game from ${opened.newFrom}`;
      history.record({ save: [], built: { player: "[Server]", command, areas: [] } });
      await history.commit();
    }
    if (past.path !== undefined) transcripts ??= new TranscriptFolder(past.path, false, log);
    const sessionVerbs = [
      ...SESSION_VERBS,
      ...game.solve ? [SOLVE] : [],
      ...options.sessionVerbs ?? [],
    ];
    const hub = new Hub({
      ...{ game, store, history, transcripts, keys, sessionVerbs },
      ...{ passwords, isPublic, clock, log, logActivity },
      pageAddresses: () => listeners.pageAddresses(),
    });
    listeners.open(hub);
    const stopSweeping = every(SWEEP_GAP, () => hub.sweep());
    const finished = hub.run().finally(stopSweeping).finally(() => transcripts?.flush()).finally(
      release,
    );
    return { hub, listeners, generatedPassword, finished };
  } catch (error) {
    await opened?.store.close();
    await past?.history.close();
    release();
    throw error;
  }
}

function transcriptsForAll({ transcripts: path, log }: StartOptions): TranscriptFolder | undefined {
  try {
    return path === undefined ? undefined : new TranscriptFolder(path, true, log);
  } catch (error) {
    throw explained(`cannot keep transcripts in ${path}`, error);
  }
}
