import { join } from "node:path";
import { causeOf } from "../../base/errors.ts";
import { fileNamePart } from "../../base/file_name.ts";
import type { PlayerKey } from "../../game/game.ts";
import type { Transcripts } from "../session/observers.ts";
import { isTaken } from "./files.ts";

const MB = 1_000_000;
/** In characters. A longer name is cut, and a number made from all of it is added. */
const LONGEST_NAME = 48;
const encoder = new TextEncoder();

/** Transcripts in a real folder. A failing disk costs transcripts, and never stops the game. */
export class TranscriptFolder implements Transcripts {
  readonly #path: string;
  readonly #log: (line: string) => void;
  /** In bytes, for one file and for all. */
  readonly #limits: readonly [number, number];
  readonly #sizes = new Map<string, number>();
  readonly #warnings = new Set<string>();
  #total = 0;
  #unwritten = new Map<string, string>();
  #writing: Promise<void> | undefined;

  /** A folder for all is made at once, so that a bad path is found at start-up. */
  constructor(
    path: string,
    readonly areForAll: boolean,
    log: (line: string) => void,
    budget = 100 * MB,
  ) {
    this.#path = path;
    this.#log = log;
    this.#limits = areForAll ? [100 * MB, 5000 * MB] : [10 * MB, budget];
    if (areForAll) this.#makeFolder();
    for (const { name } of isTaken(path) ? Deno.readDirSync(path) : []) {
      if (name.startsWith("transcript-")) this.#grow(name, Deno.lstatSync(join(path, name)).size);
    }
  }

  nameFor(player: PlayerKey): string {
    const part = [...fileNamePart(player)];
    if (part.length <= LONGEST_NAME) return `transcript-${part.join("")}.txt`;
    const hash = encoder.encode(player)
      .reduce((sum, byte) => BigInt.asUintN(64, (sum ^ BigInt(byte)) * 0x100000001b3n), 1n);
    return `transcript-${part.slice(0, LONGEST_NAME).join("")}.${hash.toString(36)}.txt`;
  }

  hasRoomFor(player: PlayerKey): boolean {
    return this.#hasRoomIn(this.nameFor(player));
  }

  write(player: PlayerKey, text: string): void {
    const name = this.nameFor(player);
    if (!this.#hasRoomIn(name)) {
      const [each, all] = this.#limits.map((limit) => limit / MB);
      return this.#warnOnce(`${name} is cut short: the limits are ${each} MB, and ${all} in all.`);
    }
    this.#grow(name, encoder.encode(text).length + 1);
    this.#unwritten.set(name, `${this.#unwritten.get(name) ?? ""}${text}\n`);
    this.#writing ??= this.#writeAll();
  }

  /** Waits for what is unwritten. */
  async flush(): Promise<void> {
    await this.#writing;
  }

  #hasRoomIn(name: string): boolean {
    return (this.#sizes.get(name) ?? 0) < this.#limits[0] && this.#total < this.#limits[1];
  }

  #grow(name: string, bytes: number): void {
    this.#sizes.set(name, (this.#sizes.get(name) ?? 0) + bytes);
    this.#total += bytes;
  }

  async #writeAll(): Promise<void> {
    // The rest of the batch adds its lines first.
    await Promise.resolve();
    while (this.#unwritten.size > 0) {
      const files = this.#unwritten;
      this.#unwritten = new Map();
      for (const [name, text] of files) {
        try {
          if (!isTaken(this.#path)) this.#makeFolder();
          await Deno.writeTextFile(join(this.#path, name), text, { append: true, mode: 0o600 });
        } catch (error) {
          this.#warnOnce(`Part of a transcript in ${this.#path} is lost: ${causeOf(error)}.`);
        }
      }
    }
    this.#writing = undefined;
  }

  #makeFolder(): void {
    Deno.mkdirSync(this.#path, { recursive: true });
  }

  #warnOnce(warning: string): void {
    if (!this.#warnings.has(warning)) this.#log(warning);
    this.#warnings.add(warning);
  }
}
