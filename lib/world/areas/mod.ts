// Areas: parts of a world that have their own builders, and are games of their own.
//
// A command runs in the scope of the area where its actor stands, and the world's tables read and
// write that area's labels and values. So no other mechanic knows about areas. The hooks here move
// the scope where a command reaches into another area, and judge its changes.
import { BUILDER } from "../../game/game.ts";
import { mayBuild } from "../core/acting.ts";
import { restated } from "../core/history.ts";
import { onceUsed } from "../core/hook.ts";
import type { Mechanic } from "../core/mechanic.ts";
import {
  grantedAreas,
  joined,
  joinRefusal,
  reviewing,
  settling,
  started,
} from "../core/moments.ts";
import { arrived, departing, startRoom } from "../core/moves.ts";
import { partNamed, rewound } from "../core/rewinding.ts";
import { isDark, isHidden } from "../core/sight.ts";
import { turnState } from "../core/state.ts";
import type { Turn } from "../core/turn.ts";
import { Refusal } from "../core/verb.ts";
import { removing } from "../core/verbs/destroying.ts";
import { buildsRoom, hasVisited } from "../core/views.ts";
import { applying } from "../language/firing.ts";
import { keepsApart } from "../mechanics/helping.ts";
import {
  type AreaName,
  inRoom,
  type Item,
  type Player,
  START_ROOM,
  subjectOf,
  type Value,
} from "../tables/records.ts";
import { logChanges, restatedSlots } from "./amendments.ts";
import {
  areaNamed,
  areasBuiltBy,
  BUILDERS,
  ENROLLED,
  ENTRANCE,
  FROZEN,
  mayBuildHere,
  QUOTA,
  UNSEALED,
} from "./areas.ts";
import { checkBelongings, guardBorders, KEPT, releaseKept } from "./borders.ts";
import {
  forgetOrigin,
  forgetOrigins,
  keepOrigins,
  keepsOrigins,
  memberFor,
  RESETTABLE,
  type Slot,
  WAS,
} from "./origins.ts";
import { areaPart } from "./part.ts";
import { confined, refusalOfBuilding, refusalOfPlay } from "./permission.ts";
import { RESET, welcomeBack } from "./reset.ts";
import { TRAVEL_VERBS } from "./travel.ts";
import { AREA_VERBS, invitationTo, PRIVATE, revokeAll } from "./verbs.ts";

/** How many of a step's changes were building. All that come after are play. */
const building = turnState(() => ({ changes: 0, isWholeRewind: false }));

function review(turn: Turn): Refusal | undefined {
  const { world, hasBuilt: isBuilding } = turn;
  if (!keepsOrigins(world)) return void (isBuilding && logChanges(turn, false));
  const refusal = isBuilding ? refusalOfBuilding(turn) : refusalOfPlay(turn);
  // All that a world file does is how the world starts.
  if (refusal || (turn.isLive && !isBuilding)) return refusal;
  forgetOrigins(world);
  building(turn).changes = world.pending.length;
}

function settle(turn: Turn): void {
  const { world } = turn;
  if (!keepsOrigins(world)) return;
  welcomeBack(turn);
  if (world.pending.length === 0) return;
  // First, since a thing can be picked up and carried out in one step.
  keepOrigins(world, world.pending.slice(building(turn).changes));
  if (world.areas.isEmpty || building(turn).isWholeRewind) return;
  const played = world.pending.length;
  guardBorders(turn);
  keepOrigins(world, world.pending.slice(played));
}

/** A rewind brings back its own origins. The area's players may not be where they were then. */
function resume(turn: Turn, area: AreaName | undefined): void {
  const { world } = turn;
  building(turn).changes = world.pending.length;
  building(turn).isWholeRewind = area === undefined;
  if (!keepsOrigins(world)) logChanges(turn, true);
  for (const room of area === undefined ? [] : world.entriesIn(area)) {
    if (room.kind !== "room") continue;
    for (const player of world.playersIn(room.id)) checkBelongings(turn, player);
  }
}

/** A command that changed nothing still says how the world is built. */
function restate(turn: Turn, entry: Item | Value): void {
  const slot: Slot = entry.kind === "item"
    ? [subjectOf(entry), ".place"]
    : [entry.subject, memberFor(entry)];
  if (keepsOrigins(turn.world)) forgetOrigin(turn, slot);
  else restatedSlots(turn.root).push(slot);
}

/** What works in any world: the verbs that make the first area, and `reset`. */
export const AREA_MAKING: Mechanic = {
  name: "area making",
  values: [ENTRANCE, BUILDERS, QUOTA, FROZEN, UNSEALED, ENROLLED, PRIVATE, RESETTABLE, WAS, KEPT],
  verbs: [...TRAVEL_VERBS, ...AREA_VERBS, RESET],
  hooks: [
    reviewing.or(review),
    settling.after(settle),
    partNamed.wrap((_, world, past, name) => areaPart(world, past, name)),
    rewound.after(resume),
    restated.after(restate),
    joinRefusal.or(({ world, actor }) =>
      PRIVATE.isSet(world, "world") && actor.key !== BUILDER && !ENROLLED.isSet(world, actor)
        ? new Refusal("This game is for enrolled players. Check your name, or ask Builder.")
        : undefined
    ),
  ],
};

/** To come into an area is to join its game, before any rule of the room fires. */
function enter(turn: Turn, player: Player): void {
  checkBelongings(turn, player);
  if (player.key !== turn.key || turn.world.scope === undefined) return;
  joined(turn);
  turn.out.showViewNext();
}

export const AREAS: Mechanic = {
  name: "areas",
  hooks: onceUsed([ENTRANCE], [
    mayBuild.or(({ world, key }) => mayBuildHere(world, key)),
    joined.after(({ world, key, out }) => {
      if (world.scope !== undefined) return;
      for (const { name, isFrozen } of areasBuiltBy(world, key)) {
        if (!isFrozen) out.reply(invitationTo(name));
      }
    }),
    grantedAreas.wrap((_, world, player) => areasBuiltBy(world, player).map(({ name }) => name)),
    buildsRoom.or((world, player, room) =>
      !!areaNamed(world, world.room(room)?.area)?.builders.includes(player)
    ),

    startRoom.wrap((next, world) => areaNamed(world, world.scope)?.entrance ?? next(world)),
    applying.wrap((next, turn, firing, effect) =>
      confined(firing, () => next(turn, firing, effect))
    ),

    started.wrap((next, turn) => {
      const { world } = turn;
      for (const area of [undefined, ...world.areas.names()]) world.within(area, () => next(turn));
    }),
    departing.wrap((next, turn, exit) => {
      const { world, actor } = turn;
      const isEntering = world.room(exit.to)?.area !== undefined && exit.area === undefined;
      if (isEntering && keepsApart(world, actor)) return new Refusal("Areas are for people.");
      return world.within(exit.area, () => next(turn, exit));
    }),
    arrived.wrap((next, turn, player, from) => {
      const { world } = turn;
      const area = world.room(player.room)?.area;
      world.within(area, () => {
        if (area !== world.room(from)?.area) enter(turn, player);
        next(turn, player, from);
      });
    }),
    isDark.wrap((next, world, room) =>
      world.within(world.room(room)?.area, () => next(world, room))
    ),
    isHidden.wrap((next, world, player, thing) =>
      thing.area === world.scope
        ? next(world, player, thing)
        : world.within(thing.area, () => next(world, player, thing))
    ),
    hasVisited.wrap((next, world, player, room) =>
      world.within(world.room(room)?.area, () => next(world, player, room))
    ),
    removing.after((turn, player) => {
      releaseKept(turn.world, player, [undefined], inRoom(START_ROOM));
      revokeAll(turn, player);
    }),
  ]),
};
