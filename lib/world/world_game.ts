import { MECHANICS } from "./built_in_mechanics.ts";
import { Engine, type EngineOptions } from "./engine.ts";
import { precedenceFor } from "./added_verbs.ts";

/** How a built world is set up. Its `mechanics` are added after the usual ones. */
export type WorldOptions = EngineOptions;

/** A world made of Builder's commands, with all the usual mechanics, as a `Game`. */
export class WorldGame extends Engine {
  /** Makes a world of one room, to be loaded line by line. */
  constructor({ mechanics = [], ...options }: WorldOptions = {}) {
    const added = mechanics.length > 0 ? [...mechanics, precedenceFor(mechanics)] : [];
    super({ ...options, mechanics: [...MECHANICS, ...added] });
  }
}
