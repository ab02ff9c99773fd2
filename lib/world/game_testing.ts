import { assertEquals } from "@std/assert";
import type { Mechanic } from "./core/mechanic.ts";
import { Driver } from "../game/game_testing.ts";
import { fold } from "../game/names.ts";
import { WorldGame, type WorldOptions } from "./world_game.ts";

export const WORLD_VERBS = new WorldGame().verbs;

export function linesOf(text: string): string[] {
  return text.split("\n").map((line) => line.trim()).filter((line) => line !== "");
}

/** A started game made from a world file's lines, none of which may be bad. */
export function gameFrom(lines: Iterable<string>, seed = 1): WorldGame {
  return new Driver(new WorldGame({ seed }), lines).game;
}

/** The game that a save's lines load as, not yet started. */
export function loaded(lines: Iterable<string>, options?: WorldOptions): WorldGame {
  const game = new WorldGame(options);
  for (const line of lines) assertEquals(game.load(line, true), undefined, `loading "${line}"`);
  return game;
}

/** Joins, and gives a function that runs a line as that player and returns the response. */
export function playerIn(game: WorldGame, name: string): (line: string) => string {
  game.join(name);
  return (line) => game.run(fold(name), line).reply.join("\n");
}

/** A world's whole state, in a form that does not depend on the order of its tables. */
export function stateOf({ world }: WorldGame): unknown {
  const entries = [
    ...world.rooms(),
    ...world.exits(),
    ...world.items(),
    ...world.players(),
    ...world.attributes.allValues(),
    ...world.attributes.allRules(),
  ];
  const rows = entries.map((entry) => JSON.stringify(Object.entries(entry).sort()));
  return { rows: rows.sort(), next: world.next };
}

/** A driver for a built world. */
export class Table extends Driver<WorldGame> {
  constructor(worldFile: string, seed = 1, readonly mechanics: readonly Mechanic[] = []) {
    super(new WorldGame({ seed, mechanics }), linesOf(worldFile));
  }

  /** Holds that the save so far, and a fresh snapshot, each load as this very world. */
  assertSaved(): void {
    for (const lines of [this.save, this.game.snapshot()]) {
      assertEquals(stateOf(loaded(lines, { mechanics: this.mechanics })), stateOf(this.game));
    }
  }
}
