import { counted } from "../../base/words.ts";
import type { PlayerKey } from "../../game/game.ts";
import type { View } from "../../game/view.ts";
import type { GameWorld } from "../core/game_world.ts";
import { chooser, itemsOf } from "../core/lookup.ts";
import type { Mechanic } from "../core/mechanic.ts";
import { moveItem } from "../core/moves.ts";
import { theName } from "../core/names.ts";
import { cut } from "../core/phrases.ts";
import { wholeNumber } from "../core/property.ts";
import { playerState } from "../core/state.ts";
import type { Turn } from "../core/turn.ts";
import { ADVENTURING, NO_ACTION, Refusal, type Result, USAGE } from "../core/verb.ts";
import { detailRoom, type Draft, itemViews, type Viewer } from "../core/views.ts";
import { heldBy, inItem, type Item, type Player } from "../tables/records.ts";
import { giveToCharacter, receiverNamed } from "./characters.ts";
import { COINS, coinsOf } from "./coins.ts";
import { isBound } from "./key_items.ts";
import { partner, propose } from "./offers.ts";

const NOTHING = "nothing";

/** Whose things each player has last asked to see, for a trade. */
const browsing = playerState<PlayerKey>();

/** What one side of a trade puts up. */
interface Lot {
  readonly owner: Player;
  readonly items: Item[];
  coins: number;
}

function readLot(turn: Turn, owner: Player, text: string): Lot | Refusal {
  const lot: Lot = { owner, items: [], coins: 0 };
  const [carried, typed] = [itemsOf(turn, owner.key), text.toLowerCase()];
  const take = chooser(turn, carried);
  // A name may hold a comma or "and", so the whole text is tried first.
  const isOneName = carried.some(({ name }) => name.toLowerCase() === typed);
  const phrases = isOneName ? [text] : text.replace(/ +/g, " ").split(/ ?, ?(?:and )?| and /i);
  for (const phrase of phrases) {
    const coins = wholeNumber(/^(\d+) +coins?$/i.exec(phrase)?.[1] ?? "");
    if (coins !== undefined) lot.coins += coins;
    if (coins !== undefined || /^nothing$/i.test(phrase)) continue;
    const item = take(phrase) ??
      new Refusal(`${subject(turn, owner, "have", "has")} no "${phrase}".`);
    if (item instanceof Refusal) return item;
    lot.items.push(item);
  }
  return obstacleTo(turn, lot) ?? lot;
}

/** "You have" to the actor, and "Ann has" of anyone else. */
function subject(turn: Turn, player: Player, verb: string, thirdPerson = verb): string {
  return player.key === turn.key ? `You ${verb}` : `${player.name} ${thirdPerson}`;
}

function obstacleTo(turn: Turn, { owner, items, coins }: Lot): Refusal | undefined {
  const { world } = turn;
  if (coinsOf(world, owner) < coins) {
    return new Refusal(`${subject(turn, owner, "do", "does")} not have ${counted(coins, "coin")}.`);
  }
  for (const item of items) {
    const name = theName(world, item);
    if (world.item(item.id)?.place !== heldBy(owner.key)) {
      return new Refusal(`${subject(turn, owner, "no longer have", "no longer has")} ${name}.`);
    }
    if (isBound(world, item)) {
      return new Refusal(`${subject(turn, owner, "cannot")} part with ${name}.`);
    }
    // Or it could be emptied between the offer and the answer.
    if (world.itemsAt(inItem(item.id)).length > 0) {
      return new Refusal(`${subject(turn, owner, "must")} empty ${name} first.`);
    }
  }
}

function lotText(world: GameWorld, { items, coins }: Lot): string {
  const parts = items.map((item) => theName(world, item));
  if (coins > 0) parts.push(counted(coins, "coin"));
  return parts.join(" and ") || NOTHING;
}

function settle(turn: Turn, lots: readonly [Lot, Lot]): Refusal | void {
  const { world } = turn;
  const obstacle = obstacleTo(turn, lots[0]) ?? obstacleTo(turn, lots[1]);
  if (obstacle) return new Refusal(`The trade is off. ${obstacle.lines[0]}`);
  for (const [side, lot] of lots.entries()) {
    const other = lots[1 - side];
    for (const { id } of lot.items) {
      const item = world.item(id);
      if (item) moveItem(world, item, heldBy(other.owner.key));
    }
    COINS.add(world, lot.owner, other.coins - lot.coins);
    const [given, got, name] = [lotText(world, lot), lotText(world, other), other.owner.name];
    const isFree = given === NOTHING && got !== NOTHING;
    const news = isFree ? `${name} gives you ${got}.` : `You trade ${given} to ${name} for ${got}.`;
    turn.out.tell(lot.owner.key, news);
  }
}

function goodsOf(world: GameWorld, { key }: Player): Item[] {
  return world.itemsAt(heldBy(key))
    .filter((item) => !isBound(world, item) && world.itemsAt(inItem(item.id)).length === 0);
}

function partnerNamed(turn: Turn, name: string): Player | Refusal {
  return partner(turn, name) ?? new Refusal(`There is no player called ${name} here.`);
}

function browse(turn: Turn, other: Player | Refusal): Result {
  if (other instanceof Refusal) return other;
  const { world, actor, out } = turn;
  for (const owner of [actor, other]) {
    const goods = lotText(world, { owner, items: goodsOf(world, owner), coins: 0 });
    out.reply(`${subject(turn, owner, "can")} trade ${goods}.`);
  }
  browsing(world).set(actor.key, other.key);
  return NO_ACTION;
}

function showGoods(viewer: Viewer, view: Draft<View>): void {
  const { world, player } = viewer;
  const key = browsing(world).get(player.key);
  const other = key === undefined ? undefined : world.player(key);
  if (!other || !view.players.includes(other.name)) return;
  const [mine, theirs] = [player, other].map((it) => itemViews(viewer, goodsOf(world, it)));
  const hasCoins = [player, other].some((it) => coinsOf(world, it) > 0);
  view.trade = { partner: other.name, mine, theirs, hasCoins };
}

function trade(turn: Turn, text: string): Result {
  const { world, actor } = turn;
  const [, only] = /^with +(\S+)$/i.exec(text) ?? [];
  if (only) return browse(turn, partnerNamed(turn, only));
  browsing(world).delete(actor.key);
  const [deal, name] = cut(text, "with", "last");
  const [mine, theirs] = cut(deal, "for");
  const character = mine && receiverNamed(turn, name);
  if (character) return giveToCharacter(turn, mine, character);
  if (!theirs || !name) return USAGE;
  const other = partnerNamed(turn, name);
  if (other instanceof Refusal) return other;
  const given = readLot(turn, actor, mine);
  if (given instanceof Refusal) return given;
  const asked = readLot(turn, other, theirs);
  if (asked instanceof Refusal) return asked;
  const terms = `${lotText(world, given)} for ${lotText(world, asked)}`;
  return propose(turn, other, `You offer ${other.name} ${terms}.`, {
    terms: `${actor.name} offers you ${terms}.`,
    settle: (answer) => settle(answer, [given, asked]),
  });
}

export const TRADE: Mechanic = {
  name: "trade",
  verbs: [{
    ...ADVENTURING,
    name: "trade",
    synonyms: ["swap"],
    usage: ["trade THINGS for THINGS with PLAYER", "trade with PLAYER"],
    help:
      "Offers a swap, which happens whole or not at all: trade lamp, 5 coins for rope with Ann. " +
      "With only a name, it lists what each of you can trade.",
    run: trade,
  }],
  hooks: [detailRoom.after(showGoods)],
};
