import { FIRST_VERBS, isNewerVerb } from "../../game/release_1.ts";
import { Dispatcher } from "../../game/verb.ts";
import { familyOf } from "../tables/attributes.ts";
import type { OwnerKind } from "../tables/records.ts";
import type { MechanicSet } from "./hook.ts";
import type { Condition, Effect, Mechanic, Trigger } from "./mechanic.ts";
import type { Property } from "./property.ts";
import type { Verb } from "./verb.ts";

/** A game's mechanics, with their words indexed. Of two with one name, the later one counts. */
export class Rulebook {
  /** Release 1's verbs in their old order, then the newer ones. */
  readonly dispatcher: Dispatcher<Verb>;
  /** Every value that has a meaning. */
  readonly values: readonly Property[];
  /** Events by name. */
  readonly events: ReadonlyMap<string, Trigger>;
  /** Conditions by name. */
  readonly conditions: ReadonlyMap<string, Condition>;
  /** Effects by name. */
  readonly effects: ReadonlyMap<string, Effect>;
  /** The mechanics at work in a world that has values or rules. */
  readonly all: MechanicSet;
  /** Those at work in a plain world. */
  readonly plain: MechanicSet;
  readonly #valuesByName: ReadonlyMap<string, readonly Property[]>;

  /** Installs the mechanics' hooks, in order. */
  constructor(mechanics: readonly Mechanic[]) {
    this.values = mechanics.flatMap(({ values }) => values ?? []);
    this.#valuesByName = Map.groupBy(this.values.toReversed(), ({ name }) => name);
    this.events = byName(mechanics.flatMap(({ events }) => events ?? []));
    this.conditions = byName(mechanics.flatMap(({ conditions }) => conditions ?? []));
    this.effects = byName(mechanics.flatMap(({ effects }) => effects ?? []));
    const verbs = [...byName(mechanics.flatMap(({ verbs }) => verbs ?? [])).values()]
      .map((verb) =>
        verb.moreHelp ? { ...verb, help: `${verb.help} ${verb.moreHelp(this)}` } : verb
      );
    this.dispatcher = new Dispatcher(verbs.sort((a, b) => rank(a) - rank(b)));
    this.all = installed(mechanics);
    this.plain = installed(mechanics.filter(({ needsValues }) => !needsValues));
  }

  /** What a value's name means on that kind of owner, or on any if none is given. */
  value(name: string, kind?: OwnerKind): Property | undefined {
    return this.#valuesByName.get(familyOf(name))?.find(({ on }) => !kind || on.includes(kind));
  }

  /** The single values that mean something on a kind of owner. */
  valuesOn(kind: OwnerKind): Property[] {
    return this.values.filter(({ on, name }) => on.includes(kind) && !name.endsWith(":"));
  }
}

function byName<T extends { readonly name: string }>(records: readonly T[]): Map<string, T> {
  return new Map(records.map((record) => [record.name, record]));
}

function rank({ name }: Verb): number {
  return isNewerVerb(name) ? FIRST_VERBS.length : FIRST_VERBS.indexOf(name);
}

function installed(mechanics: readonly Mechanic[]): MechanicSet {
  const set = { names: mechanics.map(({ name }) => name) };
  for (const { hooks = [] } of mechanics) for (const install of hooks) install(set);
  return set;
}
