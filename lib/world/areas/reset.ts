// Putting play back to the start, and keeping the building.
import type { GameWorld } from "../core/game_world.ts";
import { joined } from "../core/moments.ts";
import { moveItem, teleport } from "../core/moves.ts";
import { checkpointFirst } from "../core/recording.ts";
import { isCopy } from "../core/refs.ts";
import { forgetPlayer, turnState } from "../core/state.ts";
import type { Turn } from "../core/turn.ts";
import { valueFault } from "../core/values.ts";
import { BUILDING, Refusal, type Result, type Verb } from "../core/verb.ts";
import { BUILDER, type PlayerKey } from "../../game/game.ts";
import { fold } from "../../game/names.ts";
import {
  type AreaName,
  type Entry,
  heldBy,
  inItem,
  type Item,
  type Place,
  START_ROOM,
  type Value,
} from "../tables/records.ts";
import { missingFor, removeWithReferrers, wouldHoldItself } from "../tables/references.ts";
import { keepsApart } from "../mechanics/helping.ts";
import { recoverOrigins } from "./amendments.ts";
import { areaByName, areaNamed, areasOf, titleOfArea } from "./areas.ts";
import { isAstray, sendBack } from "./borders.ts";
import { changeBack, isOrigin, isProgress, keepsOrigins } from "./origins.ts";

/** The connected players whom a reset has sent back to the start. */
const restarting = turnState((): PlayerKey[] => []);

/** Puts an area's records, or the main world's, back as they were built. It moves no player. */
export function restoreBuilding(world: GameWorld, area: AreaName | undefined): Entry[] {
  const entries = world.entriesIn(area);
  const values = entries.filter((entry) => entry.kind === "value");
  const doomed: Entry[] = entries.filter((it) => it.kind === "item" && isCopy(world, it));
  const places = new Map<number, Place>();
  world.within(area, () => {
    for (const origin of values.filter(isOrigin)) {
      const { before, after } = changeBack(world, origin) ?? {};
      world.change(origin, undefined);
      if (!after) doomed.push(...before ? [before] : []);
      else if (before?.kind === "item" && after.kind === "item" && after.place !== before.place) {
        // All are taken out before any is put back, since two may have been put one in the other.
        places.set(before.id, after.place);
        moveItem(world, before, "nowhere");
      } else if (fits(world, after)) world.change(before, after);
    }
    for (const [id, place] of places) putBack(world, world.item(id), place);
    for (const entry of [...doomed, ...values.filter((value) => isProgress(world, value))]) {
      remove(world, world.current(entry));
    }
  });
  return entries;
}

function fits(world: GameWorld, entry: Entry): boolean {
  if (entry.kind === "exit") return world.room(entry.to)?.area === entry.area;
  return entry.kind !== "value" || (!isReserved(world, entry) && !valueFault(world, entry));
}

/** Play never changes these, so an origin for one was typed. */
function isReserved(world: GameWorld, value: Value): boolean {
  return world.rulebook.value(value.name)?.options.guarded === "anything";
}

function putBack(world: GameWorld, item: Item | undefined, place: Place): void {
  if (!item) return;
  const built = { ...item, place };
  const isThere = place === "nowhere" ||
    (/^(?:(?:room|item) (?:0|[1-9]\d*)|player \S+)$/.test(place) && !missingFor(world, built));
  const isLost = !isThere || wouldHoldItself(world, item, place) ||
    (isAstray(world, built) && !place.startsWith("player "));
  if (isLost) sendBack(world, item);
  else moveItem(world, item, place);
}

function remove(world: GameWorld, entry: Entry | undefined): void {
  if (!entry || entry.kind === "room") return;
  if (entry.kind === "item") {
    for (const inner of world.itemsAt(inItem(entry.id))) sendBack(world, inner);
  }
  removeWithReferrers(world, entry);
}

function resetArea(turn: Turn, area: AreaName | undefined): void {
  const { world, out } = turn;
  const start = areaNamed(world, area)?.entrance ?? START_ROOM;
  const players = restoreBuilding(world, area)
    .flatMap((entry) => entry.kind === "room" ? world.playersIn(entry.id) : []);
  const news = `${turn.actor.name} has reset ${titleOfArea(area)}. It starts again.`;
  for (const player of players) {
    if (player.key === turn.key) teleport(turn, player, start);
    else {
      if (player.room !== start) world.change(player, { ...player, room: start });
      out.tellOfArrival(player.key, news);
    }
    if (world.isConnected(player.key) && !keepsApart(world, player)) {
      restarting(turn).push(player.key);
    }
    turn.onCommit(() => forgetPlayer(world, player.key));
  }
}

/** Those who play on after a reset join the game anew. That is play, so it comes after the verb. */
export function welcomeBack(turn: Turn): void {
  const { world, out } = turn;
  for (const key of turn.hasBuilt ? restarting(turn) : []) {
    const own = turn.within(key, "");
    world.within(world.areaOf(heldBy(key)), () => joined(own));
    for (const line of own.out.replies) out.tell(key, line);
    out.relay(own.out.notices);
  }
}

function reset(turn: Turn, text: string): Result {
  const { world, out, key } = turn;
  const isAll = fold(text) === "all";
  const area = isAll
    ? undefined
    : text === ""
    ? areaNamed(world, world.scope)
    : areaByName(world, text);
  if (area instanceof Refusal) return area;
  if (key !== BUILDER && area?.name !== world.scope) {
    return new Refusal("You can reset only the area that you are building in. Type: reset");
  }
  checkpointFirst(turn);
  if (!keepsOrigins(world) && !(turn.isLive && recoverOrigins(world))) {
    return new Refusal("There is no record of how this world was built, so it cannot be reset.", [
      "To make the way it is now its start, type: make world resettable",
    ]);
  }
  for (const name of area ? [area.name] : [undefined, ...areasOf(world).map((it) => it.name)]) {
    resetArea(turn, name);
  }
  out.reply(`Reset ${area ? titleOfArea(area.name) : "the whole world"}. The building is kept.`);
}

export const RESET: Verb = {
  ...BUILDING,
  topic: "Areas",
  undoable: false,
  name: "reset",
  usage: ["reset [AREA|all]"],
  help: "Puts things, locks, monsters and all players' progress back to the start, and keeps the " +
    "building: in the area that you name or stand in, or else everywhere.",
  run: reset,
};
