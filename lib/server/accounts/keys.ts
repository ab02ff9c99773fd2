// `SAVE.keys`, which is private: the server's accounts, and what it keeps about its one game.
import { decodeText, separatorFault, splitLines } from "../../base/decode.ts";
import { InputError } from "../../base/errors.ts";
import { BEGIN, findLine, tornFrom } from "../../game/save/blocks.ts";
import type { KeysChange, StoredKeys } from "../../game/save/store.ts";
import { Runs } from "../class/runs.ts";
import { AccessList } from "./access_list.ts";
import { type AccountKey, Accounts } from "./accounts.ts";

const FORMAT = 3;
/** Starts a block whose batch also guarded this name in the save. */
const AWAITS = "# awaits ";

export class Keys implements StoredKeys {
  readonly header: string = `# mug keys ${FORMAT}`;
  readonly accounts: Accounts = new Accounts((key) => this.#guard(key));
  readonly access: AccessList = new AccessList((key) => this.#guard(key));
  readonly runs: Runs = new Runs();
  readonly #guarded = new Set<AccountKey>();
  #newlyGuarded: AccountKey[] = [];

  /**
   * Any fault is an error: passing over a line would let someone in. Only a last block is dropped,
   * if a crash cut it short, or came before the save `knows` the name that it was to guard.
   */
  static parse(
    bytes: Uint8Array,
    name: string,
    knows: (key: AccountKey) => boolean = () => true,
  ): Keys {
    const keys = new Keys();
    for (const [index, line] of linesThatCount(bytes, name, knows).entries()) {
      const fault = keys.#read(line);
      if (fault) throw new InputError(`${name}:${index + 1}: ${fault}`);
    }
    keys.takeChange();
    return keys;
  }

  /** Every name that has had a secret or a ban. The save lists them, in case the keys are lost. */
  get guarded(): ReadonlySet<AccountKey> {
    return this.#guarded;
  }

  get remarks(): string[] {
    return this.runs.lines;
  }

  snapshot(): string[] {
    return [...this.accounts.lines, ...this.access.lines];
  }

  /** Takes in the accounts that only `other` has. */
  adopt(other: Keys): void {
    for (const { key } of other.accounts.all()) {
      if (this.accounts.get(key)) continue;
      for (const line of other.accounts.linesOf(key)) this.accounts.ledger.write(line);
    }
  }

  /** Locks those of a save's guarded names that these keys know nothing of, and gives them. */
  lockUnknown(guarded: Iterable<AccountKey>): AccountKey[] {
    const lost = [...guarded].filter((key) => !this.#guarded.has(key) && !this.accounts.get(key));
    for (const key of lost) this.accounts.lock(key);
    return lost;
  }

  /** What has changed since the last call, if anything has. */
  takeChange(): KeysChange | undefined {
    const [ofAccounts, ofGame] = [this.accounts.ledger.take(), this.access.ledger.take()];
    const guarded = this.#newlyGuarded;
    if (guarded.length + ofAccounts.length + ofGame.length === 0) return undefined;
    this.#newlyGuarded = [];
    const awaits = guarded.slice(0, 1).map((key) => AWAITS + key);
    return { lines: [...awaits, ...ofAccounts, ...ofGame], guarded };
  }

  #guard(key: AccountKey): void {
    if (!this.#guarded.has(key)) this.#newlyGuarded.push(key);
    this.#guarded.add(key);
  }

  #read(line: string): string | undefined {
    const format = Number(/^# mug keys (\d+)/.exec(line)?.[1]);
    if (format > FORMAT) return `format ${format} is newer than this mugServer reads (${FORMAT}).`;
    if (line === "" || line.startsWith("#")) return separatorFault(line);
    return (this.access.ledger.knows(line) ? this.access : this.accounts).ledger.read(line);
  }
}

function linesThatCount(
  bytes: Uint8Array,
  name: string,
  knows: (key: AccountKey) => boolean,
): string[] {
  const torn = findLine(bytes, BEGIN) < 0 ? -1 : tornFrom(bytes);
  const whole = torn < 0 ? bytes : bytes.subarray(0, torn);
  if (torn >= 0 && findLine(whole, BEGIN) < 0) {
    throw new InputError(
      `${name} is cut short or damaged. Use a backup, or remove it and give out new codes.`,
    );
  }
  const lines = splitLines(decodeText(whole, name, { mayHoldSeparators: true })).map((line) =>
    line.trim()
  );
  const last = lines.lastIndexOf(BEGIN);
  const first = last < 0 || torn >= 0 ? "" : lines[last + 1];
  const isHalfDone = first.startsWith(AWAITS) && !knows(first.slice(AWAITS.length));
  return isHalfDone ? lines.slice(0, last) : lines;
}
