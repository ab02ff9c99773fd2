// A private copy of a running game, as a new player would find it.
import { areaNamed, ENTRANCE } from "../areas/areas.ts";
import { keepsOrigins } from "../areas/origins.ts";
import { restoreBuilding } from "../areas/reset.ts";
import type { GameWorld } from "../core/game_world.ts";
import { type AreaName, type Entry, START_ROOM } from "../tables/records.ts";
import type { WorldGame } from "../world_game.ts";
import type { Job } from "./job.ts";

/** Each kind of record may refer only to those before it. */
const ORDER: readonly Entry["kind"][] = ["room", "exit", "player", "item", "value", "rule"];

/**
 * Notes the game as it is now. Each call of the result makes a started copy of it, with play put back
 * if the world keeps how it was built. With a sealed `area`, the copy has that area alone, which
 * `visit` reaches from the first room.
 */
export function copierOf(
  game: WorldGame,
  area: AreaName | undefined,
): (seed: number) => Job<WorldGame> {
  const { world } = game;
  const [entries, ids] = [entriesOf(world, area), { ...world.next }];
  return function* (seed) {
    const copy = game.blank(seed);
    for (const kind of ORDER) {
      for (const entry of entries) {
        if (entry.kind !== kind) continue;
        // Records never change, so both games can hold the same ones.
        copy.world.change(copy.world.current(entry), entry);
        yield;
      }
    }
    Object.assign(copy.world.next, ids);
    for (const name of keepsOrigins(copy.world) ? [undefined, ...copy.world.areas.names()] : []) {
      restoreBuilding(copy.world, name);
      yield;
    }
    copy.world.commit();
    copy.start();
    return copy;
  };
}

function entriesOf(world: GameWorld, name: AreaName | undefined): Entry[] {
  const area = areaNamed(world, name);
  if (!area || area.isOpen) {
    return [undefined, ...world.areas.names()].flatMap((each) => world.entriesIn(each));
  }
  const entrance = world.attributes.valueIn(undefined, "world", ENTRANCE.of(area.name).name);
  const isInside = (room: number) => world.room(room)?.area === area.name;
  return [
    ...world.entriesIn(area.name)
      .map((it) => it.kind === "exit" && !isInside(it.to) ? { ...it, to: START_ROOM } : it),
    ...world.players().map((it) => isInside(it.room) ? it : { ...it, room: START_ROOM }),
    ...entrance ? [entrance] : [],
  ];
}
