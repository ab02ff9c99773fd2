// Keeps a map's captions from being written over each other.
import { cellKey, type Point } from "./compass.ts";
import { widthOf } from "./label.ts";

/** Small text beside a line. */
export interface Caption extends Point {
  readonly text: string;
  readonly anchor: "start" | "end";
}

export interface Extent {
  readonly left: number;
  readonly right: number;
  readonly top: number;
  readonly bottom: number;
}

export const LINE_HEIGHT = 11;
/** In pixels, for a column of text and below its baseline. */
const [LETTER_WIDTH, DESCENT] = [6, 2];
/** Captions are filed by squares of this size, so that each is compared with few others. */
const SQUARE = 100;

export function extentOf({ x, y, text, anchor }: Caption): Extent {
  const width = LETTER_WIDTH * widthOf(text);
  const left = anchor === "start" ? x : x - width;
  return { left, right: left + width, top: y + DESCENT - LINE_HEIGHT, bottom: y + DESCENT };
}

export function overlap(a: Extent, b: Extent): boolean {
  return a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
}

export class Lettering {
  readonly #written = new Map<number, Extent[]>();

  /** Takes the first of a caption's places that is free. If none is, it could not be read anyway. */
  place(choices: Iterable<Caption>): Caption[] {
    for (const caption of choices) {
      const extent = extentOf(caption);
      const squares = squaresOf(extent);
      if (squares.some((key) => this.#written.get(key)?.some((it) => overlap(it, extent)))) {
        continue;
      }
      for (const key of squares) this.#written.set(key, [...this.#written.get(key) ?? [], extent]);
      return [caption];
    }
    return [];
  }
}

function squaresOf({ left, right, top, bottom }: Extent): number[] {
  const keys = [];
  for (let x = Math.floor(left / SQUARE); x * SQUARE <= right; x++) {
    for (let y = Math.floor(top / SQUARE); y * SQUARE <= bottom; y++) keys.push(cellKey(x, y));
  }
  return keys;
}
