// The dice game, against a player or a character.
import { counted } from "../../base/words.ts";
import { BEETLE } from "../../beetle/built_in_bugs.ts";
import type { Drawing } from "../../beetle/drawing.ts";
import { BeetleGame } from "../../beetle/game.ts";
import { dieFrom, USUAL_SIDES } from "../../die/die.ts";
import { fold } from "../../game/names.ts";
import { type Command, firstWord } from "../../game/verb.ts";
import { type Meaning, runVerb } from "../core/acting.ts";
import { onceUsed } from "../core/hook.ts";
import { choose } from "../core/lookup.ts";
import type { Mechanic, Trigger } from "../core/mechanic.ts";
import { openingName, theName } from "../core/names.ts";
import { Property, wholeNumber } from "../core/property.ts";
import type { Turn } from "../core/turn.ts";
import { ADVENTURING, Refusal, type Result, USAGE, type Verb } from "../core/verb.ts";
import { addAction, detailItem } from "../core/views.ts";
import { fire } from "../language/firing.ts";
import type { Item, Player } from "../tables/records.ts";
import type { World } from "../tables/world.ts";
import { addressed, charactersHere } from "./characters.ts";
import { COINS, coinsOf } from "./coins.ts";
import { partner, propose } from "./offers.ts";

export const STAKES = new Property({
  name: "beetle",
  on: ["item"],
  takes: "number",
  help: "This character plays Beetle for up to this many coins.",
});

const BEAT: Trigger = { name: "beat", forms: ["beat ITEM"], help: "A player beats it at Beetle." };
const LOSE: Trigger = {
  name: "lose",
  forms: ["lose ITEM"],
  help: "A player loses to it at Beetle.",
};

/** The most that a character will stake, or -1 if it does not play. */
function limitOf(world: World, character: Item): number {
  return STAKES.number(world, character, -1);
}

/** Plays a whole game. Gives its story, and the winner's index in `names`. */
function playOut(turn: Turn, names: readonly string[]): { story: string[]; winner: number } {
  const { random } = turn;
  const game = new BeetleGame({ bug: BEETLE, players: 2, first: random.below(2) + 1 });
  const die = dieFrom(random, USUAL_SIDES);
  const story = [`${names[game.player - 1]} rolls first.`];
  while (game.winner === undefined) {
    const { player, roll, part, outcome } = game.takeTurn(die);
    const isNews = outcome.kind === "added" && outcome.count === part.count;
    const drawn = part.count > 1 ? `the last ${part.name}` : `the ${part.name}`;
    if (isNews) story.push(` Round ${game.rounds}: ${names[player - 1]} rolls ${roll}, ${drawn}.`);
  }
  const winner = game.winner - 1;
  const lack = lackOf(game.drawings[1 - winner]);
  story.push(`${names[winner]} shouts "Beetle!" ${names[1 - winner]} still needed ${lack}.`);
  return { story, winner };
}

function lackOf({ bug, counts }: Drawing): string {
  const missing = bug.parts.filter(({ index, count }) => counts[index] < count);
  return missing.map(({ index, count, name }) => counted(count - counts[index], name)).join(", ");
}

function pay({ world, out }: Turn, player: Player, hasWon: boolean, stake: number): void {
  COINS.add(world, player, hasWon ? stake : -stake);
  const sum = stake > 0 ? ` ${counted(stake, "coin")}, and have ${coinsOf(world, player)}` : "";
  out.tell(player.key, `You ${hasWon ? "win" : "lose"}${sum}.`);
}

function shortOf(turn: Turn, players: readonly Player[], stake: number): Refusal | undefined {
  const short = players.find((player) => coinsOf(turn.world, player) < stake);
  const who = short?.key === turn.key ? "You do" : `${short?.name} does`;
  return short && new Refusal(`${who} not have ${counted(stake, "coin")} to stake.`);
}

function playCharacter(turn: Turn, character: Item, stake: number): Result {
  const { world, actor, out } = turn;
  const [name, limit] = [openingName(world, character), limitOf(world, character)];
  if (limit < 0) return new Refusal(`${name} does not play Beetle.`);
  if (stake > limit) return new Refusal(`${name} plays for ${counted(limit, "coin")} at most.`);
  const refusal = shortOf(turn, [actor], stake);
  if (refusal) return refusal;
  addressed(turn, character);
  const { story, winner } = playOut(turn, [actor.name, name]);
  for (const line of story) out.reply(line);
  pay(turn, actor, winner === 0, stake);
  const result = `${winner === 0 ? "beats" : "loses to"} ${theName(world, character)}`;
  out.tellRoom(actor.room, `${actor.name} ${result} at Beetle.`);
  fire(turn, winner === 0 ? BEAT : LOSE, character);
}

function playPlayers(turn: Turn, players: readonly Player[], stake: number): Refusal | void {
  const refusal = shortOf(turn, players, stake);
  if (refusal) return refusal;
  const { story, winner } = playOut(turn, players.map(({ name }) => name));
  for (const [side, player] of players.entries()) {
    for (const line of story) turn.out.tell(player.key, line);
    pay(turn, player, side === winner, stake);
  }
}

function challenge(turn: Turn, typed: string): Result {
  const text = typed.replace(/^with +/i, "");
  const wager = /(?:^| )(?:for +)?(\d+)(?: +coins?)?$/i.exec(text);
  const [phrase, stake] = [text.slice(0, wager?.index).trim(), wholeNumber(wager?.[1] ?? "0")];
  const characters = charactersHere(turn);
  const keen = characters.find((character) => limitOf(turn.world, character) >= 0);
  const opponent = phrase === "" ? keen : choose(turn, phrase, characters) ??
    partner(turn, phrase) ?? new Refusal(`There is nobody called ${phrase} here.`);
  if (!opponent || stake === undefined) return USAGE;
  if (opponent instanceof Refusal) return opponent;
  if (opponent.kind === "item") return playCharacter(turn, opponent, stake);
  const players = [turn.actor, opponent];
  const game = `a game of Beetle${stake > 0 ? ` for ${counted(stake, "coin")}` : ""}`;
  return shortOf(turn, players, stake) ??
    propose(turn, opponent, `You challenge ${opponent.name} to ${game}.`, {
      terms: `${turn.actor.name} challenges you to ${game}.`,
      contest: game,
      settle: (answer) => playPlayers(answer, players, stake),
    });
}

const CHALLENGE: Verb = {
  ...ADVENTURING,
  name: "beetle",
  synonyms: ["challenge"],
  usage: ["beetle OPPONENT [for N coins]"],
  help: "Challenges a player or a character to the dice game. The first to roll a whole beetle " +
    "takes the stake.",
  run: challenge,
};

/** `play beetle with Ann`. */
export function playBeetle(turn: Turn, { name, text }: Command<Verb>): Meaning | undefined {
  const [game, rest] = firstWord(text);
  return name === "play" && fold(game) === "beetle"
    ? () => runVerb(turn, CHALLENGE, rest)
    : undefined;
}

export const GAMING: Mechanic = {
  name: "beetle",
  values: [STAKES],
  events: [BEAT, LOSE],
  verbs: [CHALLENGE],
  hooks: onceUsed([STAKES], [
    detailItem.after(({ world }, item, view) =>
      limitOf(world, item) >= 0 && addAction(view, "beetle")
    ),
  ]),
};
