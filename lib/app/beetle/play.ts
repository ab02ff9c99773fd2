import { UsageError } from "../../base/errors.ts";
import { readLimited } from "../../base/file_limits.ts";
import { counted } from "../../base/words.ts";
import { BUILT_IN_BUGS } from "../../beetle/built_in_bugs.ts";
import { BeetleGame, firstPlayer, MAX_PLAYERS, type Setup } from "../../beetle/game.ts";
import { picture } from "../../beetle/picture.ts";
import { recordedSetup, settingComments } from "../../beetle/recording.ts";
import { transcript } from "../../beetle/transcript.ts";
import { type DiceFile, parseDiceFile } from "../../die/dice_file.ts";
import { readDiceFile } from "../../die/die_static.ts";
import { type Die, DieDynamic, DieStatic } from "../../die/mod.ts";
import { freshSeed } from "../../die/random.ts";
import type { Flags } from "../flags.ts";
import { note, printLines } from "../../server/host/stdio.ts";
import { chosenContest, givenContest } from "./flags.ts";

/** Plays one game with a fair die. */
export function play(flags: Flags): void {
  const seed = flags.integer("seed") ?? freshSeed();
  const contest = chosenContest(flags);
  const setup = { ...contest, first: firstPlayer(seed, contest.players) };
  const newDie = () => new DieDynamic(setup.bug.parts.length, seed);
  const path = flags.text("record");
  // The game is recorded before it is told, so that `beetle --record FILE | head` saves all of it.
  if (path !== undefined) record(setup, newDie(), path);
  tell(setup, newDie(), flags);
  if (!flags.has("seed") && Deno.stdout.isTerminal()) {
    note(`beetle: to see this game again, add --seed ${seed}`);
  }
}

/** Plays the rolls in a dice file. */
export function replay(path: string, flags: Flags): void {
  const first = flags.integer("first", 1, MAX_PLAYERS);
  const overrides = { ...givenContest(flags), first };
  const file = diceAt(path);
  const setup = recordedSetup(file, overrides);
  if (setup.first > setup.players) {
    throw new UsageError(
      `--first is ${first}, but the game has ${counted(setup.players, "player")}`,
    );
  }
  const die = new DieStatic(file, setup.bug.parts.length);
  tell(setup, die, flags);
  if (die.unused > 0) {
    note(`beetle: ${file.name}: the game ended with ${counted(die.unused, "unused roll")}`);
  }
}

/** Deno opens /dev/stdin only with every permission, so that name is taken to mean "-". */
function diceAt(path: string): DiceFile {
  if (path !== "-" && path !== "/dev/stdin") return readDiceFile(path);
  return parseDiceFile(readLimited(Deno.stdin, 0, "stdin", "dice file"), "stdin");
}

function record(setup: Setup, die: DieDynamic, path: string): void {
  const backup = die.record(path, settingComments(setup));
  new BeetleGame(setup).playOut(die);
  if (backup) note(`beetle: the old ${path} is kept as ${backup}`);
}

function tell(setup: Setup, die: Die, flags: Flags): void {
  const draws = flags.has("draw") && BUILT_IN_BUGS.includes(setup.bug);
  printUntilFailure(transcript(setup, die, draws ? picture : undefined));
  if (flags.has("draw") && !draws) note("beetle: --draw has pictures only for the built-in bugs");
}

/** If the rolls run out, the turns that they did play come before the error. */
function printUntilFailure(lines: Iterable<string>): void {
  let failure: unknown;
  printLines(function* () {
    try {
      yield* lines;
    } catch (error) {
      failure = error;
    }
  }());
  if (failure) throw failure;
}
