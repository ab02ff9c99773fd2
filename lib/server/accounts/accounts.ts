// Who people are. Accounts are the server's: no game, undo or rewind changes them.
import { fold } from "../../game/names.ts";
import {
  checkOf,
  CODE_LENGTH,
  hashOfCode,
  hashOfToken,
  isCodeHash,
  randomWord,
  type SecretTest,
  testFrom,
  TOKEN_LENGTH,
} from "./codes.ts";
import { Ledger, NAME } from "./ledger.ts";
import { Notes } from "./notes.ts";
import { isPasswordHash } from "./passwords.ts";

/** An account's name after `fold`. */
export type AccountKey = string;

/** How many browsers and links one account may be signed in with. The oldest gives way. */
export const MOST_TOKENS = 20;

/** What a class list says of someone. */
export interface Details {
  readonly fullName?: string;
  readonly id?: string;
}

/** One with no secret, and not locked, only keeps its name from people on other machines. */
export interface Account extends Details {
  readonly key: AccountKey;
  /** Of its password or code. */
  readonly hash?: string;
  /** It had a secret, which is lost. Nobody gets in until it has a new one. */
  readonly isLocked: boolean;
  /** Builder has replaced its secret, and its owner has not been in since. */
  readonly isReissued: boolean;
}

/** A secret that the host gives at each start, in place of an account's own. It is not stored. */
export interface Override {
  readonly key: AccountKey;
  readonly secret: string;
  readonly hash: string;
}

export class Accounts {
  override: Override | undefined;
  readonly notes: Notes = new Notes((line) => this.ledger.write(line));
  readonly #accounts = new Map<AccountKey, Account>();
  /** By account and then by the token's hash, its check of the secret. Oldest first. */
  readonly #tokens = new Map<AccountKey, Map<string, string>>();

  readonly ledger: Ledger = new Ledger([
    {
      usage: "account NAME [DETAILS]",
      pattern: /^(\S+)(?:\s+(\{.*))?$/s,
      apply: (name, json) => this.#change(name, detailsIn(json || "{}")),
    },
    {
      usage: "password NAME HASH",
      pattern: /^(\S+)\s+(\S+)$/,
      apply: (name, hash) => {
        if (!isPasswordHash(hash) && !isCodeHash(hash)) throw new SyntaxError();
        this.#replaceSecret(name, hash);
      },
    },
    { usage: "locked NAME", pattern: NAME, apply: (name) => this.#replaceSecret(name, undefined) },
    {
      usage: "reissued NAME",
      pattern: NAME,
      apply: (name) => this.#change(name, { isReissued: true }),
    },
    {
      usage: "returned NAME",
      pattern: NAME,
      apply: (name) => this.#change(name, { isReissued: false }),
    },
    {
      usage: "token NAME HASH CHECK",
      pattern: /^(\S+)\s+([0-9a-f]{64})\s+([0-9a-f]{12})$/,
      apply: (name, hash, check) => {
        const tokens = this.#tokens.get(fold(name)) ?? new Map<string, string>();
        this.#tokens.set(fold(name), tokens.set(hash, check));
        for (const old of [...tokens.keys()].slice(0, -MOST_TOKENS)) tokens.delete(old);
      },
    },
    {
      usage: "untoken NAME HASH",
      pattern: /^(\S+)\s+(\S+)$/,
      apply: (name, hash) => this.#tokens.get(fold(name))?.delete(hash),
    },
    ...this.notes.forms,
  ]);

  readonly #guarded: (key: AccountKey) => void;

  /** `guarded` hears of each account that gets a secret, or is locked. */
  constructor(guarded: (key: AccountKey) => void = () => {}) {
    this.#guarded = guarded;
  }

  /** As lines of the keys file. */
  get lines(): string[] {
    return [...this.all().flatMap(({ key }) => this.linesOf(key)), ...this.notes.lines];
  }

  /** The lines that make one account. */
  linesOf(key: AccountKey): string[] {
    const account = this.get(key);
    const tokens = [...this.#tokens.get(key) ?? []];
    const { hash, fullName, id, isLocked, isReissued } = account ?? {};
    const isDescribed = fullName !== undefined || id !== undefined;
    return [
      (isDescribed || (account && !hash && !isLocked)) && accountLine(key, { fullName, id }),
      hash && `password ${key} ${hash}`,
      isLocked && `locked ${key}`,
      isReissued && `reissued ${key}`,
      ...tokens.map(([token, check]) => `token ${key} ${token} ${check}`),
    ].filter((line) => typeof line === "string");
  }

  get(key: AccountKey): Account | undefined {
    return this.#accounts.get(key);
  }

  all(): Account[] {
    return [...this.#accounts.values()];
  }

  /** The hash that a secret has to match. */
  hashOf(key: AccountKey): string | undefined {
    return this.override?.key === key ? this.override.hash : this.get(key)?.hash;
  }

  /** Makes the account if need be, and changes the details that are given. */
  describe(key: AccountKey, { fullName, id }: Details = {}): void {
    this.ledger.write(accountLine(key, { fullName, id }));
  }

  /** Makes the account if need be. Its old secret and its tokens end. */
  setHash(key: AccountKey, hash: string): void {
    this.ledger.write(`password ${key} ${hash}`);
  }

  /** Like `setHash`, with a secret that is made up. */
  issueCode(key: AccountKey, length: number = CODE_LENGTH): string {
    const code = randomWord(length);
    this.setHash(key, hashOfCode(code));
    return code;
  }

  lock(key: AccountKey): void {
    this.ledger.write(`locked ${key}`);
  }

  setReissued(key: AccountKey, isReissued: boolean): void {
    if (isReissued === (this.get(key)?.isReissued ?? false)) return;
    this.ledger.write(`${isReissued ? "reissued" : "returned"} ${key}`);
  }

  /** A word that stands for the account's present `secret`, for a browser or a link to keep. */
  issueToken(key: AccountKey, secret: string): string {
    const token = randomWord(TOKEN_LENGTH);
    if (!this.get(key)) this.describe(key);
    this.ledger.write(`token ${key} ${this.#hashOfToken(key, token)} ${checkOf(secret, token)}`);
    return token;
  }

  /** If a token is one of this account's, how to recognise the secret that it stands for. */
  redeem(key: AccountKey, token: string): SecretTest | undefined {
    const check = this.#tokens.get(key)?.get(this.#hashOfToken(key, token));
    return check === undefined ? undefined : testFrom(check, token);
  }

  endToken(key: AccountKey, token: string): void {
    const hash = this.#hashOfToken(key, token);
    if (this.#tokens.get(key)?.has(hash)) this.ledger.write(`untoken ${key} ${hash}`);
  }

  /** Tied to the host's secret, so that a token ends when that comes, goes or changes. */
  #hashOfToken(key: AccountKey, token: string): string {
    return hashOfToken(token, this.override?.key === key ? this.override.secret : "");
  }

  #replaceSecret(name: string, hash: string | undefined): void {
    this.#change(name, { hash, isLocked: hash === undefined, isReissued: false });
    this.#tokens.delete(fold(name));
    this.#guarded(fold(name));
  }

  #change(name: string, change: Partial<Account>): void {
    const key = fold(name);
    const account = this.get(key) ?? { key, isLocked: false, isReissued: false };
    this.#accounts.set(key, { ...account, ...change });
  }
}

function accountLine(key: AccountKey, details: Details): string {
  return `account ${key} ${JSON.stringify(details)}`.replace(/ \{\}$/, "");
}

function detailsIn(json: string): Details {
  const { fullName, id }: Record<string, unknown> = JSON.parse(json);
  return { ...typeof fullName === "string" && { fullName }, ...typeof id === "string" && { id } };
}
