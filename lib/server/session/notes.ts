import type { PlayerKey } from "../../game/game.ts";

/** Something that waits for a player who is away. */
export interface Note {
  /** A player, or {@link SERVER}. */
  readonly from: PlayerKey;
  /** In seconds since 1970. */
  readonly time: number;
  readonly text: string;
}

/** The sender of the server's own notes. No player can have this name. */
export const SERVER = "*";

/** The notes that wait, which the keys file holds. */
export class Notes {
  readonly #byReader = new Map<PlayerKey, readonly Note[]>();
  readonly #changed: () => void;

  constructor(changed: () => void) {
    this.#changed = changed;
  }

  get all(): Note[] {
    return [...this.#byReader.values()].flat();
  }

  /** As lines of the keys file. */
  get lines(): string[] {
    return [...this.#byReader].flatMap(([reader, notes]) =>
      notes.map(({ from, time, text }) => `note ${reader} ${from} ${time} ${text}`)
    );
  }

  waitingFor(reader: PlayerKey): readonly Note[] {
    return this.#byReader.get(reader) ?? [];
  }

  /** The server's newest note replaces its last, so that only players' notes need a limit. */
  add(reader: PlayerKey, note: Note): void {
    const kept = this.waitingFor(reader).filter(({ from }) =>
      from !== SERVER || note.from !== from
    );
    this.#byReader.set(reader, [...kept, note]);
    this.#changed();
  }

  /** Removes a player's notes, and gives them. */
  take(reader: PlayerKey): readonly Note[] {
    const notes = this.waitingFor(reader);
    if (this.#byReader.delete(reader)) this.#changed();
    return notes;
  }

  /** Removes all that a player has sent. */
  withdraw(sender: PlayerKey): void {
    for (const [reader, notes] of this.#byReader) {
      this.#byReader.set(reader, notes.filter(({ from }) => from !== sender));
    }
    this.#changed();
  }
}
