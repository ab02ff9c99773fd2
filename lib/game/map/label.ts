// Fitting names into a number of terminal columns.

import { columnsOf } from "../../base/columns.ts";

/** In code units. It is the same for every width, so a name that fits one box fits a snugger one. */
const LONGEST = 400;

export function widthOf(text: string): number {
  let width = 0;
  for (const character of text) width += columnsOf(character);
  return width;
}

/** The longest start of `text` that fits. Endless combining marks are cut off too. */
function prefix(text: string, columns: number): string {
  let end = 0;
  let left = columns;
  for (const character of text) {
    left -= columnsOf(character);
    if (left < 0 || end >= LONGEST) break;
    end += character.length;
  }
  return text.slice(0, end);
}

/** `text`, cut short and ended with `mark` if it does not fit. */
export function fit(text: string, columns: number, mark = "…"): string {
  if (prefix(text, columns) === text) return text;
  return prefix(text, columns - widthOf(mark)).trimEnd() + mark;
}

/** Breaks `text` between words into at most `most` lines. */
export function wrap(text: string, columns: number, most: number, mark = "…"): string[] {
  const lines: string[] = [];
  let rest = text;
  while (lines.length < most - 1) {
    const head = prefix(rest, columns);
    if (head === rest) break;
    const space = rest.lastIndexOf(" ", head.length);
    lines.push(space > 0 ? rest.slice(0, space) : head);
    rest = rest.slice(space > 0 ? space + 1 : head.length);
  }
  return [...lines, fit(rest, columns, mark)];
}
