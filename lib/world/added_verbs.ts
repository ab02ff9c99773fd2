// A program's own verb keeps its word, even if a later release has a use for that word too.
import { claims, improvise, runVerb } from "./core/dispatcher.ts";
import type { Mechanic } from "./core/mechanic.ts";
import { isNewerVerb } from "../game/release_1.ts";
import { Dispatcher, firstWord } from "../game/verb.ts";

/** Puts these mechanics' verbs before the session's newer verbs, and before our synonyms. */
export function precedenceFor(mechanics: readonly Mechanic[]): Mechanic {
  const added = new Dispatcher(mechanics.flatMap(({ verbs = [] }) => verbs));
  return {
    name: "added verbs",
    hooks: [
      claims.wrap((next, turn) => {
        const word = firstWord(turn.line)[0].toLowerCase();
        return next(turn) || (isNewerVerb(word) && added.find(word) !== undefined);
      }),
      improvise.or((turn, word, text) => {
        const verb = added.find(word);
        const isSynonym = verb && !verb.builderOnly &&
          turn.world.rulebook.dispatcher.verbs.some(({ synonyms }) => synonyms?.includes(word));
        return isSynonym ? runVerb(turn, verb, text) : undefined;
      }),
    ],
  };
}
