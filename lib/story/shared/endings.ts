// A move that ends the story would end it for everyone, so it is shown and then taken back.
import { type PlayerKey, QUIET, type Step } from "../../game/game.ts";
import { type Attempt, attempt } from "./attempt.ts";
import { sameItems } from "./impact.ts";
import { amend, type Played } from "./keeping.ts";
import type { Play } from "./play.ts";
import { type Character, MOST_SAVED_LINES } from "./records.ts";
import { scoreOf } from "./sight.ts";
import { typedBy } from "./telling.ts";
import { type Ending, endingOf, mentionsDeath, withoutWhatNext } from "./wording.ts";

const TAKEN_BACK: Readonly<Record<Ending, string>> = {
  death: "[That move is taken back, so that the story can go on. Try something else.]",
  win: "[You have won! The story stays as it was before that move, for anyone who plays on.]",
  other: "[That is one of the story's endings. The move is taken back, so that all can play on.]",
};
const NEWS: Readonly<Record<Ending, string>> = {
  death: "has a brush with death.",
  win: "has won the story!",
  other: "has reached an ending of the story, which goes on from just before it.",
};

/** Some stories ask the dead if they want another life, so a question can be a death too. */
export function isFatal(
  play: Play,
  character: Character,
  inputs: readonly string[],
  move: Attempt,
  ticks: boolean,
): boolean {
  if (move.outcome !== "asking" || character.isRisking) return move.outcome === "ending";
  return mentionsDeath(move.lines.join(" ")) &&
    attempt(play, character, [...inputs, "no"], ticks).outcome === "ending";
}

/**
 * A death that the story carries straight on from, with no loss of points, may be part of its plot.
 * It is kept if it costs none of the player's things, or if no other character has a stake in them.
 */
export function isFreeDeath(
  play: Play,
  character: Character,
  inputs: readonly string[],
  ticks: boolean,
): boolean {
  if (character.isRisking) return false;
  const isOnlyStake = !play.state.isSeparate || play.state.scene.actors.length < 2;
  const move = attempt(play, { ...character, isRisking: true }, inputs, ticks);
  return move.outcome === "done" && move.seized.length === 0 &&
    (isOnlyStake || sameItems(move.character.items, character.items)) &&
    !(Number(move.score) < (scoreOf(play) ?? -Infinity));
}

export function takeBackEnding(play: Play, player: PlayerKey, played: Played): Step {
  const { state } = play;
  const { move, inputs, timing } = played;
  const character = state.characterOf(player);
  // A story may tell of the ending, and then ask one last question before it stops.
  const { pending } = character;
  const question = pending.length > 0 ? attempt(play, character, pending, timing?.ticks).lines : [];
  const ending = endingAfter(question, move);
  const text = withoutWhatNext(move.lines);
  const whole = [...question, ...text];
  const news = `${play.nameOf(player)} ${NEWS[ending]}`;
  const reply = [...text, "", TAKEN_BACK[ending]];
  const told = [typedBy(play, player, inputs), ...state.isSeparate ? whole : text, news];
  const risked = { ...character, isRisking: true };
  const canSurvive = ending === "death" &&
    attempt(play, risked, inputs, timing?.ticks).outcome !== "ending";
  if (canSurvive) reply.push(`[To keep the death and what it costs, type: risk ${inputs[0]}]`);

  // The generator moves on, or the same blow would fall every time.
  const { random } = move.character;
  amend(play, player, { pending: [], isRisking: false, doomed: true, random });
  if (ending === "death") {
    const notices = play.toRoom(character.room, player, ...state.isSeparate ? [news] : told);
    return { ...QUIET, reply, notices };
  }
  if (ending === "win") play.reportWin(player);
  play.commit({
    scene: { ...state.scene, ending: [news, ...whole.slice(-MOST_SAVED_LINES)] },
    characters: state.players().filter(([key]) => !play.presence.has(key))
      .map(([key, away]) => [key, { ...away, missedEnding: true }]),
  });
  return { ...QUIET, reply, notices: play.toAll(player, ...told) };
}

function endingAfter(question: readonly string[], move: Attempt): Ending {
  const ending = endingOf(move.lines.join("\n"));
  if (ending !== "other") return ending;
  return endingOf([...question, ...move.lines].join("\n")) === "win" ? "win" : "other";
}
