// Asking another player's consent. An offer holds nothing: it is checked again when it is accepted.
import type { GameWorld } from "../core/game_world.ts";
import { choose, playersHere } from "../core/lookup.ts";
import { onceUsed } from "../core/hook.ts";
import type { Mechanic } from "../core/mechanic.ts";
import { settling } from "../core/moments.ts";
import { meansSelf } from "../core/phrases.ts";
import { playerState, worldState } from "../core/state.ts";
import type { Turn } from "../core/turn.ts";
import { ADVENTURING, ASKING, Refusal, type Result } from "../core/verb.ts";
import { addChoice, detailRoom } from "../core/views.ts";
import type { PlayerKey } from "../../game/game.ts";
import { match } from "../../game/match.ts";
import type { Player } from "../tables/records.ts";
import type { World } from "../tables/world.ts";

/** A trade, a duel or a game of Beetle that awaits an answer. */
interface Offer {
  readonly from: PlayerKey;
  readonly to: PlayerKey;
  /** As the other player reads them. */
  readonly terms: string;
  /** The same for a challenge and for the counter-challenge that accepts it. */
  readonly contest?: string;
  /** Carries it out, in the turn of the player who accepts. */
  readonly settle: (turn: Turn) => Refusal | void;
  /** It took the place of another, which may be the one that `accept` was typed for. */
  isRevised: boolean;
}

export const AN_OFFER = { name: "an offer" };

/** By the player who made it. */
const offers = worldState(() => new Map<PlayerKey, Offer>());
/** The terms of the offers that have ended since their receiver last typed anything. */
const unnoticed = playerState<ReadonlySet<string>>();

/** The other player whom a phrase means, who must be here to answer. Nothing if it means none. */
export function partner(turn: Turn, phrase: string): Player | Refusal | undefined {
  const player = meansSelf(phrase) ? turn.actor : choose(turn, phrase, playersHere(turn, phrase));
  if (!player || player instanceof Refusal) return player;
  if (player.key === turn.key) return new Refusal("That takes two. Name someone else.");
  return turn.world.isConnected(player.key) ? player : new Refusal(`${player.name} is away.`);
}

export function areTogether(world: World, a: PlayerKey, b: PlayerKey): boolean {
  return world.isConnected(a) && world.isConnected(b) &&
    world.player(a)?.room === world.player(b)?.room;
}

/** Tells a connected player some news of another, who may no longer exist. */
export function tellAbout(
  { world, out }: Turn,
  key: PlayerKey,
  other: PlayerKey,
  news: (name: string) => string,
): void {
  if (world.isConnected(key)) out.tell(key, news(world.player(other)?.name ?? other));
}

/** Makes an offer, and replies with `receipt`. To return a challenge is to accept it. */
export function propose(
  turn: Turn,
  to: Player,
  receipt: string,
  offer: Pick<Offer, "terms" | "contest" | "settle">,
): Result {
  const { world, out } = turn;
  const [own, theirs] = [offers(world).get(turn.key), offers(world).get(to.key)];
  if (offer.contest && theirs?.to === turn.key && theirs.contest === offer.contest) {
    return carryOut(turn, theirs);
  }
  if (own?.to === to.key && own.terms === offer.terms) {
    return new Refusal(`${to.name} has yet to answer. To withdraw, type: decline`);
  }
  if (own && own.to !== to.key) withdraw(turn, own);
  const isRevised = own?.to === to.key ||
    [...unnoticed(world).get(to.key) ?? []].some((terms) => terms !== offer.terms);
  world.attributes.noteUse(AN_OFFER.name);
  offers(world).set(turn.key, { ...offer, from: turn.key, to: to.key, isRevised });
  out.tell(to.key, `${offer.terms} Type: accept, or decline`);
  out.reply(receipt);
}

/** Ends an offer that its receiver has not answered. */
function cancel(world: GameWorld, { from, to, terms }: Offer): void {
  offers(world).delete(from);
  if (world.isConnected(to)) unnoticed(world).set(to, new Set(unnoticed(world).get(to)).add(terms));
}

function withdraw(turn: Turn, offer: Offer): void {
  cancel(turn.world, offer);
  turn.out.reply(`You withdraw your offer to ${turn.player(offer.to).name}.`);
  turn.out.tell(offer.to, `${turn.actor.name} withdraws the offer.`);
}

function carryOut(turn: Turn, offer: Offer): Result {
  offers(turn.world).delete(offer.from);
  const refusal = offer.settle(turn);
  if (!refusal) return;
  const text = `${turn.actor.name} accepts, but your offer no longer holds.`;
  return new Refusal(refusal.lines[0], refusal.lines.slice(1), [{ to: [offer.from], text }]);
}

/** The offers that a player can answer: those from others in the same room. */
export function offersTo(world: GameWorld, { key, room }: Player): Offer[] {
  const open = offers(world);
  if (open.size === 0) return [];
  return world.presentIn(room).flatMap((it) => open.get(it.key) ?? []).filter(({ to }) =>
    to === key
  );
}

function offerFrom(turn: Turn, name: string): Offer | Refusal {
  const found = offersTo(turn.world, turn.actor).filter(({ from }) =>
    name === "" || match(name, [turn.player(from)]).length > 0
  );
  if (found.length === 1) return found[0];
  if (found.length === 0) return new Refusal("There is no such offer for you here.");
  return new Refusal("Whose offer? Add a name.", found.map(({ terms }) => ` ${terms}`));
}

function accept(turn: Turn, name: string): Result {
  const offer = offerFrom(turn, name);
  if (offer instanceof Refusal) return offer;
  if (!offer.isRevised) return carryOut(turn, offer);
  offer.isRevised = false;
  return new Refusal(`The offer has changed. ${offer.terms}`, ["To agree, accept again."]);
}

function decline(turn: Turn, name: string): Result {
  const { world, actor, out } = turn;
  const [offer, own] = [offerFrom(turn, name), offers(world).get(turn.key)];
  if (offer instanceof Refusal) {
    return own && offersTo(world, actor).length === 0 ? withdraw(turn, own) : offer;
  }
  offers(world).delete(offer.from);
  out.reply(`You decline ${turn.player(offer.from).name}'s offer.`);
  out.tell(offer.from, `${actor.name} declines your offer.`);
}

function endLapsedOffers(turn: Turn): void {
  unnoticed(turn.world).delete(turn.key);
  if (offers(turn.world).size === 0) return;
  for (const offer of offers(turn.world).values()) {
    if (areTogether(turn.world, offer.from, offer.to)) continue;
    cancel(turn.world, offer);
    tellAbout(turn, offer.from, offer.to, (name) => `Your offer to ${name} lapses.`);
    tellAbout(turn, offer.to, offer.from, (name) => `${name}'s offer lapses.`);
  }
}

export const OFFERS: Mechanic = {
  name: "offers",
  verbs: [
    {
      ...ADVENTURING,
      name: "accept",
      usage: ["accept [PLAYER]"],
      help: "Agrees to a trade, a duel or a game of Beetle.",
      run: accept,
    },
    {
      ...ASKING,
      name: "decline",
      usage: ["decline [PLAYER]"],
      help: "Turns down an offer, or withdraws your own.",
      run: decline,
    },
  ],
  hooks: [
    ...onceUsed([AN_OFFER], [
      settling.after(endLapsedOffers),
    ]),
    detailRoom.after(({ world, player }, view) => {
      for (const { from } of offersTo(world, player)) {
        const name = world.player(from)?.name;
        addChoice(view, { label: `Accept ${name}'s offer`, command: `accept @${name}` });
        addChoice(view, { label: `Decline ${name}'s offer`, command: `decline @${name}` });
      }
    }),
  ],
};
