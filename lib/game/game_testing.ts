import type { Game, Step } from "./game.ts";
import { fold } from "./names.ts";

/** Plays any game with no server. It keeps the save, and what each player overheard. */
export class Driver<G extends Game = Game> {
  /** What a server would have written: a snapshot, then every step's lines. */
  readonly save: string[];
  readonly log: readonly string[];
  readonly #heard = new Map<string, string[]>();

  /** Loads a file's lines, none of which may be bad, and starts the game. */
  constructor(readonly game: G, lines: Iterable<string> = []) {
    for (const line of lines) {
      const fault = /^\s*(?:#|$)/.test(line) ? undefined : game.load(line.trim());
      if (fault) throw new Error(`loading "${line}": ${fault}`);
    }
    this.log = game.start();
    this.save = [...game.snapshot()];
  }

  join(name: string): string {
    return this.keep(this.game.join(name));
  }

  /** Joins, and gives a function that types as that player. */
  seat(name: string): (...lines: string[]) => string {
    this.join(name);
    return (...lines) => this.type(name, ...lines);
  }

  leave(name: string): void {
    this.keep(this.game.leave(fold(name)));
  }

  /** Types each line, and returns the last reply. `say TEXT` is speech, as in a session. */
  type(name: string, ...lines: string[]): string {
    const [game, key] = [this.game, fold(name)];
    return lines.map((line) => {
      const isSpeech = line.startsWith("say ") && !game.claims(key, line, true);
      return this.keep(isSpeech ? game.hear(key, line.slice("say ".length)) : game.run(key, line));
    }).at(-1) ?? "";
  }

  /** The notices that a player has had since the last call. */
  heardBy(name: string): string {
    return this.#heard.get(fold(name))?.splice(0).join("\n") ?? "";
  }

  roomOf(name: string): string {
    return this.game.view(fold(name)).name;
  }

  seenBy(name: string): string[] {
    return this.game.view(fold(name)).items.map(({ label }) => label);
  }

  carriedBy(name: string): string[] {
    return this.game.status(fold(name)).inventory.map(({ label }) => label);
  }

  gauge(name: string, gauge: string): number | undefined {
    return this.game.status(fold(name)).gauges.find((it) => it.name === gauge)?.value;
  }

  /** Records a step, and gives its reply. */
  keep({ before = [], reply, notices, save }: Step): string {
    for (const line of save) this.save.push(line);
    for (const { to, text } of notices) {
      for (const key of to) {
        if (!this.#heard.get(key)?.push(text)) this.#heard.set(key, [text]);
      }
    }
    return [...before, ...reply].join("\n");
  }
}
