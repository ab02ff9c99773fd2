import type { PlayerKey } from "../../game/game.ts";
import { matchesCode } from "./codes.ts";
import type { Clock } from "../session/clock.ts";
import { RecentCounts } from "../session/limits.ts";

/** What OWASP advises for PBKDF2 with SHA-256. Each hash names its own count, so this may rise. */
const ITERATIONS = 600_000;
const HASH = /^pbkdf2-sha256:([1-9]\d{0,7}):((?:[0-9a-f]{2})+):[0-9a-f]{64}$/;

const FAILURE_MEMORY = 15 * 60_000;
const FIRST_DELAY = 250;
const LONGEST_DELAY = 8000;
/** A whole class may share an address, so their first few slips cost the others nothing. */
const FREE_FAILURES_PER_ADDRESS = 5;

export function isPasswordHash(text: string): boolean {
  return HASH.test(text);
}

export interface PasswordOptions {
  readonly clock: Clock;
  randomBytes(count: number): Uint8Array;
  readonly iterations?: number;
}

/** One try at a password. */
export interface Guess {
  readonly player: PlayerKey;
  readonly address: string;
  readonly secret: string;
  readonly hash: string;
  /** False once its connection has gone: it then need not be checked. */
  isAwaited(): boolean;
}

/** Makes and checks hashes, off the game's thread and one at a time, and slows wrong guesses. */
export class Passwords {
  readonly #options: PasswordOptions;
  readonly #failures = new RecentCounts(FAILURE_MEMORY);
  readonly #queues = new Map<string, Promise<unknown>>();

  constructor(options: PasswordOptions) {
    this.#options = options;
  }

  /** Requests from one address wait for each other, so that they cannot crowd out the rest. */
  hash(secret: string, address = ""): Promise<string> {
    const { randomBytes, iterations = ITERATIONS } = this.#options;
    return this.#inQueue(
      `address ${address}`,
      () => this.#derive(secret, iterations, hex(randomBytes(16))),
    );
  }

  /** A wrong guess holds its name's and its address's queues, so more connections gain nothing. */
  verify(guess: Guess): Promise<boolean> {
    const [byAddress, byName] = [`address ${guess.address}`, `name ${guess.player}`];
    return this.#inQueue(byAddress, async () => {
      if (!guess.isAwaited()) return false;
      const isRight = await this.#inQueue(byName, async () => {
        const matches = await this.#matches(guess);
        if (matches) this.#failures.forget(byName);
        else await this.#punish(byName, 0);
        return matches;
      });
      if (!isRight) await this.#punish(byAddress, FREE_FAILURES_PER_ADDRESS);
      return isRight;
    });
  }

  async #matches({ secret, hash }: Guess): Promise<boolean> {
    const [, iterations, salt] = HASH.exec(hash) ?? [];
    if (salt === undefined) return matchesCode(secret, hash);
    const guessed = await this.#derive(secret, Number(iterations), salt);
    // Every character is compared, so that the time taken tells nothing.
    return [...hash].reduce((sum, digit, at) => sum + Number(digit !== guessed[at]), 0) === 0;
  }

  async #punish(key: string, free: number): Promise<void> {
    const { clock } = this.#options;
    const failures = this.#failures.add(key, clock.now()) - free;
    if (failures > 0) await clock.sleep(Math.min(FIRST_DELAY * 2 ** (failures - 1), LONGEST_DELAY));
  }

  #derive(secret: string, iterations: number, salt: string): Promise<string> {
    return this.#inQueue("processor", async () => {
      const text = new TextEncoder().encode(secret.normalize("NFC"));
      const key = await crypto.subtle.importKey("raw", text, "PBKDF2", false, ["deriveBits"]);
      const saltBytes = Uint8Array.from(salt.match(/../g) ?? [], (pair) => parseInt(pair, 16));
      const method = { name: "PBKDF2", hash: "SHA-256", salt: saltBytes, iterations };
      const bits = new Uint8Array(await crypto.subtle.deriveBits(method, key, 256));
      return `pbkdf2-sha256:${iterations}:${salt}:${hex(bits)}`;
    });
  }

  #inQueue<T>(queue: string, work: () => Promise<T>): Promise<T> {
    const result = (this.#queues.get(queue) ?? Promise.resolve()).then(work);
    const end = result.catch(() => {}).then(() => {
      if (this.#queues.get(queue) === end) this.#queues.delete(queue);
    });
    this.#queues.set(queue, end);
    return result;
  }
}

function hex(bytes: Uint8Array): string {
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}
