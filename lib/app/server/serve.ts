import { join } from "node:path";
import { explained } from "../../base/errors.ts";
import { counted } from "../../base/words.ts";
import { playOn } from "../client/play.ts";
import { onStopSignal, variable } from "../../server/host/environment.ts";
import { TimedLog } from "../../server/host/log.ts";
import { outwardAddresses } from "../../server/host/ports.ts";
import { socketPair } from "../../server/host/socket_pair.ts";
import { note, printLines } from "../../server/host/stdio.ts";
import { type ListenOptions, serveTerminal } from "../../server/listeners.ts";
import { startServer } from "../../server/start.ts";
import type { Hub } from "../../server/session/hub.ts";
import { announcement } from "./announcement.ts";
import { openLobby } from "../../server/lobby/lobby.ts";
import { folderSupply } from "./folder_supply.ts";
import { GameFolder, STATE_FOLDER } from "./game_folder.ts";
import { type GameSettings, openGame } from "./open_game.ts";

export interface ServerSettings extends GameSettings, ListenOptions {
  readonly play: boolean;
  /** The folder of games, if there are several. Each then has a seed of its own, or this one. */
  readonly games?: { readonly folder: string; readonly seed: number | undefined };
  readonly transcripts: string | undefined;
}

/** Hosts a game until a signal, or the player at this terminal, stops it. */
export async function host(settings: ServerSettings): Promise<void> {
  // A signal during start-up lets that finish, so that no file is left half made.
  const signalled = new Promise<void>((resolve) => onStopSignal(resolve));
  const log = new TimedLog();
  // The log would be written over the game.
  let isPlayingHere = settings.play && Deno.stderr.isTerminal();
  const { hub, listeners, generatedPassword, finished } = await startServer(
    () => settings.games ? openGames(settings.games, log.write) : openGame(settings),
    {
      ...settings,
      builderPassword: variable("MUG_BUILDER_PASSWORD"),
      log: log.write,
      logActivity: (line) => isPlayingHere || log.write(line),
    },
  );
  signalled.then(() => hub.stop());
  printLines([
    ...announcement(listeners, outwardAddresses),
    ...generatedPassword ? [`Builder's password, shown only this once: ${generatedPassword}`] : [],
  ]);
  const player = settings.play ? playHere(hub).finally(() => isPlayingHere = false) : undefined;
  try {
    await finished;
  } catch (error) {
    throw explained(`cannot save to ${settings.games?.folder ?? settings.save}`, error);
  } finally {
    await player;
    await log.flush();
  }
}

async function openGames(
  { folder, seed }: NonNullable<ServerSettings["games"]>,
  log: (line: string) => void,
): ReturnType<typeof openLobby> {
  const supply = folderSupply(new GameFolder(folder, log), seed);
  const opened = await openLobby(join(folder, STATE_FOLDER), supply, log);
  note(`Serving the games in ${folder}, and saving to ${join(folder, STATE_FOLDER)}`);
  return opened;
}

/** Joins the game from this terminal. When that player goes, the server stops if it is empty. */
async function playHere(hub: Hub): Promise<void> {
  const [serverEnd, playerEnd] = socketPair();
  const gone = serveTerminal(serverEnd, hub, undefined);
  const outcome = await playOn(playerEnd).catch(() => "interrupted");
  await gone;
  const others = hub.session.online.size;
  if (outcome === "interrupted" || others === 0) hub.stop();
  else if (!hub.isStopping) {
    note(`Still serving ${counted(others, "player")}. Ctrl-C stops the server.`);
  }
}
