// Text as rows of cells, by RFC 4180, with any one separator.
import { InputError } from "../../base/errors.ts";

export interface Row {
  /** The line that it starts on, from 1. */
  readonly line: number;
  /** Trimmed. A cell that was quoted may hold line breaks. */
  readonly cells: readonly string[];
}

/** In order of preference. Some clients send a run of spaces for a tab. */
export const SEPARATORS = ["\t", ";", ",", "|", "  "] as const;
export type Separator = typeof SEPARATORS[number];

/** The rows that hold anything. With no separator, each is one cell. */
export function* rowsOf(text: string, separator?: Separator): Generator<Row> {
  const source = text.replace(/\r\n?/g, "\n");
  const parting = separator === "  " ? " {2,}" : `[${separator ?? ""}]`;
  const ending = new RegExp(`${parting}|\n|$`, "g");
  let [at, line, start] = [0, 1, 1];
  let cells: string[] = [];
  while (at <= source.length) {
    while (source[at] === " ") at++;
    // A spreadsheet writes ="007" to keep a number's zeros.
    if (source.startsWith('="', at)) at++;
    const close = source[at] === '"' ? closingQuote(source, at, line) : at - 1;
    ending.lastIndex = close + 1;
    const { index, 0: end } = ending.exec(source) ?? { index: source.length, 0: "" };
    const isQuoted = close > at && source.slice(close + 1, index).trim() === "";
    const cell = isQuoted
      ? source.slice(at + 1, close).replaceAll('""', '"')
      : source.slice(at, index);
    cells.push(cell.trim());
    if (close > at) line += cell.split("\n").length - 1;
    at = index + (end.length || 1);
    if (end !== "\n" && end !== "") continue;
    if (cells.some((it) => it !== "")) yield { line: start, cells };
    [cells, start] = [[], ++line];
  }
}

function closingQuote(source: string, open: number, line: number): number {
  for (let at = source.indexOf('"', open + 1); at >= 0; at = source.indexOf('"', at + 2)) {
    if (source[at + 1] !== '"') return at;
  }
  throw new InputError(`A quotation mark on line ${line} is never closed.`);
}
