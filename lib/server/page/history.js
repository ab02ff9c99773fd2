// @ts-check
// mugClient and the page both use this file.

import { splitSecret } from "../../base/secrets.js";

/** The lines that were entered, for Up and Down. Edits to them last until a line is entered. */
export class CommandHistory {
  /** @type {string[]} */
  #lines = [];
  /** @type {Map<number, string>} By position. The one past the last line is the draft. */
  #edits = new Map();
  #position = 0;

  /**
   * Remembers `line`, unless it is blank, a repeat or holds a secret.
   * @param {string} line
   */
  add(line) {
    const isWorthKeeping = line.trim() !== "" && line !== this.#lines.at(-1);
    if (isWorthKeeping && !splitSecret(line).secret) this.#lines.push(line);
    this.rewind();
  }

  /** @param {string} line */
  remove(line) {
    this.#lines = this.#lines.filter((kept) => kept !== line);
    this.rewind();
  }

  /** Forgets the edits and returns to the newest end. */
  rewind() {
    this.#edits.clear();
    this.#position = this.#lines.length;
  }

  /**
   * The line to show in place of `current`: its neighbour, or itself at either end.
   * @param {-1 | 1} direction
   * @param {string} current
   */
  step(direction, current) {
    this.#edits.set(this.#position, current);
    this.#position = Math.max(0, Math.min(this.#lines.length, this.#position + direction));
    return this.#edits.get(this.#position) ?? this.#lines[this.#position];
  }
}
