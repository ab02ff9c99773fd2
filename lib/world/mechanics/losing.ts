// The losing ending. It ends one player's game, and the others play on.
import { act, mayBuild, runVerb } from "../core/dispatcher.ts";
import type { GameWorld } from "../core/game_world.ts";
import { itemsOf } from "../core/lookup.ts";
import type { Mechanic } from "../core/mechanic.ts";
import { heard, joined } from "../core/moments.ts";
import { isInterrupted, relocate, startRoom } from "../core/moves.ts";
import { Property } from "../core/property.ts";
import { isCopy } from "../core/refs.ts";
import type { Turn } from "../core/turn.ts";
import { propertyOf } from "../core/values.ts";
import { ASKING, PASS, Refusal, type Result } from "../core/verb.ts";
import { detailRoom } from "../core/views.ts";
import { heldBy, type Value } from "../tables/records.ts";
import { reclaimFrom, retire } from "./key_items.ts";
import { welcome } from "../language/rules.ts";

export const LOST = new Property({
  name: "lost",
  on: ["player"],
  help: "The player has lost, and has yet to restart.",
  isProgress: true,
  guarded: "player",
});

const STILL_ALLOWED = ["restart", "look", "inventory", "score", "quests"];
/** An area's builder can make everyone lose as they come in, and must not be able to keep them. */
const WAYS_OUT = ["leave", "visit"];

function advice({ scope }: GameWorld): string {
  return scope === undefined ? "[Type: restart]" : "[Type: restart, or leave]";
}

function reminder({ world }: Turn): string {
  return `You have lost. ${advice(world)}`;
}

function hasLost({ world, key }: Turn): boolean {
  const player = world.player(key);
  return player !== undefined && LOST.isSet(world, player);
}

/** What play gave a player. Their map stays, as does what a builder set, such as their health. */
function isEarned(world: GameWorld, value: Value): boolean {
  const property = propertyOf(world, value);
  if (value.area !== world.scope || /^(?:seen|found):?/.test(property?.name ?? "")) return false;
  return !property || !!property.options.isProgress || /^(?:quest|spell):$/.test(property.name);
}

/** The world is shared, so it stays as it is. Things that there is only one of stay in hand. */
function restart(turn: Turn): Result {
  const { world, actor, out } = turn;
  if (!hasLost(turn)) return PASS;
  for (const item of itemsOf(turn)) if (isCopy(world, item)) retire(world, item, actor.room);
  reclaimFrom(turn, actor);
  const values = world.attributes.valuesOn(heldBy(actor.key));
  for (const value of values.filter((it) => isEarned(world, it))) world.change(value, undefined);
  out.reply("You start again.");
  welcome(turn);
  relocate(turn, turn.actor, startRoom(world), "is gone", "arrives");
}

export const LOSING: Mechanic = {
  name: "losing",
  needsValues: true,
  values: [LOST],
  effects: [{
    name: "lose",
    forms: ["lose"],
    help: "The player loses, and can do nothing more until they restart.",
    fallsOnHelper: true,
    run({ turn, world, player }) {
      // A thing that has left an unsealed area cannot end a game that the player is not in.
      const isElsewhere = world.areaOf(heldBy(player.key)) !== world.scope;
      if (isElsewhere || LOST.isSet(world, player)) return "stop";
      LOST.set(world, player);
      turn.out.tell(player.key, `*** You have lost. ***\n${advice(world)}`);
      turn.out.announce(player.room, `*** ${player.name} has lost. ***`, player.key);
      return "stop";
    },
  }],
  verbs: [{
    ...ASKING,
    name: "restart",
    usage: ["restart"],
    help: "After you have lost, takes you back to the start without your progress.",
    claims: hasLost,
    run: restart,
  }],
  hooks: [
    act.wrap((next, turn) => {
      if (!turn.isLive || !hasLost(turn)) return next(turn);
      const { verb, text } = turn.world.rulebook.dispatcher.parse(turn.line, true);
      if (verb?.name === "restart") return runVerb(turn, verb, "");
      if (verb && turn.world.scope !== undefined && WAYS_OUT.includes(verb.name)) {
        return runVerb(turn, verb, text);
      }
      const isAllowed = verb?.builderOnly
        ? mayBuild(turn)
        : STILL_ALLOWED.includes(verb?.name ?? "");
      return isAllowed ? next(turn) : new Refusal(reminder(turn));
    }),
    isInterrupted.or(hasLost),
    heard.wrap((next, turn, text) => hasLost(turn) ? undefined : next(turn, text)),
    joined.wrap((next, turn) => {
      const hadLost = hasLost(turn);
      next(turn);
      if (hadLost) turn.out.reply(reminder(turn));
    }),
    detailRoom.after(({ world, player }, view) => {
      if (!LOST.isSet(world, player)) return;
      const leaving = world.scope === undefined ? [] : [{ label: "Leave", command: "/leave" }];
      view.choices = [{ label: "Start again", command: "restart" }, ...leaving];
    }),
  ],
};
