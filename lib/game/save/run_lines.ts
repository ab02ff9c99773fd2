// Gives a game the lines of a file, one by one, and gathers the causes of those that are bad.
import { clean } from "../../base/clean.ts";
import { separatorFault } from "../../base/decode.ts";
import type { Job } from "../../base/job.ts";
import type { Game } from "../game.ts";
import type { Lookout } from "../upgrading.ts";
import { BEGIN, END, HEADER } from "./blocks.ts";

/** In characters. The lines that a server wrote, which are in blocks, have no limit. */
const LONGEST_LINE = 1_000_000;
/** A file with more bad lines than this is not a world, and is not read to its end. */
const MOST_FAULTS = 10_000;
const LINES_PER_STEP = 8;

export interface Run {
  readonly faults: readonly (readonly [line: number, cause: string])[];
  readonly hasOwnLines: boolean;
}

export function* runLines(
  game: Pick<Game, "load">,
  lines: Iterable<string>,
  hasBlocks: boolean,
  lookout?: Lookout,
): Job<Run> {
  const faults: [number, string][] = [];
  let hasOwnLines = false;
  let blockStart = 0;
  let number = 0;
  for (const typed of lines) {
    if (++number % LINES_PER_STEP === 0) yield;
    const line = clean(typed).trim();
    if (line === "") continue;
    if (hasBlocks && line === BEGIN) {
      if (blockStart > 0) faults.push([blockStart, `this block has no "${END}".`]);
      blockStart = number;
    } else if (blockStart > 0 && line === END) {
      blockStart = 0;
    } else {
      hasOwnLines ||= blockStart === 0 && !HEADER.test(line);
      let cause = blockStart === 0 && line !== typed ? separatorFault(typed.trim()) : undefined;
      if (cause === undefined && line[0] !== "#") {
        const meant = lookout && line.length <= LONGEST_LINE ? lookout.read(line, number) : line;
        cause = meant === undefined ? undefined : runLine(game, meant, blockStart > 0);
      }
      if (cause !== undefined) faults.push([number, shortened(cause)]);
    }
    if (faults.length === MOST_FAULTS) {
      faults.push([number, `stopped reading after ${MOST_FAULTS} bad lines.`]);
      break;
    }
  }
  return { faults, hasOwnLines };
}

/** A cause may quote its line, which can be very long. */
export function shortened(cause: string): string {
  return cause.length > 1000 ? `${cause.slice(0, 200)}…${cause.slice(-200)}` : cause;
}

/** Returns the cause, if the line is bad. */
function runLine(game: Pick<Game, "load">, line: string, inBlock: boolean): string | undefined {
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
