// What `rewind NAME AREA` changes.
import type { GameWorld } from "../core/game_world.ts";
import type { Part } from "../core/rewinding.ts";
import { Refusal } from "../core/verb.ts";
import type { Entry } from "../tables/records.ts";
import {
  areaByName,
  areaNamed,
  BUILDERS,
  ENTRANCE,
  FROZEN,
  identityOf,
  QUOTA,
  STAMP,
  UNSEALED,
} from "../core/areas.ts";

/** An area's own records. If it has been demolished since, its way in and its settings too. */
export function areaPart(world: GameWorld, past: GameWorld, word: string): Part | Refusal {
  const earlier = areaByName(past, word);
  if (earlier instanceof Refusal) {
    const later = areaByName(world, word);
    if (later instanceof Refusal) return later;
    return new Refusal(`The area ${later.name} was made after that, so it cannot go back to it.`);
  }
  const { name, entrance } = earlier;
  const isTaken = (entry: Entry): boolean =>
    (entry.kind === "room" || entry.kind === "item") &&
    (world.current(entry) ?? entry).area !== name;
  if (past.entriesIn(name).some(isTaken)) {
    return new Refusal(
      `That was another game, whose ids are in use here. Rewind all of it or none.`,
    );
  }
  const now = areaNamed(world, name);
  const isGone = now?.entrance !== entrance || identityOf(world, name) !== identityOf(past, name);
  const settings = [ENTRANCE, STAMP, ...now ? [] : [BUILDERS, QUOTA, FROZEN, UNSEALED]];
  const keys = settings.map((setting) => setting.of(name).name);
  const belongsWithIt = (entry: Entry): boolean =>
    entry.kind === "exit"
      ? entry.to === entrance || entry.to === now?.entrance
      : entry.kind === "value" && entry.subject === "world" && keys.includes(entry.name);
  return {
    area: name,
    refuge: entrance,
    covers: (entry) =>
      entry.area === name || (isGone && entry.area === undefined && belongsWithIt(entry)),
  };
}
