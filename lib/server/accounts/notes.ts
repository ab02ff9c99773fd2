import { clean } from "../../base/clean.ts";
import type { PlayerKey } from "../../game/game.ts";
import { fold } from "../../game/names.ts";
import { type LineForm, NAME } from "./ledger.ts";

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
/** The server's older notes give way, so that only players' notes need a limit. */
const MOST_FROM_SERVER = 5;

/** The notes that wait, which the keys file holds. */
export class Notes {
  readonly #byReader = new Map<PlayerKey, readonly Note[]>();
  readonly #write: (line: string) => void;

  readonly forms: readonly LineForm[] = [
    {
      usage: "note NAME SENDER SECONDS TEXT",
      pattern: /^(\S+)\s+(\S+)\s+(\d{1,12})\s+(.+)$/s,
      apply: (reader, from, time, text) =>
        this.#keep(fold(reader), { from: fold(from), time: Number(time), text: clean(text) }),
    },
    { usage: "read NAME", pattern: NAME, apply: (reader) => this.#byReader.delete(fold(reader)) },
    {
      usage: "withdraw SENDER",
      pattern: NAME,
      apply: (sender) => {
        for (const [reader, notes] of this.#byReader) {
          this.#byReader.set(reader, notes.filter(({ from }) => from !== fold(sender)));
        }
      },
    },
  ];

  /** `write` takes each change as a line, and applies it through `forms`. */
  constructor(write: (line: string) => void) {
    this.#write = write;
  }

  get all(): Note[] {
    return [...this.#byReader.values()].flat();
  }

  /** As lines of the keys file. */
  get lines(): string[] {
    return [...this.#byReader].flatMap(([reader, notes]) => notes.map((it) => lineOf(reader, it)));
  }

  waitingFor(reader: PlayerKey): readonly Note[] {
    return this.#byReader.get(reader) ?? [];
  }

  add(reader: PlayerKey, note: Note): void {
    this.#write(lineOf(reader, note));
  }

  /** Removes a player's notes, and gives them. */
  take(reader: PlayerKey): readonly Note[] {
    const notes = this.waitingFor(reader);
    if (notes.length > 0) this.#write(`read ${reader}`);
    return notes;
  }

  /** Removes all that a player has sent. */
  withdraw(sender: PlayerKey): void {
    if (this.all.some(({ from }) => from === sender)) this.#write(`withdraw ${sender}`);
  }

  #keep(reader: PlayerKey, note: Note): void {
    const isRepeated = ({ from, text }: Note) =>
      from === SERVER && note.from === SERVER && topicOf(text) === topicOf(note.text);
    const notes = [...this.waitingFor(reader).filter((it) => !isRepeated(it)), note];
    const old = notes.filter(({ from }) => from === SERVER).slice(0, -MOST_FROM_SERVER);
    this.#byReader.set(reader, notes.filter((it) => !old.includes(it)));
  }
}

/** A note of the server's replaces one that differs only in its reason. */
function topicOf(text: string): string {
  return text.split(/: |\.$/)[0];
}

function lineOf(reader: PlayerKey, { from, time, text }: Note): string {
  return `note ${reader} ${from} ${time} ${text}`;
}
