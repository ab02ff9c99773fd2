// What players of other adventures type: it, lists, "put on", and several commands on a line.
// Only a line that has been refused is read this way, so no line that worked changes its meaning.
import { fullDirection } from "../../game/directions.ts";
import { firstWord } from "../../game/verb.ts";
import { act, isOwnWord, mayBuild, play, retry } from "../core/dispatcher.ts";
import { choose, noticed } from "../core/lookup.ts";
import type { Mechanic } from "../core/mechanic.ts";
import { exitHere, isInterrupted } from "../core/moves.ts";
import { cut } from "../core/phrases.ts";
import { isPlural, itemsInReach, theName } from "../core/sight.ts";
import { playerState, turnState } from "../core/state.ts";
import { isProse } from "../core/style.ts";
import type { Turn } from "../core/turn.ts";
import { type Deed, NO_ACTION, Question, Refusal } from "../core/verb.ts";
import { handling } from "../core/verbs/carrying.ts";
import { startsAsCommand } from "../language/commands.ts";
import type { Item } from "../tables/records.ts";
import { isCharacter } from "./characters.ts";
import { keepsApart } from "./helping.ts";
import { allMeant, handleOf, inPlainOrder, JOINTS } from "./phrasing.ts";
import { USING_WORDS } from "./using.ts";

/** Each is a whole command with its own round, so a line can hold only so many. */
const MOST_COMMANDS = 20;

const LIST_VERBS = "pick drop put give buy sell examine look open close wear remove switch eat read"
  .split(" ");

/** Lists within lists multiply, and a thing may be called "it", so all readings share one limit. */
const MOST_READINGS = 40;
/** A longer command counts as several readings, so that a line's cost follows its length. */
const READING_LENGTH = 100;
const TOO_MUCH = new Refusal("That is as far as one line can go. Type the rest again.");
const readings = turnState(() => ({ count: 0 }));

/** The ids of what each of a player's pronouns stands for. */
type Pronouns = Record<string, readonly number[]>;
const pronouns = playerState<Pronouns>();

/** What a command was about: the first thing that it named, and all that it took or dropped. */
const objects = turnState(() => new Set<Item>());

function remember(turn: Turn, items: readonly Item[]): void {
  const { world, key } = turn;
  if (items.length === 0) return;
  const [ids, last] = [items.map(({ id }) => id), items[items.length - 1]];
  const known = pronouns(world).get(key) ?? { them: ids };
  known.it = [last.id];
  if (items.length > 1 || isPlural(world, last)) known.them = ids;
  if (isCharacter(world, last)) known.him = known.her = known.it;
  pronouns(world).set(key, known);
}

/** The line once for each thing that its first pronoun stands for. */
function withPronoun(turn: Turn): string[] | Refusal | undefined {
  const { world, key, line } = turn;
  const { 0: word, index } = /(?<= )(?:it|them|him|her)(?![^ ,])/i.exec(line) ?? { index: 0 };
  if (!word) return undefined;
  const items = pronouns(world).get(key)?.[word.toLowerCase()]?.flatMap((id) =>
    world.item(id) ?? []
  );
  if (!items?.length) return new Refusal(`It is not clear what "${word}" means. Name the thing.`);
  const inReach = new Set(itemsInReach(world, turn.actor));
  const there = items.filter((item) => inReach.has(item));
  if (there.length === 0) return new Refusal(`You can't see ${theName(world, items[0])} now.`);
  return there.slice(0, MOST_COMMANDS + 1)
    .map((item) => line.slice(0, index) + handleOf(turn, item) + line.slice(index + word.length));
}

/** Whether some words after "and" start a new command, and do not name one more thing. */
function isCommand(turn: Turn, text: string): boolean {
  const [{ world, actor }, word] = [turn, firstWord(text)[0].toLowerCase()];
  if (choose(turn, text, itemsInReach(world, actor))) return false;
  const { dispatcher } = world.rulebook;
  const verb = dispatcher.find(word) ?? dispatcher.verbs.find((it) => it.synonyms?.includes(word));
  const isVerb = (verb && !verb.builderOnly) || world.sessionVerbs.find(word) || word === "z";
  const isWay = exitHere(turn, text) || fullDirection(text.toLowerCase());
  return !!(isVerb || isWay) || USING_WORDS.has(word) || / (?:it|them)$/i.test(text) ||
    startsAsCommand(turn, text) || isOwnWord(turn.within(turn.key, text), word);
}

/** Whether a command can be done to each of a list. */
function takesList({ world }: Turn, command: string): boolean {
  const [word, text] = firstWord(command.toLowerCase());
  const verb = world.rulebook.dispatcher.find(word);
  return text !== "" && (verb ? LIST_VERBS.includes(verb.name) : USING_WORDS.has(word));
}

/** `put cup and jug on tray` is two commands, and so are `take cup and go north` and `n, e`. */
function listed(turn: Turn): string[] | undefined {
  const pieces = turn.line.split(/, ?and |,| and /i).map((it) => it.trim()).filter((it) =>
    it !== ""
  );
  // `trade` reads its own lists.
  if (pieces.length < 2 || /^trade /i.test(turn.line) || !isCommand(turn, pieces[0])) {
    return undefined;
  }
  if (pieces.length > MOST_COMMANDS) return pieces;
  const groups = [[pieces[0]]];
  for (const piece of pieces.slice(1)) {
    const group = groups[groups.length - 1];
    if (isCommand(turn, cut(piece, JOINTS)[0])) groups.push([piece]);
    else if (takesList(turn, group[0])) group.push(piece);
    else return undefined;
  }
  return groups.flatMap(([first, ...more]) => {
    const [verb] = /^\S+(?: (?:on|off|up|down|at)(?= ))?/i.exec(first) ?? [first];
    const last = more.at(-1) ?? "";
    const tail = last.slice(cut(last, JOINTS)[0].length);
    const whole = (phrase: string) => cut(phrase, JOINTS)[1] === "" ? phrase + tail : phrase;
    return [first.slice(verb.length).trim(), ...more].map((it) => `${verb} ${whole(it)}`.trim());
  });
}

/** What ends a command. The full stop in "Dr. Who" does not. */
const BREAK = /(?<!\b(?:mr|mrs|ms|dr|st|prof|capt))\.(?= |$)|!(?= |$)|;|(?:,| and)? then(?= )/iu;

function sentences(line: string): string[] | undefined {
  const parts: string[] = [];
  for (const [index, typed] of line.split(line.includes(" ") ? BREAK : /[.;]|!$/).entries()) {
    const part = index > 0 ? typed.trim().replace(/^then /i, "") : typed.trim();
    if (part !== "") parts.push(/^(?:g|again)$/i.test(part) ? parts.at(-1) ?? part : part);
  }
  return parts.length === 0 || parts[0] === line ? undefined : parts;
}

/** Building has its own undo, and speech and the like are the session's. */
function refusalInLine(turn: Turn, line: string): Refusal | undefined {
  const { rulebook, sessionVerbs } = turn.world;
  const [own, session] = [rulebook.dispatcher, sessionVerbs].map((it) => it.parse(line, true));
  const isApart = own.verb ? own.verb.builderOnly && mayBuild(turn) : session.verb;
  return isApart ? new Refusal(`Type "${own.name}" on a line of its own.`) : undefined;
}

/** Runs lines as if each had been typed. A list goes on after a refusal, and other lines stop. */
function runAll(turn: Turn, lines: readonly string[], isList: boolean): Refusal | Deed {
  if (lines.length > MOST_COMMANDS) {
    return new Refusal(`That is more than ${MOST_COMMANDS} commands, so none was carried out.`);
  }
  const { world, out } = turn;
  const [refusals, about]: [Refusal[], Item[]] = [[], []];
  const area = world.room(turn.actor.room)?.area;
  let [done, room] = [0, turn.actor.room];
  for (const line of lines) {
    const [step, mark] = [turn.within(turn.key, line), world.mark()];
    readings(turn.root).count += Math.ceil(line.length / READING_LENGTH);
    // Another area has other rules, which apply from the next line.
    const mustEnd = readings(turn.root).count > MOST_READINGS || world.room(room)?.area !== area;
    const result = mustEnd ? TOO_MUCH : refusalInLine(step, line) ?? play(step);
    about.push(...objects(step));
    if (result instanceof Refusal) {
      world.rollBackTo(mark);
      const isNew = result.lines[0] !== refusals.at(-1)?.lines[0];
      if (isNew) refusals.push(result);
      for (const text of isNew ? result.lines : []) out.reply(text);
      if (!isList || mustEnd || result instanceof Question) break;
      continue;
    }
    // One reply has one view, so a room that is passed through gives only its name.
    if (step.out.view === "wanted" && out.view === "wanted") {
      out.insertReply(out.repliesBeforeView, `(${world.room(room)?.name})`);
    }
    out.append(step.out);
    [done, room] = [done + 1, step.actor.room];
    if (isInterrupted(step)) break;
  }
  objects(turn).clear();
  for (const item of isList ? about : []) objects(turn).add(item);
  if (done > 0) return NO_ACTION;
  if (refusals.length === 1) return refusals[0];
  return new Refusal(refusals[0].lines[0], refusals.flatMap((it) => it.lines).slice(1));
}

function reread(turn: Turn): Refusal | Deed | undefined {
  const several = sentences(turn.line);
  if (several) return runAll(turn, several, false);
  const lines = allMeant(turn) ?? listed(turn) ?? inPlainOrder(turn) ?? withPronoun(turn);
  if (!lines || lines instanceof Refusal) return lines;
  return runAll(turn, lines, new Set(lines.map((line) => firstWord(line)[0])).size === 1);
}

export const HABITS: Mechanic = {
  name: "habits",
  needsValues: true,
  hooks: [
    noticed.after((turn, item) => objects(turn).size === 0 && objects(turn).add(item)),
    handling.after((turn, _, item) => objects(turn).add(item)),
    act.after((turn) => remember(turn, [...objects(turn)])),
    retry.wrap((next, turn, command) => {
      const { world, actor, isLive } = turn;
      const isBuilding = command.verb?.builderOnly && !command.refusal;
      const applies = isLive && !isBuilding && isProse(world) && !keepsApart(world, actor);
      return (applies ? reread(turn) : undefined) ?? next(turn, command);
    }),
  ],
};
