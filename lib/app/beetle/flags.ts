import { existsSync } from "@std/fs/exists";
import { InputError } from "../../base/errors.ts";
import { nearest } from "../../base/words.ts";
import type { Bug } from "../../beetle/bug.ts";
import { parseBugFile } from "../../beetle/bug_file.ts";
import { BUILT_IN_NAMES, builtInBug } from "../../beetle/built_in_bugs.ts";
import { type Contest, MAX_PLAYERS, PLAIN_SETUP } from "../../beetle/game.ts";
import { readBytes } from "../../server/host/files.ts";
import type { Flags } from "../flags.ts";

/** `--players` and `--bug`, where they were given. */
export function givenContest(flags: Flags): Partial<Contest> {
  const players = flags.integer("players", 1, MAX_PLAYERS);
  const bug = flags.text("bug");
  return { players, bug: bug === undefined ? undefined : loadBug(bug) };
}

/** `--players` and `--bug`, or their defaults. */
export function chosenContest(flags: Flags): Contest {
  const { bug = PLAIN_SETUP.bug, players = PLAIN_SETUP.players } = givenContest(flags);
  return { bug, players };
}

/** A built-in name wins over a file, because the executable itself is a file named "beetle". */
function loadBug(nameOrPath: string): Bug {
  const builtIn = builtInBug(nameOrPath);
  if (builtIn) return builtIn;
  if (/[./\\]/.test(nameOrPath) || existsSync(nameOrPath)) {
    return parseBugFile(readBytes(nameOrPath, "bug file"), nameOrPath);
  }
  const file = `${nameOrPath}.json`;
  const guess = existsSync(file, { isFile: true }) ? file : nearest(nameOrPath, BUILT_IN_NAMES);
  throw new InputError(
    `"${nameOrPath}" is neither a file nor a built-in bug (${BUILT_IN_NAMES.join(", ")})` +
      (guess ? `; did you mean ${guess}?` : ""),
  );
}
