// What deleting something would take with it, and what it would leave pointing at nothing.
import type { Losses } from "../../game/workshop_protocol.ts";
import type { GameWorld } from "../core/game_world.ts";
import { ParseError } from "../core/reader.ts";
import { resolve } from "../core/refs.ts";
import { mentionsIn } from "../core/values.ts";
import { builtPlaceOf } from "../origins/origins.ts";
import type { Entry, Rule, Value } from "../tables/records.ts";
import { referrersOf } from "../tables/references.ts";
import { type Inspected, listing } from "./links.ts";

export function lossesOf(world: GameWorld, it: Inspected): Losses {
  // A player's things are dropped.
  const doomed = new Set<Entry>(it !== "world" && it.kind !== "player" ? [it] : []);
  const gone: Exclude<Entry, Value>[] = [];
  for (const next of doomed) {
    for (const entry of referrersOf(world, next)) {
      if (isVisitor(world, entry) || doomed.has(entry)) continue;
      doomed.add(entry);
      if (entry.kind !== "value") gone.push(entry);
    }
  }
  const isDoomed = (name: string) => {
    const named = resolve(world, name);
    return !!named && named !== "world" && doomed.has(named);
  };
  const dependants = [...world.attributes.rules(), ...world.attributes.values()]
    .filter((entry) => !doomed.has(entry))
    .filter((entry) => namesIn(world, entry).some(isDoomed))
    .map((entry) => entry.kind === "rule" ? entry : world.thing(entry.subject) ?? "world");
  const ofKind = (kind: string) => listing(world, gone.filter((it) => it.kind === kind));
  return {
    gone: { exits: ofKind("exit"), items: ofKind("item"), rules: ofKind("rule") },
    dependants: listing(world, [...new Set(dependants)]),
  };
}

/** Players, and the things that they have brought, are sent back. */
function isVisitor(world: GameWorld, entry: Entry): boolean {
  if (entry.kind !== "item") return entry.kind === "player";
  return (builtPlaceOf(world, entry) ?? entry.place) !== entry.place;
}

function namesIn(world: GameWorld, entry: Rule | Value): string[] {
  const mentions = entry.kind === "rule" ? entry.syntax.mentions : mentionsIn(world, entry);
  return mentions instanceof ParseError ? [] : mentions
    .filter(({ kind }) => ["room", "item", "place", "subject"].includes(kind))
    .map(({ name }) => name);
}
