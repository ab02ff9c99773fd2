// From a line to the verb or exit that it means. Players' lines and files' lines both come here.
//
// A word that we add must not change an existing world. So a line is first read as release 1 read
// it, with the world's own words, and a newer verb runs only if that ends in a refusal.
import { quoted } from "../../base/quoted.ts";
import { nearest } from "../../base/words.ts";
import { fullDirection } from "../../game/directions.ts";
import { BUILDER } from "../../game/game.ts";
import { choiceFor, match } from "../../game/match.ts";
import { fold } from "../../game/names.ts";
import { isNewerVerb } from "../../game/release_1.ts";
import { type Command, firstWord, usageOf, verbName } from "../../game/verb.ts";
import type { Exit } from "../tables/records.ts";
import { type Hook, hook } from "./hook.ts";
import { exitHere, exitSeen, NO_WAY, walk } from "./moves.ts";
import { exitsSeen } from "./sight.ts";
import { isProse } from "./style.ts";
import type { Turn } from "./turn.ts";
import { ADVENTURING, type Deed, PASS, Question, Refusal, USAGE, type Verb } from "./verb.ts";

/** Runs a line, and all that follows from it for the actor. */
export const act: Hook<[turn: Turn], Refusal | Deed> = hook(dispatch);

/** Runs a person's line, and whatever the rest of the world then does. */
export const play: Hook<[turn: Turn], Refusal | Deed> = hook(act);

/** Whether the actor may use the builders' verbs. */
export const mayBuild: Hook<[turn: Turn], boolean> = hook((turn) => turn.key === BUILDER);

/** Runs a line whose folded first word is no verb, if the world gives that word a meaning. */
export const improvise: Hook<[turn: Turn, word: string, text: string], Refusal | Deed | undefined> =
  hook(() => undefined);

/** Whether the world gives a folded word a meaning of its own, here and now. It changes nothing. */
export const isOwnWord: Hook<[turn: Turn, word: string], boolean> = hook(() => false);

/** Answers a player's line that nothing else understood. `isSlip` if it is nearly a command. */
export const lastResort: Hook<[turn: Turn, isSlip: boolean], Deed | undefined> = hook(() =>
  undefined
);

/** Reads a refused line again, its changes reversed. Nothing or `PASS` lets the refusal stand. */
export const retry: Hook<[turn: Turn, command: Command<Verb>], Refusal | Deed | undefined> = hook(
  (turn, command) => {
    const { verb, text, refusal } = command;
    const result = verb && !refusal && !runsFirst(turn, command) && runVerb(turn, verb, text);
    return result && result !== PASS ? result : undefined;
  },
);

/** Whether a line that starts with one of the session's verbs is meant for the game. */
export const claims: Hook<[turn: Turn], boolean> = hook((turn) => exitNamed(turn) !== undefined);

/** The exit whose name is the whole line. It wins over any verb. */
function exitNamed({ world, actor, line }: Turn): Exit | undefined {
  return line.includes(" ") ? undefined : exitSeen(world, actor, fold(line));
}

function dispatch(turn: Turn): Refusal | Deed {
  const { world, out } = turn;
  const exit = exitNamed(turn);
  if (exit) return walk(turn, exit);
  const command = world.rulebook.dispatcher.parse(turn.line, mayBuild(turn));
  const mark = world.mark();
  const first = runCommand(turn, command);
  if (!(first instanceof Refusal) || first instanceof Question) return first;
  const { view } = out;
  world.rollBackTo(mark);
  out.clear();
  const second = retry(turn, command);
  if (second && second !== PASS) return second;
  out.view = view;
  return first;
}

function runsFirst(turn: Turn, { verb, name, text, isForced, refusal }: Command<Verb>): boolean {
  if (!verb) return false;
  if (isForced || !isNewerVerb(name)) return true;
  return verb.builderOnly ? !refusal && !isOwnWord(turn, name) : verb.claims?.(turn, text) ?? false;
}

function runCommand(turn: Turn, command: Command<Verb>): Refusal | Deed {
  const { verb, word, text, refusal } = command;
  if (verb && runsFirst(turn, command)) {
    if (refusal && verb.showsView) turn.out.view = "routine";
    return refusal ? new Refusal(refusal) : runVerb(turn, verb, text);
  }
  const abbreviated = text === "" ? exitHere(turn, word) : undefined;
  if (abbreviated) return walk(turn, abbreviated);
  const improvised = improvise(turn, fold(word), text) ?? runSynonym(turn, fold(word), text);
  return improvised || unknownWord(turn, word);
}

/** Runs a verb as if the line had named it. */
export function runVerb(turn: Turn, verb: Verb, text: string): Refusal | Deed {
  if (verb.isAdministration && turn.key !== BUILDER) {
    return new Refusal(`Only Builder can use "${verb.name}".`);
  }
  if (verb.showsView) turn.out.view = "routine";
  const result = verb.run(turn, text) || undefined;
  if (result instanceof Refusal) return result === USAGE ? new Refusal(usageOf(verb)) : result;
  if (verb.builderOnly) turn.root.hasBuilt = true;
  return { verb: result?.verb ?? verb, isAction: result?.isAction ?? verb.acts, way: result?.way };
}

function runSynonym(turn: Turn, word: string, text: string): Refusal | Deed | undefined {
  const verb = turn.world.rulebook.dispatcher.verbs.find((it) => it.synonyms?.includes(word));
  return verb && runVerb(turn, verb, text);
}

function unknownWord(turn: Turn, word: string): Refusal | Deed {
  const { world, line, isLive } = turn;
  const hasParser = isProse(world);
  const isBuilder = mayBuild(turn);
  const verbs = [...world.rulebook.dispatcher.verbs, ...world.sessionVerbs.verbs]
    .filter((it) => (!it.builderOnly || isBuilder) && (it.topic !== ADVENTURING.topic || hasParser))
    .map(({ name }) => name);
  const exits = exitsSeen(world, turn.actor).map(({ name }) => name);
  // A real direction is no slip of the finger.
  const isDirection = fullDirection(fold(word)) !== undefined && word === line;
  const guessFrom = (names: string[]) => isDirection ? undefined : nearest(verbName(word), names);
  const slip = guessFrom([...exits, ...verbs.filter((name) => !isNewerVerb(name))]);
  const guess = slip ?? (hasParser ? guessFrom(verbs.filter(isNewerVerb)) : undefined);
  const hint = guess === undefined || guess === verbName(word) ? [] : [`Did you mean "${guess}"?`];
  turn.out.view = "routine";
  if (!isLive) {
    return new Refusal(`"${word}" is not a command, nor an exit of room ${turn.actor.room}.`, hint);
  }
  const answer = isDirection ? undefined : lastResort(turn, slip !== undefined);
  if (answer || isDirection || !hasParser) return answer ?? new Refusal(NO_WAY, hint);
  const advice = hint.length > 0 ? hint : ["Try: examine, use, talk, hint or help"];
  return new Refusal(`The game does not understand ${quoted(line)}.`, advice);
}

/** The line that was asked about, made exact, if `answer` picks one of the choices. */
export function answerTo(
  { world, line: answer }: Turn,
  { phrase, choices }: Question,
  line: string,
): string | undefined {
  const name = verbName(firstWord(answer)[0]);
  if (!isNewerVerb(name) && world.rulebook.dispatcher.find(name)) return undefined;
  const byNumber = /^\d+$/.test(answer) ? match(`#${answer}`, choices) : [];
  const chosen = byNumber.length > 0 ? byNumber : match(answer, choices);
  if (chosen.length === 0) return undefined;
  const [verb, text] = firstWord(line);
  // An answer that still fits several narrows the question.
  const handle = chosen.length > 1 ? answer : firstWord(choiceFor(chosen[0]))[0];
  return `${verb} ${text.replace(phrase, () => handle)}`;
}
