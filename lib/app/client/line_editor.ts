import { firstGrapheme, lastGrapheme } from "./graphemes.ts";
import { CommandHistory } from "../../server/page/history.js";
import type { Action } from "./keys.ts";

/** The actions that change nothing but the line being typed. */
export type Edit = Exclude<
  Action,
  "enter" | "complete" | "interrupt" | "deleteOrLeave" | "clearScreen"
>;

/** The line being typed, as the text on each side of the cursor. */
export class LineEditor {
  before = "";
  after = "";
  readonly #history = new CommandHistory();
  #cut = "";

  get text(): string {
    return this.before + this.after;
  }

  /** Hands over the finished line and starts a new one. */
  enter(isSecret = false): string {
    const line = this.text;
    this.#history.add(isSecret ? "" : line);
    this.before = this.after = "";
    return line;
  }

  discard(): void {
    this.#history.rewind();
    this.before = this.after = "";
  }

  apply(edit: Edit): void {
    this.#edits[edit]();
  }

  readonly #edits: Record<Edit, () => unknown> = {
    previous: () => this.#recall(-1),
    next: () => this.#recall(1),
    left: () => this.#moveLeft(lastGrapheme(this.before)),
    right: () => this.#moveRight(firstGrapheme(this.after)),
    wordLeft: () => this.#moveLeft(lastWord(this.before)),
    wordRight: () => this.#moveRight(firstWord(this.after)),
    home: () => this.#moveLeft(this.before),
    end: () => this.#moveRight(this.after),
    backspace: () => this.#removeLeft(lastGrapheme(this.before)),
    delete: () => this.#removeRight(firstGrapheme(this.after)),
    cutWordLeft: () => this.#keep(this.#removeLeft(lastWord(this.before))),
    cutWordRight: () => this.#keep(this.#removeRight(firstWord(this.after))),
    cutToStart: () => this.#keep(this.#removeLeft(this.before)),
    cutToEnd: () => this.#keep(this.#removeRight(this.after)),
    pasteCut: () => this.before += this.#cut,
  };

  #recall(direction: -1 | 1): void {
    const line = this.#history.step(direction, this.text);
    if (line !== this.text) [this.before, this.after] = [line, ""];
  }

  #removeLeft(part: string): string {
    this.before = this.before.slice(0, this.before.length - part.length);
    return part;
  }

  #removeRight(part: string): string {
    this.after = this.after.slice(part.length);
    return part;
  }

  #moveLeft(part: string): void {
    this.after = this.#removeLeft(part) + this.after;
  }

  #moveRight(part: string): void {
    this.before += this.#removeRight(part);
  }

  #keep(part: string): void {
    if (part !== "") this.#cut = part;
  }
}

function lastWord(text: string): string {
  return text.slice(text.trimEnd().lastIndexOf(" ") + 1);
}

function firstWord(text: string): string {
  return /^ *[^ ]*/.exec(text)?.[0] ?? "";
}
