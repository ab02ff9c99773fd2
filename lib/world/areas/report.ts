import type { GameWorld } from "../core/game_world.ts";
import { warnings } from "../authoring/warnings.ts";
import type { Area, AreaReport } from "../../game/areas.ts";
import { alphabetically } from "../../game/names.ts";
import { type Entry, holderOf } from "../tables/records.ts";
import { WON } from "../mechanics/quests.ts";
import { areaNamed, areasOf } from "./areas.ts";

/** The facts about some areas, or all. Each is worked out when it is read. */
export function* reportsOn(world: GameWorld, names?: readonly string[]): Iterable<AreaReport> {
  for (const name of names ?? areasOf(world).map((area) => area.name)) {
    const area = areaNamed(world, name);
    if (area) yield reportOn(world, area);
  }
}

/** It takes time in step with the area. */
export function reportOn(world: GameWorld, area: Area): AreaReport {
  const entries = world.entriesIn(area.name);
  const count = (kind: Entry["kind"]) => entries.filter((entry) => entry.kind === kind).length;
  const namesOf = (keys: readonly string[]) =>
    keys.flatMap((key) => world.player(key)?.name ?? []).sort(alphabetically);
  const winners = entries.flatMap((it) =>
    it.kind === "value" && it.name === WON.name && it.text !== "0" ? holderOf(it.subject) ?? [] : []
  );
  return {
    ...area,
    builders: namesOf(area.builders),
    counts: {
      rooms: count("room"),
      exits: count("exit"),
      items: count("item"),
      rules: count("rule"),
    },
    size: world.areas.sizeOf(area.name),
    warnings: world.within(area.name, () => warnings(world)).map(({ text }) => text),
    finishers: namesOf(winners),
  };
}
