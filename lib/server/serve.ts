import { explained, InputError } from "../base/errors.ts";
import type { Game } from "../game/game.ts";
import { takeLoadedSave } from "../game/save/load_text.ts";
import { TimedLog } from "./host/log.ts";
import { keepGame } from "./keep.ts";
import type { ListenOptions } from "./listeners.ts";
import { openLobby } from "./lobby/lobby.ts";
import { type GameMaker, supplyOf } from "./lobby/supply.ts";
import type { SessionVerb } from "./session/verb.ts";
import { startServer } from "./start.ts";

/** How to host a game. With no options it is served on 127.0.0.1:4000, and not saved. */
export interface ServeOptions extends ListenOptions {
  /**
   * The file to keep the game in. To carry on from it, load the game from its text. Any other
   * save there is first copied to the next unused number. Its passwords and bans stay in force.
   * Several games need one: the folder in which they are kept, and from which they carry on.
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

/**
 * Hosts a game that has been loaded, until `stop`. It rejects if a port or the save is in use.
 * Given several games by name, it has a lobby, and makes each game whenever it wakes or someone
 * starts a party.
 */
export async function serve(
  games: Game | ReadonlyMap<string, GameMaker>,
  options: ServeOptions = {},
): Promise<Server> {
  const stderr = new TimedLog();
  const { log = stderr.write, save } = options;
  const open = async () => {
    if ("saveHeader" in games) {
      const loaded = takeLoadedSave(games);
      const bytes = loaded === undefined ? undefined : new TextEncoder().encode(loaded);
      return await keepGame(games, save, bytes, log);
    }
    if (save === undefined) throw new InputError("several games need a folder: give it as `save`");
    return await openLobby(save, await supplyOf(games), log);
  };
  const { hub, listeners, generatedPassword, ...started } = await startServer(
    open,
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
