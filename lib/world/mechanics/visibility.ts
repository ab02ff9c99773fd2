// Things and exits that exist only for some players.
import type { GameWorld } from "../core/game_world.ts";
import { onceUsed } from "../core/hook.ts";
import type { Mechanic } from "../core/mechanic.ts";
import { Property } from "../core/property.ts";
import { Reader } from "../core/reader.ts";
import { isHidden } from "../core/sight.ts";
import { propertyOf } from "../core/values.ts";
import { holds } from "../language/firing.ts";
import { parseSteadyConditions } from "../language/parser.ts";
import { costOfParsing } from "../tables/budget.ts";
import { subjectOf, type Value } from "../tables/records.ts";
import type { Clause } from "../tables/rule_syntax.ts";

export const VISIBLE = new Property({
  name: "visible",
  on: ["exit", "item"],
  takes: "condition",
  help: "It exists only for players of whom this holds: if has lamp",
  isOwn: true,
  read: (reader, rulebook) => void parseSteadyConditions(reader, rulebook, "visible"),
});

const PARSED = new WeakMap<Value, readonly Clause[]>();

/** The value's text was checked when it was set. */
function conditionsOf({ rulebook }: GameWorld, value: Value): readonly Clause[] {
  let conditions = PARSED.get(value);
  if (!conditions) {
    PARSED.set(
      value,
      conditions = parseSteadyConditions(new Reader(value.text), rulebook, "visible"),
    );
  }
  return conditions;
}

/** The conditions that a value holds, if it is `visible`. */
export function conditionsIn(world: GameWorld, value: Value): readonly Clause[] | undefined {
  return propertyOf(world, value) === VISIBLE ? conditionsOf(world, value) : undefined;
}

export const VISIBILITY: Mechanic = {
  name: "visibility",
  values: [VISIBLE],
  hooks: onceUsed([VISIBLE], [
    isHidden.or((world, player, thing) => {
      const value = world.attributes.value(subjectOf(thing), VISIBLE.name);
      if (!value || !world.budget.heeds(thing)) return !!value;
      const outer = world.budget.chargeTo(value);
      world.budget.spend(costOfParsing(value.text));
      const isSeen = conditionsOf(world, value).every((it) => holds({ world, player }, it));
      world.budget.chargeTo(outer);
      return !isSeen;
    }),
  ]),
};
