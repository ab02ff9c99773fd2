import { columnsOf } from "../../base/columns.ts";

/**
 * Cuts text into lines of at most `length` code points and `columns` columns, at spaces where it
 * can. A continuation starts with a space, and so does a line that would start with `>`: neither
 * can pass for a prompt, nor for a line of its own.
 */
export function wrap(text: string, length: number, columns = Infinity): string[] {
  if (needsNoWrap(text, length, columns) && !text.includes("\n")) return [text];
  return text.split("\n")
    .flatMap((line) => wrapLine(line[0] === ">" ? ` ${line}` : line, length, columns));
}

/** Whether `wrap` would leave every line as it is, at a glance. No character is over two columns. */
export function needsNoWrap(text: string, length: number, columns = Infinity): boolean {
  return text.length <= length && 2 * text.length <= columns && !text.includes(">");
}

function wrapLine(line: string, length: number, columns: number): string[] {
  if (line.length <= Math.min(length, columns / 2)) return [line];
  const characters = [...line];
  const lines: string[] = [];
  let start = 0;
  while (start < characters.length) {
    const indent = start === 0 ? "" : " ";
    const limit = endOfFit(characters, start, length - indent.length, columns - indent.length);
    const end = breakPoint(characters, start, limit);
    lines.push(indent + characters.slice(start, end).join(""));
    // The space at a break becomes the next line's indent.
    start = characters[end] === " " ? end + 1 : end;
  }
  return lines;
}

function endOfFit(
  characters: readonly string[],
  start: number,
  length: number,
  columns: number,
): number {
  const last = Math.min(start + length, characters.length);
  let used = 0;
  for (let at = start; at < last; at++) {
    used += columnsOf(characters[at]);
    if (used > columns) return at;
  }
  return last;
}

/** The last space up to `limit`, unless that would leave the line less than half full. */
function breakPoint(characters: readonly string[], start: number, limit: number): number {
  if (limit === characters.length) return limit;
  for (let at = limit; at > (start + limit) / 2; at--) if (characters[at] === " ") return at;
  return limit;
}
