import { checkedText, lineAt } from "../base/decode.ts";
import { InputError } from "../base/errors.ts";
import { quoted } from "../base/quoted.ts";

/** Something read from a file. */
export interface OnLine<T> {
  /** What was read. */
  readonly value: T;
  /** The number of its line, counted from 1. */
  readonly line: number;
}

/** The contents of a dice file. Each list can be read any number of times. */
export interface DiceFile {
  /** What errors call the file. */
  readonly name: string;
  /** Reading them throws at a word that is not a roll. */
  readonly rolls: Iterable<OnLine<number>>;
  /** The comments that have a line to themselves, trimmed and without the `#`. */
  readonly comments: Iterable<OnLine<string>>;
}

const [LF, CR, HASH, ZERO] = new TextEncoder().encode("\n\r#0");
// Ctrl-Z is the end-of-file mark that `copy a+b` leaves on Windows.
const WORD = new RegExp(`[^\\s,;${"\x1a"}]+`, "g");
const ENDS_WORD = Array.from(
  { length: 256 },
  (_, byte) => byte === HASH || byte < 128 && String.fromCharCode(byte).search(WORD) < 0,
);
const decoder = new TextDecoder();

/**
 * Reads whole numbers separated by white space, commas or semicolons, with `#` comments. Only the
 * file's bytes are kept, because a list of its rolls would take fifteen times the memory.
 */
export function parseDiceFile(file: Uint8Array, name: string): DiceFile {
  const bytes = checkedText(file, name);
  return {
    name,
    rolls: { [Symbol.iterator]: () => rollsIn(bytes, name) },
    comments: { [Symbol.iterator]: () => commentsIn(bytes) },
  };
}

/** Lines are counted only when an error needs one. */
class Found<T> implements OnLine<T> {
  constructor(readonly value: T, readonly bytes: Uint8Array, readonly offset: number) {}

  get line(): number {
    return lineAt(this.bytes, this.offset);
  }
}

function* rollsIn(bytes: Uint8Array, name: string): Generator<OnLine<number>> {
  for (let at = 0; at < bytes.length;) {
    const start = at;
    while (at < bytes.length && !ENDS_WORD[bytes[at]]) at++;
    const digit = bytes[start] - ZERO;
    if (at === start) at = bytes[at] === HASH ? lineEnd(bytes, at) : at + 1;
    else if (at === start + 1 && digit >= 1 && digit <= 9) yield new Found(digit, bytes, start);
    else {
      // Spaces beyond ASCII, such as the no-break space, show only after decoding.
      for (const [word] of decoder.decode(bytes.subarray(start, at)).matchAll(WORD)) {
        const roll = new Found(Number(word), bytes, start);
        const fault = faultIn(word);
        if (fault) throw new InputError(`${name}:${roll.line}: ${fault}`);
        yield roll;
      }
    }
  }
}

function faultIn(word: string): string | undefined {
  if (!/^[+-]?\d+$/.test(word)) {
    return `${quoted(word)} is not a whole number (comments start with #)`;
  }
  if (Number(word) < 1 || Number(word) > 2 ** 32) return `no die can roll ${quoted(word)}`;
}

function* commentsIn(bytes: Uint8Array): Generator<OnLine<string>> {
  for (let hash = bytes.indexOf(HASH), end = 0; hash >= 0; hash = bytes.indexOf(HASH, end)) {
    // Back to the line's start, or to a character that is plainly part of a roll.
    const start = bytes.subarray(0, hash)
      .findLastIndex((byte) => byte === LF || byte === CR || byte < 128 && !ENDS_WORD[byte]);
    end = lineEnd(bytes, hash);
    if (decoder.decode(bytes.subarray(Math.max(start, 0), hash)).search(WORD) >= 0) continue;
    yield new Found(decoder.decode(bytes.subarray(hash + 1, end)).trim(), bytes, hash);
  }
}

function lineEnd(bytes: Uint8Array, from: number): number {
  let at = from;
  while (at < bytes.length && bytes[at] !== LF && bytes[at] !== CR) at++;
  return at;
}
