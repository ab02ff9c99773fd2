import type { GameWorld } from "../core/game_world.ts";
import { warnings } from "../authoring/warnings.ts";
import type { Area, AreaReport } from "../../game/areas.ts";
import { alphabetically } from "../../game/names.ts";
import type { BegunRun } from "../../game/progress.ts";
import { isComputer } from "../core/computer.ts";
import { type Entry, heldBy, holderOf } from "../tables/records.ts";
import { WON } from "../mechanics/quests.ts";
import { areaNamed, areasOf } from "../core/areas.ts";

/** The facts about some areas, or all. Each is worked out when it is read. */
export function* reportsOn(world: GameWorld, names?: readonly string[]): Iterable<AreaReport> {
  for (const name of names ?? areasOf(world).map((area) => area.name)) {
    const area = areaNamed(world, name);
    if (area) yield reportOn(world, area);
  }
}

/** A player has begun the main world, the area where they stand, and each where they have values. */
export function* begunRuns(world: GameWorld): Iterable<BegunRun> {
  const people = world.players().filter((player) => !isComputer(world, player));
  const present = Map.groupBy(people, ({ key }) => world.areaOf(heldBy(key)));
  for (const area of [undefined, ...world.areas.names()]) {
    const holders = area === undefined ? [] : world.entriesIn(area)
      .flatMap((it) => it.kind === "value" ? holderOf(it.subject) ?? [] : []);
    const here = (area === undefined ? people : present.get(area) ?? []).map(({ key }) => key);
    for (const key of new Set([...here, ...holders])) {
      const player = world.player(key);
      if (!player || isComputer(world, player)) continue;
      yield { player: key, area, hasWon: world.within(area, () => WON.isSet(world, player)) };
    }
  }
}

/** It takes time in step with the area. */
export function reportOn(world: GameWorld, area: Area): AreaReport {
  const entries = world.entriesIn(area.name);
  const count = (kind: Entry["kind"]) => entries.filter((entry) => entry.kind === kind).length;
  const namesOf = (keys: readonly string[]) =>
    keys.flatMap((key) => world.player(key)?.name ?? []).sort(alphabetically);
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
  };
}
