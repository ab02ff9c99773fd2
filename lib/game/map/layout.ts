import { joinBlocks, severIfTaut } from "./blocks.ts";
import type { Chart, Place } from "./chart.ts";
import { Tidier } from "./tidy.ts";

/** The cells that some rooms span. */
export interface Bounds {
  readonly left: number;
  readonly top: number;
  readonly columns: number;
  readonly rows: number;
}

/** A quick layout suits a map drawn during play. A thorough one may take a few seconds. */
export type Effort = "quick" | "thorough";

const QUICK_WORK = 400_000;
const THOROUGH_WORK = 200_000_000;
/** Tidying compares every passage with every other, so a larger block keeps its first draft. */
const LARGEST_TIDIED = 1000;

/** Gives every room of a chart a cell of its own, from (0, 0). The same chart gets the same cells. */
export function layOut(chart: Chart, effort: Effort): void {
  pack(layOutBlocks(chart, effort));
}

/** Lays out each block of joined rooms around an origin of its own, and returns the blocks. */
export function layOutBlocks(chart: Chart, effort: Effort): Place[][] {
  const blocks = joinBlocks(chart);
  for (const block of blocks) {
    if (block.length < 3 || block.length > LARGEST_TIDIED) continue;
    const share = block.length / chart.places.length;
    if (effort === "quick") new Tidier(block).settle(QUICK_WORK * share);
    else anneal(block, Math.min(THOROUGH_WORK * share, block.length ** 2 * 30_000));
  }
  return blocks;
}

/** The first round shows which loops cannot be closed, and the second does without them. */
function anneal(block: readonly Place[], work: number): void {
  new Tidier(block).shake(0.3 * work);
  for (const place of block) place.passages.forEach(severIfTaut);
  const tidier = new Tidier(block);
  tidier.shake(0.6 * work);
  tidier.settle(0.1 * work);
}

export function boundsOf(places: readonly Place[]): Bounds {
  let { x: left, y: top, x: right, y: bottom } = places[0] ?? { x: 0, y: 0 };
  for (const { x, y } of places) {
    left = Math.min(left, x);
    right = Math.max(right, x);
    top = Math.min(top, y);
    bottom = Math.max(bottom, y);
  }
  return { left, top, columns: right - left + 1, rows: bottom - top + 1 };
}

/** Sets blocks side by side on shelves, the tallest first, to fill a rough square. */
function pack(blocks: readonly Place[][]): void {
  const boxes = blocks.map((places) => ({ places, ...boundsOf(places) }));
  const area = boxes.reduce((sum, box) => sum + box.columns * box.rows, 0);
  const width = boxes.reduce((widest, box) => Math.max(widest, box.columns), Math.sqrt(area));
  let [x, y, nextShelf] = [0, 0, 0];
  for (const { places, left, top, columns, rows } of boxes.sort((a, b) => b.rows - a.rows)) {
    if (x + columns > width) [x, y] = [0, nextShelf];
    for (const place of places) {
      place.x += x - left;
      place.y += y - top;
    }
    const gap = places.length > 1 ? 1 : 0;
    x += columns + gap;
    nextShelf = Math.max(nextShelf, y + rows + gap);
  }
}
