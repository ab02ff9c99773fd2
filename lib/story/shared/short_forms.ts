// Players type "x" and "g" out of habit, and the oldest stories have never heard of them.
import type { PlayerKey } from "../../game/game.ts";
import { firstWord } from "../../game/verb.ts";
import { attempt } from "./attempt.ts";
import type { Play } from "./play.ts";
import { startsNothing } from "./wording.ts";

const SHORT_FORMS = new Map([["x", "examine"], ["z", "wait"], ["g", "again"], ["l", "look"]]);

export function hasShortForm(verb: string): boolean {
  return SHORT_FORMS.has(verb) || verb === "again";
}

/** A command in words that the story knows. Nothing if it is "again", with none to repeat. */
export function spelledOut(play: Play, player: PlayerKey, line: string): string | undefined {
  const [word, rest] = firstWord(line);
  const verb = SHORT_FORMS.get(word.toLowerCase()) ?? word.toLowerCase();
  if (verb === "again") return repeated(play, player, play.knowsWord(word) ? line : verb);
  // A story may know "x" only as the name of something, but "x lamp" has just one meaning.
  const examines = verb === "examine" && rest !== "" && play.knowsWord(verb);
  return examines || !play.knowsWord(word) ? `${verb} ${rest}`.trim() : line;
}

/**
 * The story's own "again" is used where it works, as it remembers what "it" was. It may not, once
 * another player has moved. And "look" must be seen for what it is when it is repeated.
 */
function repeated(play: Play, player: PlayerKey, again: string): string | undefined {
  const character = play.state.characterOf(player);
  const { lastCommand } = character;
  if (!play.knowsWord(firstWord(again)[0])) return lastCommand || undefined;
  if (lastCommand === "") return again;
  if (startsNothing(lastCommand) && !/\b(?:it|them|him|her)\b/i.test(lastCommand)) {
    return lastCommand;
  }
  return attempt(play, character, [again]).tookTime ? again : lastCommand;
}
