// Rules that listen for words: spoken aloud, or typed as a line that is no command.
import { memoised } from "../../base/memo.ts";
import type { PlayerKey } from "../../game/game.ts";
import { fold } from "../../game/names.ts";
import { claims, improvise, isOwnWord, lastResort, retry } from "../core/dispatcher.ts";
import type { GameWorld } from "../core/game_world.ts";
import type { Mechanic, Trigger } from "../core/mechanic.ts";
import { expand, heard } from "../core/moments.ts";
import { Property } from "../core/property.ts";
import { playerState } from "../core/state.ts";
import { Turn } from "../core/turn.ts";
import { type Deed, PASS } from "../core/verb.ts";
import { addChoice, detailRoom } from "../core/views.ts";
import { ANYTHING, fire, type Occasion, rulesFor, surroundings } from "../language/firing.ts";
import type { Owner } from "../tables/records.ts";

const SAY: Trigger = {
  name: "say",
  forms: ["say WORD in ROOM|world"],
  help: "A player's speech holds the word.",
};
const TYPE: Trigger = {
  name: "type",
  forms: ["type WORD in ROOM|world"],
  help: "A line that is no command holds the word.",
};

const SUGGESTS = new Property({
  name: "suggests",
  on: ["room"],
  takes: "text",
  help: "Commands that the browser offers here as buttons, parted by commas.",
  isNeutral: true,
});

/** What `again` repeats. */
const lastLines = playerState<string>();

function spaced(text: string): string {
  return ` ${fold(text).split(/[^\p{L}\p{M}\p{N}]+/u).filter((word) => word !== "").join(" ")} `;
}

const choicesIn = memoised((words: string) =>
  words === ANYTHING ? [] : words.split(",").map(spaced)
);

const firstWordOf = memoised((choice: string) => choice.split(" ")[1]);

/** Tests for a choice, with no search through a long text that lacks the choice's first word. */
function finderIn(speech: string): (choice: string) => boolean {
  const said = spaced(speech);
  const words = new Set(said.split(" "));
  return (choice) => words.has(firstWordOf(choice)) && said.includes(choice);
}

/** Fires the first owner's rule for a word in `speech`. Says whether there was one. */
export function fireOnWords(
  turn: Turn,
  event: Trigger,
  owners: readonly Owner[],
  speech: string,
  orAnything = true,
): boolean {
  let holds: ((choice: string) => boolean) | undefined;
  const isSaid = (words = ANYTHING) => choicesIn(words).some(holds ??= finderIn(speech));
  const fires = (fits: Occasion["fits"]) =>
    owners.some((owner) => fire(turn, event, owner, { fits }));
  return fires(isSaid) || (orAnything && fires((words) => words === ANYTHING));
}

export function hearSpeech(turn: Turn, text: string): boolean {
  return fireOnWords(turn, SAY, surroundings(turn), text);
}

/** A likely slip gets its correction, and not the world's answer to anything. */
function answerTyping(turn: Turn, isSlip = false): Deed | undefined {
  const from = turn.actor.room;
  if (!fireOnWords(turn, TYPE, surroundings(turn), turn.line, !isSlip)) return undefined;
  // Words that move a player are a step like any other.
  return { isAction: turn.actor.room !== from, way: (follower) => answerTyping(follower) ?? PASS };
}

/** Whether a `type` rule here waits for this line, and names its first word. */
function isAwaited(turn: Turn, word: string): boolean {
  const [first, line] = [spaced(word), spaced(turn.line)];
  return surroundings(turn).flatMap((owner) => rulesFor(turn.world, owner)).some(
    ({ syntax: { event: { kind, detail = ANYTHING } } }) =>
      kind === TYPE.name && choicesIn(detail).some((it) => it.includes(first) && line.includes(it)),
  );
}

function expandAgain(world: GameWorld, player: PlayerKey, line: string): string {
  const isRepeat = /^(?:g|again)$/i.test(line) && !claims(new Turn(world, player, line, true));
  if (!isRepeat) lastLines(world).set(player, line);
  return lastLines(world).get(player) ?? line;
}

export const WORDS: Mechanic = {
  name: "words",
  needsValues: true,
  values: [SUGGESTS],
  events: [SAY, TYPE],
  hooks: [
    heard.after(hearSpeech),
    improvise.or((turn, word, text) =>
      word === "answer" && hearSpeech(turn, text) ? {} : undefined
    ),
    lastResort.or(answerTyping),
    // `when type "wear cloak"` answers when the verb of that name has nothing to say.
    retry.wrap((next, turn, command) => {
      // A player's `set dial to 1897` is no attempt to build.
      const isMeant = turn.isLive && !command.isForced &&
        (command.refusal || isAwaited(turn, command.name));
      return (isMeant ? answerTyping(turn, true) : undefined) ?? next(turn, command);
    }),
    isOwnWord.or(isAwaited),
    expand.wrap((next, world, player, line) =>
      expandAgain(world, player, next(world, player, line))
    ),
    detailRoom.after(({ world }, view) => {
      const commands = SUGGESTS.prose(world, world.room(view.id) ?? "world")?.split(",") ?? [];
      addChoice(view, ...commands.map((it) => ({ label: it.trim(), command: it.trim() })));
    }),
  ],
};
