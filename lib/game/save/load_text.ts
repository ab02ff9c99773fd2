// Loads a game for a program that reads its own files.
import { InputError } from "../../base/errors.ts";
import type { Game } from "../game.ts";
import { loadFile } from "./loader.ts";

/** The text of the save that a game was loaded from, if a snapshot keeps all that it says. */
const SAVES = new WeakMap<Game, string>();

/**
 * Loads the text of a save, or of a world file, into a game that has not been started. If any line
 * is bad, it throws an error that lists each with `name`, its number and its cause.
 */
export function loadText(game: Game, text: string, name = "save"): void {
  const { faults, hasOwnLines } = loadFile(game, new TextEncoder().encode(text), name);
  if (faults.length > 0) throw new InputError(faults.join("\n"));
  if (!hasOwnLines) SAVES.set(game, text);
}

/** The save that {@link loadText} gave this game. It is given once, so that it is not kept. */
export function takeLoadedSave(game: Game): string | undefined {
  const text = SAVES.get(game);
  SAVES.delete(game);
  return text;
}
