// The events that bring one item to another. Each answers for the others, so nobody guesses the verb.
import type { Trigger } from "../core/mechanic.ts";
import { countsAs, itemNamed } from "../core/refs.ts";
import type { Turn } from "../core/turn.ts";
import type { Fired } from "../core/verbs/carrying.ts";
import { ANYTHING, fire, rulesFor } from "../language/firing.ts";
import type { Item } from "../tables/records.ts";
import { fireOrHelp } from "./helping.ts";
import { lockRefusal } from "./locks.ts";
import { IS_WORN, isClosed, isHolder } from "./traits.ts";

export const USE_ON: Trigger = {
  name: "use on",
  forms: ["use ITEM|anything on ITEM"],
  help: "One item is used on another.",
};
export const PUT: Trigger = {
  name: "put",
  forms: ["put ITEM|anything in|on ITEM"],
  help: "Before one item is put in another, which need not be a container.",
};
export const GIVE: Trigger = {
  name: "give",
  forms: ["give ITEM|anything to ITEM"],
  help: "An item is offered. The player keeps it unless the rule removes it.",
};

/** What is worn is not handed over, and nothing goes into what is shut. */
function isBarred(turn: Turn, event: Trigger, item: Item, target: Item): boolean {
  const { world } = turn;
  if (event === USE_ON) return false;
  const isShut = isClosed(world, target) || (isHolder(world, target) && lockRefusal(turn, target));
  return IS_WORN.isSet(world, item) || (event === PUT && !!isShut);
}

/** Fires a rule that names both items, whichever verb it was written for, the typed one first. */
export function firePair(turn: Turn, typed: Trigger, item: Item, target: Item): Fired | undefined {
  if (rulesFor(turn.world, target).length === 0) return undefined;
  const fits = (ref?: string) =>
    ref !== undefined && countsAs(turn.world, item, itemNamed(turn.world, ref)?.id);
  return fireOrHelp(turn, target, (occasion) => {
    for (const event of new Set([typed, USE_ON, PUT, GIVE])) {
      if (isBarred(turn, event, item, target)) continue;
      const fired = fire(turn, event, target, { ...occasion, fits });
      if (fired) return fired;
    }
  });
}

/** Fires a rule for bringing `anything` to the target. */
export function fireCatchAll(turn: Turn, event: Trigger, target: Item): Fired | undefined {
  return fire(turn, event, target, { fits: (detail) => detail === ANYTHING, target });
}
