import { loadText } from "../game/save/load_text.ts";
import { WorldGame, type WorldOptions } from "./world_game.ts";

/**
 * The game that the text of a world file or of a save makes, started and ready to join. If any line
 * is bad, it throws an error that lists each with its number and cause.
 */
export function loadWorld(text: string, options: WorldOptions = {}): WorldGame {
  const game = new WorldGame(options);
  loadText(game, text, "world");
  game.start();
  return game;
}
