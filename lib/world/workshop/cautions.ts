// Warnings for the inspector, at a cost that does not grow with the world.
import { slipsIn } from "../authoring/value_warnings.ts";
import { type Warning, warnings } from "../authoring/warnings.ts";
import { startRoom } from "../core/areas.ts";
import type { GameWorld } from "../core/game_world.ts";
import { type Rule, subjectOf, titleOf, type Value } from "../tables/records.ts";
import { type Inspected, MOST_LISTED } from "./links.ts";

/** Up to this many records, checking all of a world takes about 15 ms. */
const SMALL_WORLD = 5000;
/** About how many values a player gathers. */
const VALUES_EACH = 20;

/** The warnings that are about a thing, its values or its rules. The world gets all that are known. */
export function warningsAbout(world: GameWorld, it: Inspected): Warning[] {
  const all = isSmall(world) ? warnings(world) : nearbyWarnings(world, it);
  if (it === "world") return all;
  return all.filter(({ about }) =>
    about === it || (it.kind !== "rule" && "subject" in about && about.subject === subjectOf(it))
  );
}

export function isSmall(world: GameWorld): boolean {
  if (world.scope !== undefined) return world.areas.entriesIn(world.scope).size <= SMALL_WORLD;
  const { rooms, exits, items, players } = world.counts();
  return rooms + exits + items + world.next.rule + VALUES_EACH * players <= SMALL_WORLD;
}

/** What can be told from the thing alone. */
function nearbyWarnings(world: GameWorld, it: Inspected): Warning[] {
  const { attributes } = world;
  const entries = it !== "world" && it.kind === "rule"
    ? [it]
    : [attributes.valuesOn(subjectOf(it)), attributes.rulesOn(subjectOf(it))]
      .flatMap<Value | Rule>((list) => list.slice(0, MOST_LISTED));
  const found: Warning[] = entries
    .flatMap((about) => slipsIn(world, about).map((text) => ({ about, text })));
  if (it === "world" || it.kind !== "room") return found;
  const warn = (fault: string) => found.push({ about: it, text: `${titleOf(it)} ${fault}` });
  if (it.id !== startRoom(world) && world.exitsTo(it.id).length === 0) {
    warn("has no exit leading to it");
  }
  if (world.exitsFrom(it.id).length === 0) warn("has no exit");
  return found;
}
