import { clean } from "../../base/clean.ts";
import { BUILDER, type PlayerKey } from "../../game/game.ts";
import { fold } from "../../game/names.ts";
import type { AccountKey } from "./accounts.ts";
import { Ledger, NAME } from "./ledger.ts";

export interface Ban {
  /** Where they were last seen, if that was another machine. */
  readonly address?: string;
  readonly reason?: string;
}

/** What the server keeps about one game, out of that game's reach: roles, mutes, bans and records. */
export class AccessList {
  readonly #builders = new Set<AccountKey>();
  readonly #muted = new Set<AccountKey>();
  readonly #banned = new Map<AccountKey, Ban>();
  readonly #records = new Map<string, Map<string, unknown>>();
  readonly #guarded: (key: AccountKey) => void;

  readonly ledger: Ledger = new Ledger([
    { usage: "builder NAME", pattern: NAME, apply: (name) => this.#builders.add(fold(name)) },
    { usage: "unbuilder NAME", pattern: NAME, apply: (name) => this.#builders.delete(fold(name)) },
    { usage: "mute NAME", pattern: NAME, apply: (name) => this.#muted.add(fold(name)) },
    { usage: "unmute NAME", pattern: NAME, apply: (name) => this.#muted.delete(fold(name)) },
    {
      usage: "ban NAME [ADDRESS] [because REASON]",
      pattern: /^(\S+)(?:\s+(?!because\s)(\S+))?(?:\s+because\s+(.+))?$/s,
      apply: (name, address, reason) => {
        const ban = { address: address || undefined, reason: clean(reason) || undefined };
        this.#banned.set(fold(name), ban);
        this.#guarded(fold(name));
      },
    },
    { usage: "unban NAME", pattern: NAME, apply: (name) => this.#banned.delete(fold(name)) },
    {
      usage: "record KIND KEY [JSON]",
      pattern: /^(\S+)\s+(\S+)(?:\s+(.+))?$/s,
      apply: (kind, key, json) => {
        const records = this.#records.get(kind) ?? new Map<string, unknown>();
        if (json === "") records.delete(key);
        else this.#records.set(kind, records.set(key, JSON.parse(json)));
      },
    },
  ]);

  /** `guarded` hears of each name that is banned. */
  constructor(guarded: (key: AccountKey) => void = () => {}) {
    this.#guarded = guarded;
  }

  /** As lines of the keys file. */
  get lines(): string[] {
    return [
      ...[...this.#builders].map((key) => `builder ${key}`),
      ...[...this.#muted].map((key) => `mute ${key}`),
      ...[...this.#banned].map(([key, ban]) => banLine(key, ban)),
      ...[...this.#records].flatMap(([kind, records]) =>
        [...records].map(([key, value]) => recordLine(kind, key, value))
      ),
    ];
  }

  get muted(): ReadonlySet<AccountKey> {
    return this.#muted;
  }

  get banned(): ReadonlyMap<AccountKey, Ban> {
    return this.#banned;
  }

  /** Whom an account plays: Builder if it has that role, as the account called Builder always has. */
  characterOf(account: AccountKey): PlayerKey {
    return this.#builders.has(account) ? BUILDER : account;
  }

  setBuilder(account: AccountKey, hasRole: boolean): void {
    this.ledger.write(`${hasRole ? "builder" : "unbuilder"} ${account}`);
  }

  isBannedAddress(address: string): boolean {
    return this.#banned.values().some((ban) => ban.address === address);
  }

  mute(account: AccountKey): void {
    this.ledger.write(`mute ${account}`);
  }

  ban(account: AccountKey, { address, reason }: Ban): void {
    address ??= this.#banned.get(account)?.address;
    this.ledger.write(banLine(account, { address, reason }));
  }

  /** Returns whether there was anything to lift. */
  lift(what: "mute" | "ban", account: AccountKey): boolean {
    const isThere = (what === "mute" ? this.#muted : this.#banned).has(account);
    if (isThere) this.ledger.write(`un${what} ${account}`);
    return isThere;
  }

  /** The facts of one kind. A host may have edited them, so their shape is not certain. */
  records(kind: string): ReadonlyMap<string, unknown> {
    return this.#records.get(kind) ?? new Map();
  }

  /** `kind` and `key` are one word each. `value` goes as JSON, and `undefined` removes it. */
  setRecord(kind: string, key: string, value: unknown): void {
    this.ledger.write(recordLine(kind, key, value));
  }
}

function banLine(key: AccountKey, { address, reason }: Ban): string {
  return ["ban", key, address, reason && `because ${reason}`].filter(Boolean).join(" ");
}

function recordLine(kind: string, key: string, value: unknown): string {
  return `record ${kind} ${key} ${JSON.stringify(value) ?? ""}`;
}
