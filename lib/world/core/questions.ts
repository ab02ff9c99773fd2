// "Which one?", and its answer.

import type { PlayerKey } from "../../game/game.ts";
import { choiceFor, match } from "../../game/match.ts";
import { firstWord } from "../../game/verb.ts";
import type { GameWorld } from "./game_world.ts";
import { playerState } from "./state.ts";
import type { Question } from "./verb.ts";

/** Each player's open question, and the line that it is about. */
export const questions = playerState<{ readonly question: Question; readonly line: string }>();

/** The line that was asked about, made exact, if `answer` picks one of the choices. */
export function answered(world: GameWorld, player: PlayerKey, answer: string): string | undefined {
  const asked = questions(world).get(player);
  if (!asked) return undefined;
  // A question stands for one line only.
  questions(world).delete(player);
  const { question: { phrase, choices }, line } = asked;
  const byNumber = /^\d+$/.test(answer) ? match(`#${answer}`, choices) : [];
  const chosen = byNumber.length > 0 ? byNumber : answer[0] === "/" ? [] : match(answer, choices);
  if (chosen.length === 0) return undefined;
  const [verb, text] = firstWord(line);
  // An answer that still fits several narrows the question.
  const handle = chosen.length > 1 ? answer : firstWord(choiceFor(chosen[0]))[0];
  return `${verb} ${text.replace(phrase, () => handle)}`;
}
