// A client that sends each key as it is pressed leaves the erasing to the server.
import { clean } from "../../base/clean.ts";

export const ERASE_CHARACTER = "\b";
export const ERASE_LINE = "\x15";

/** For Backspace, Delete, Ctrl-U and Ctrl-W: how many of a line's characters stay. */
const ERASERS = new Map<string, (line: readonly string[]) => number>([
  [ERASE_CHARACTER, (line) => line.length - 1],
  ["\x7f", (line) => line.length - 1],
  [ERASE_LINE, () => 0],
  ["\x17", (line) => line.findLastIndex((c, at) => c !== " " && (line[at - 1] ?? " ") === " ")],
]);
const ERASER = new RegExp(`([${[...ERASERS.keys()].join("")}])`);

/** Types `keys` into a line of code points. Returns what a terminal prints to show the change. */
export function typeInto(line: string[], keys: string): string {
  let echo = "";
  for (const part of keys.split(ERASER)) {
    const kept = ERASERS.get(part)?.(line);
    const text = clean(part);
    if (kept === undefined) { for (const character of text) line.push(character); }
    echo += kept === undefined ? text : "\b \b".repeat(line.splice(Math.max(0, kept)).length);
  }
  return echo;
}

/** What is left of a line once its erasing keys have acted. */
export function afterErasing(keys: string): string {
  if (!ERASER.test(keys)) return keys;
  const line: string[] = [];
  typeInto(line, keys);
  return line.join("");
}
