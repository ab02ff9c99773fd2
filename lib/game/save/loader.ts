// Loads a world file or a save into a game, as people and crashes leave them.
import { clean } from "../../base/clean.ts";
import { checkedText, eachLine, lineAt, toUtf8 } from "../../base/decode.ts";
import { InputError } from "../../base/errors.ts";
import type { Game } from "../game.ts";
import { BEGIN, END, findLine, HEADER, headerOf, tornFrom } from "./blocks.ts";

/** What loading needs of a game. */
export type Loadable = Pick<Game, "saveHeader" | "load">;

export interface Loaded {
  /** Each is `FILE:LINE: cause`. With any, the game must not be used. */
  readonly faults: readonly string[];
  readonly notes: readonly string[];
  /** It holds something outside whole blocks, which a snapshot would not keep as it was written. */
  readonly hasOwnLines: boolean;
}

/** In characters. The lines that a server wrote, which are in blocks, have no limit. */
const LONGEST_LINE = 1_000_000;
/** A file with more bad lines than this is not a world, and is not read to its end. */
const MOST_FAULTS = 10_000;

/** Runs a file's lines. A file that cannot be read as lines at all is an `InputError`. */
export function loadFile(game: Loadable, file: Uint8Array, name: string): Loaded {
  const notes: string[] = [];
  const { bytes, guessedFrom } = toUtf8(file);
  const header = headerOf(bytes);
  checkHeader(header, game.saveHeader, name);
  const torn = header ? tornFrom(bytes) : -1;
  const kept = torn < 0 ? bytes : bytes.subarray(0, torn);
  if (torn >= 0) {
    const place = `${name}:${lineAt(bytes, torn)}`;
    if (findLine(kept, BEGIN) < 0) {
      throw new InputError(`${place}: the snapshot is cut short or damaged. Use a backup.`);
    }
    notes.push(`${place}: dropped the last block, which is incomplete, as after a crash.`);
  }
  if (guessedFrom < kept.length) notes.push(`${name} is not UTF-8: read as Windows-1252.`);
  const lines = eachLine(checkedText(kept, name));
  const { faults, hasOwnLines } = runLines(game, lines, name, header !== undefined);
  // A person may have added lines after a torn block, and they cannot be told from it.
  return { faults, notes, hasOwnLines: hasOwnLines || torn >= 0 };
}

function checkHeader(found: string | undefined, wanted: string, name: string): void {
  const [, wantedKind, wantedVersion] = HEADER.exec(wanted) ?? [];
  const [, kind = "save", version = wantedVersion] = HEADER.exec(found?.toLowerCase() ?? "") ?? [];
  const fail = (cause: string) => new InputError(`${name}:1: ${cause}`);
  if (kind !== wantedKind) {
    throw fail(
      kind === "story"
        ? `this is the save of a story. Name the story too: STORY ${name} --resume`
        : "this is a world, not a save of this story. Name another save file.",
    );
  }
  if (Number(version) > Number(wantedVersion)) {
    throw fail(
      `format ${version} is newer than this mugServer reads (${wantedVersion}). Upgrade it.`,
    );
  }
  if (kind === "story" && found !== wanted) {
    throw fail("this save is of another story, or another release of it: the checksum differs.");
  }
}

function runLines(
  game: Loadable,
  lines: Iterable<string>,
  name: string,
  hasBlocks: boolean,
): Omit<Loaded, "notes"> {
  const faults: string[] = [];
  let hasOwnLines = false;
  let blockStart = 0;
  let number = 0;
  for (const typed of lines) {
    number++;
    const line = clean(typed).trim();
    if (line === "") continue;
    if (hasBlocks && line === BEGIN) {
      if (blockStart > 0) faults.push(`${name}:${blockStart}: this block has no "${END}".`);
      blockStart = number;
    } else if (blockStart > 0 && line === END) {
      blockStart = 0;
    } else {
      hasOwnLines ||= blockStart === 0 && !HEADER.test(line);
      const cause = line[0] === "#" ? undefined : runLine(game, line, blockStart > 0);
      if (cause !== undefined) faults.push(`${name}:${number}: ${shortened(cause)}`);
    }
    if (faults.length === MOST_FAULTS) {
      faults.push(`${name}:${number}: stopped reading after ${MOST_FAULTS} bad lines.`);
      break;
    }
  }
  return { faults, hasOwnLines };
}

/** A cause may quote its line, which can be very long. */
function shortened(cause: string): string {
  return cause.length > 1000 ? `${cause.slice(0, 200)}…${cause.slice(-200)}` : cause;
}

/** Returns the cause, if the line is bad. */
function runLine(game: Loadable, line: string, inBlock: boolean): string | undefined {
  const tooLong = () =>
    `this line is too long: it has ${line.length} characters, and the limit is ${LONGEST_LINE}.`;
  if (line.length > LONGEST_LINE && !inBlock) return tooLong();
  try {
    return game.load(line, inBlock);
  } catch (error) {
    if (error instanceof RangeError && line.length > LONGEST_LINE) return tooLong();
    throw error;
  }
}
