import { clean } from "../../base/clean.ts";
import { Masker } from "./masker.ts";
import { PROMPT } from "./reply_reader.ts";

/** Writes down a game that is played one line at a time, with no cursor to move. */
export interface Transcript {
  /** What to print when the greeting is over. */
  readonly firstPrompt: string;
  command(line: string): void;
  /** What to print for a line from the server. */
  line(text: string): string;
  /** What to print at the end of a reply. */
  prompt(): string;
}

/**
 * For piped commands: each is echoed after its prompt. Both wait for the answer, so neither the
 * last prompt nor a command that came after `quit` is printed.
 */
export class EchoedTranscript implements Transcript {
  readonly firstPrompt = "";
  #unanswered = "";
  readonly #masker = new Masker();

  command(line: string): void {
    this.#unanswered = `${PROMPT}${this.#masker.masked(clean(line))}\n`;
    this.#masker.sent(clean(line));
  }

  line(text: string): string {
    return `${this.#takeEcho()}${clean(text)}\n`;
  }

  prompt(): string {
    return `${this.#takeEcho()}\n`;
  }

  #takeEcho(): string {
    const echo = this.#unanswered;
    this.#unanswered = "";
    return echo;
  }
}

/** For a person at a terminal that echoes by itself but cannot move its cursor. */
export class TypedTranscript implements Transcript {
  readonly firstPrompt = `\n${PROMPT}`;
  #isAtPrompt = true;

  command(): void {
    this.#isAtPrompt = false;
  }

  line(text: string): string {
    const lineEnd = this.#isAtPrompt ? "\n" : "";
    this.#isAtPrompt = false;
    return `${lineEnd}${clean(text)}\n`;
  }

  prompt(): string {
    this.#isAtPrompt = true;
    return `\n${PROMPT}`;
  }
}
