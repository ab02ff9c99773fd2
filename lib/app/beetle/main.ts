import { UsageError } from "../../base/errors.ts";
import { quoted } from "../../base/quoted.ts";
import { nearest } from "../../base/words.ts";
import { BUILT_IN_NAMES } from "../../beetle/built_in_bugs.ts";
import { MAX_PLAYERS } from "../../beetle/game.ts";
import type { Flags } from "../flags.ts";
import type { Program } from "../program.ts";
import { play, replay } from "./play.ts";
import { odds, simulate } from "./statistics.ts";

const HELP = `
beetle plays the dice game in which each roll may add a part to your bug.

Usage:
  beetle [--seed N] [--record FILE]     play one game
  beetle --replay FILE [--first N]      play the rolls in FILE (- for stdin)
  beetle odds                           compute the exact odds
  beetle simulate --games N [--seed N]  play many games and sum them up

Options:
  --players N      how many play, from 1 to ${MAX_PLAYERS} (default 2)
  --bug NAME|FILE  ${BUILT_IN_NAMES.join(", ")}, or a bug file (default beetle)
  --seed N         any whole number; the same seed gives the same result
  --record FILE    save the rolls; an existing FILE is kept as a numbered backup
  --first N        who starts a replay (default: as FILE says, else Player 1)
  --draw           in a game or replay, picture the built-in bugs as they grow
  --json           for odds and simulate, print JSON instead of a table
  --help           show this
  --version        show the version

A dice file holds whole numbers between spaces, commas or line ends; # starts
a comment. A bug file lists one part for each face of the die:

  { "name": "ant", "parts": [
    { "name": "body", "count": 1 },
    { "name": "leg", "count": 6, "needs": "body" }
  ] }
`;

/** The `beetle` program. Simulation threads start from `workerModule`. */
export function beetleProgram(workerModule: string): Program {
  return {
    name: "beetle",
    help: HELP,
    values: ["seed", "record", "replay", "first", "players", "bug", "games"],
    switches: ["draw", "json"],
    permissions: ["--allow-read", "--allow-write", "--allow-env=INIT_CWD"],
    run: (flags) => run(flags, workerModule),
  };
}

function run(flags: Flags, workerModule: string): void | Promise<void> {
  const [command, extra] = flags.positionals;
  if (command === undefined) return runGame(flags);
  if (command !== "odds" && command !== "simulate") throw unknownCommand(command);
  if (extra !== undefined) throw new UsageError(`unexpected ${quoted(extra)} after ${command}`);
  flags.forbid(command, ["record", "replay", "first", "draw"]);
  if (command === "simulate") return simulate(flags, workerModule);
  flags.forbid(command, ["seed", "games"]);
  odds(flags);
}

function runGame(flags: Flags): void {
  if (flags.has("games")) throw new UsageError("--games goes with simulate");
  if (flags.has("json")) throw new UsageError("--json goes with odds or simulate");
  const path = flags.text("replay");
  if (path === undefined) {
    if (flags.has("first")) throw new UsageError("--first goes with --replay");
    return play(flags);
  }
  flags.forbid("--replay", ["seed", "record"]);
  return replay(path, flags);
}

function unknownCommand(word: string): UsageError {
  const guess = likelyMeaning(word);
  return new UsageError(
    `unknown command ${quoted(word)}${guess ? `; did you mean ${guess}?` : ""}`,
  );
}

function likelyMeaning(word: string): string | undefined {
  if (BUILT_IN_NAMES.includes(word) || word.endsWith(".json")) return `--bug ${word}`;
  if (word.includes(".")) return `--replay ${word}`;
  return nearest(word, ["odds", "simulate", "--replay", "--record", "--help", "--version"]);
}
