// `check` and `solve` read all of an area at once, while other players wait.
import type { GameWorld } from "../core/game_world.ts";
import { VISIBLE } from "../mechanics/visibility.ts";
import { COST } from "../tables/budget.ts";
import { type AreaName, type Entry, lengthOf } from "../tables/records.ts";
import { effectsOf, innermost } from "../tables/rule_syntax.ts";

/** In conditions, effects and braces. The built-in adventure has a tenth as many. */
const MOST_CLAUSES = 15_000;
/** A text that has to be parsed counts as a clause for each so many characters. */
const CLAUSE_LENGTH = 10;

function clausesIn(entry: Entry): number {
  if (entry.kind === "value" && entry.name === VISIBLE.name) return lengthOf(entry) / CLAUSE_LENGTH;
  const text = entry.kind === "room"
    ? entry.scene
    : entry.kind === "item"
    ? entry.description
    : "text" in entry
    ? entry.text
    : "";
  const braces = text.includes("{") ? text.lastIndexOf("}") - text.indexOf("{") : 0;
  const inBraces = Math.max(0, braces) / CLAUSE_LENGTH;
  if (entry.kind !== "rule") return inBraces;
  const { conditions, event: { detail = "" } } = entry.syntax;
  return inBraces + detail.length / CLAUSE_LENGTH + innermost(conditions).length +
    effectsOf(entry.syntax).length;
}

/** Whether an area has more rules and braces than a running server can study. */
export function isTooBulky(world: GameWorld, area: AreaName): boolean {
  let clauses = 0;
  for (const entry of world.areas.entriesIn(area)) {
    if ((clauses += clausesIn(entry)) > MOST_CLAUSES) return true;
  }
  // The caller is about to read them all.
  world.budget.count(Math.floor(clauses) * COST.effect);
  return false;
}
