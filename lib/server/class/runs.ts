// How many moves each player has made in each game that they have yet to finish.
//
// A count goes in the save, as a comment in the block of the move itself. So it is exact after a
// crash and costs no sync of its own, and no game can read, change or rewind it.
import { remarksIn } from "../../game/save/guards.ts";

/** The moves so far, or `unknown` if it began before they were counted, or `helped` by building. */
export type Count = number | "unknown" | "helped";

const MARK = "# run ";

export class Runs {
  /** By game, and then by player. */
  readonly #counts = new Map<string, Map<string, Count>>();

  /** Takes up the runs of a save. */
  read(save: Uint8Array): void {
    for (const remark of remarksIn(save, MARK)) {
      const [game, player, count] = remark.split(" ");
      if (player === undefined) this.endAll(game);
      else if (count === "unknown" || count === "helped") this.set(game, player, count);
      else if (/^\d{1,15}$/.test(count ?? "")) this.set(game, player, Number(count));
    }
  }

  /** The lines that a snapshot needs. */
  get lines(): string[] {
    return [...this.#counts].flatMap(([game, counts]) =>
      [...counts].map(([player, count]) => lineFor(game, player, count))
    );
  }

  get(game: string, player: string): Count {
    return this.#counts.get(game)?.get(player) ?? 0;
  }

  /** Gives the line for the save. */
  set(game: string, player: string, count: Count): string {
    const counts = this.#counts.get(game) ?? new Map<string, Count>();
    this.#counts.set(game, counts.set(player, count));
    return lineFor(game, player, count);
  }

  /** Gives the line for the save, if the game had any runs. */
  endAll(game: string): string | undefined {
    return this.#counts.delete(game) ? MARK + game : undefined;
  }
}

function lineFor(game: string, player: string, count: Count): string {
  return `${MARK}${game} ${player} ${count}`;
}
