// How much one command may do. Work is counted and not timed, so a game goes the same way on any
// machine. The tables count what is read and changed, so no mechanic needs to know of this.
import type { AreaName, Entry, Owner } from "./records.ts";

/** The work that one command, or one view, may do. */
export const ALLOWANCE = 150_000;
/** It may do so much more for each player whom it could touch. */
const PER_PLAYER = 1000;

/** What each kind of work counts. A unit takes about a tenth of a microsecond. */
export const COST = {
  /** To find one value, or to pass over one in a list. */
  value: 1,
  /** To pass over a rule or an exit. */
  member: 2,
  player: 1 / 4,
  /** To list an item, which is then usually named, sorted or compared. */
  item: 8,
  /** To test a condition, fill in braces or say a line. */
  clause: 8,
  effect: 20,
  change: 40,
} as const;

/** What it counts to read, send or store so many characters. */
export function costOfText(length: number): number {
  return Math.floor(length / 4);
}

/** The same to parse a text. It counts even if the result is remembered, so no game depends on that. */
export function costOfParsing(text: string): number {
  return 2 * text.length;
}

/** Thrown to end a command. Whoever opened the budget takes the command back. */
export class OverBudget extends Error {
  /** `culprit` is the rule, or the holder of a text or a condition, that cost the most. */
  constructor(readonly culprit: Entry | undefined, readonly area: AreaName | undefined) {
    super("the command is over its budget");
  }
}

/** What a budget needs to know of its world. */
export interface Terms {
  /** The area that the running command is in. */
  scope(): AreaName | undefined;
  /** How many connected players stand in an area, or in the main world. */
  playersIn(area: AreaName | undefined): number;
}

/** Counts a world's work, and ends a command that does too much. */
export class Budget {
  /** All the work that has ever been counted. */
  spent = 0;
  /** No rule, braces or `visible if` is heeded, so that a command is sure to end. */
  areRulesOff = false;
  /**
   * How many more records play may add. It is finite only in a private copy, where the main world
   * is not Builder's.
   */
  spare = Infinity;
  /** Builder is the host, or someone whom the host trusts with the server. */
  isTrusted = true;
  /** The open areas whose things have cost too much elsewhere. Their rules hold only at home. */
  readonly unwelcome: Set<AreaName> = new Set();
  readonly #terms: Terms;
  /** Where the command began, and the work that the things of each other area have caused. */
  #home: AreaName | undefined;
  readonly #guests = new Map<AreaName, number>();
  #limit = Infinity;
  /** What each player adds to the limit. They are counted only if it comes to that. */
  #perPlayer = 0;
  /** Whose work is being done, and since when. Nobody's is the engine's own. */
  #payer: Entry | undefined;
  #since = 0;
  #culprit: Entry | undefined;
  #culpritCost = 0;
  /** The work of all payers, less the engine's own. */
  #lead = 0;

  constructor(terms: Terms) {
    this.#terms = terms;
  }

  /** Starts a command that has this share of the usual allowance. */
  open(share: number): void {
    this.#limit = (this.#since = this.spent) + ALLOWANCE * share;
    this.#payer = this.#culprit = undefined;
    this.#culpritCost = this.#lead = 0;
    this.#perPlayer = PER_PLAYER * share;
    this.#home = this.#terms.scope();
    if (this.#guests.size > 0) this.#guests.clear();
  }

  /** Whether the running command heeds an owner's rules and `visible if`. */
  heeds(owner: Owner): boolean {
    if (this.areRulesOff) return false;
    const area = owner !== "world" && owner.kind === "item" ? owner.area : undefined;
    return area === undefined || area === this.#home || !this.unwelcome.has(area);
  }

  /** Lets the running command do a share of the usual allowance more. */
  extend(share: number): void {
    this.#limit += ALLOWANCE * share;
  }

  /** Lifts the limit. */
  close(): void {
    this.#limit = Infinity;
  }

  /** Counts work where a command cannot safely be ended. */
  count(units: number): void {
    this.spent += units;
  }

  /** Counts work, and throws if it is too much. */
  spend(units: number): void {
    if ((this.spent += units) > this.#limit) this.#review();
  }

  /** Whether the main world may be of any size. */
  get isMainFree(): boolean {
    return this.isTrusted && this.spare === Infinity;
  }

  /** Counts the work from now on as a record's. Gives the last payer, to be put back afterwards. */
  chargeTo(payer: Entry | undefined): Entry | undefined {
    const [last, cost] = [this.#payer, this.spent - this.#since];
    if (last && cost > this.#culpritCost) [this.#culprit, this.#culpritCost] = [last, cost];
    if (last?.area !== undefined && last.area !== this.#home && isOnItem(last)) {
      this.#guests.set(last.area, (this.#guests.get(last.area) ?? 0) + cost);
    }
    // Only Builder fills the main world, so it may be of any size.
    const isFree = !last && this.isMainFree && this.#terms.scope() === undefined;
    if (isFree) this.#limit += cost;
    else this.#lead += last ? cost : -cost;
    this.#payer = payer;
    this.#since = this.spent;
    return last;
  }

  #review(): void {
    this.chargeTo(this.#payer);
    const area = this.#terms.scope();
    if (this.spent > this.#limit && this.#perPlayer > 0) {
      this.#limit += this.#perPlayer * this.#terms.playersIn(area);
      this.#perPlayer = 0;
    }
    if (this.spent <= this.#limit) return;
    this.close();
    const total = this.#guests.values().reduce((sum, cost) => sum + cost, 0);
    for (const [guest, cost] of total > ALLOWANCE / 2 ? this.#guests : []) {
      if (cost >= total / this.#guests.size) this.unwelcome.add(guest);
    }
    throw new OverBudget(this.#lead > 0 ? this.#culprit : undefined, area);
  }
}

function isOnItem(entry: Entry): boolean {
  return "subject" in entry && entry.subject.startsWith("item ");
}
