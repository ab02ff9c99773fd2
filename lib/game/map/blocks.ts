// The first draft of a layout: rooms are joined into rigid blocks, the firmest passages first.

import { type Chart, cornerOf, lengthOf, type Passage, type Place } from "./chart.ts";
import {
  agreement,
  cellKey,
  COMPASS,
  nearestStep,
  type Point,
  pointsAlong,
  reversed,
} from "./compass.ts";

interface Block {
  readonly places: Place[];
  readonly cells: Set<number>;
  /** How often it found no room beside a larger block. */
  misfits: number;
}

/** How many cells apart two blocks may be set. Blocks that do not fit so near stay separate. */
const SPAN = 4;
/** The most cells that a loop's last passage may span, without and with a compass direction. */
const LONGEST_SOFT = 2.5;
const LONGEST_FIRM = 8;
const MOST_MISFITS = 3;
/** Below this firmness, a passage has no compass direction to keep. */
export const SOFT = 0.5;

/** For each bearing, the offsets at which to try a neighbour, best first. */
const OFFSETS: ReadonlyMap<number, readonly Point[]> = new Map(
  [{ x: 0, y: 0 }, ...COMPASS.values()].map((step) => [cellKey(step.x, step.y), offsetsFor(step)]),
);

/** Gives each room a cell of its own within its block, and returns the blocks. */
export function joinBlocks({ places, passages }: Chart): Place[][] {
  const blocks = new Map<Place, Block>();
  const blockOf = (place: Place): Block => {
    const block = blocks.get(place) ??
      { places: [place], cells: new Set([cellKey(0, 0)]), misfits: 0 };
    blocks.set(place, block);
    return block;
  };
  for (const passage of passages.toSorted((a, b) => b.firmness - a.firmness)) {
    const ends = [passage.a, passage.b];
    if (blockOf(passage.a).places.length < blockOf(passage.b).places.length) ends.reverse();
    const [large, small] = ends.map(blockOf);
    if (large === small) {
      passage.closesLoop = true;
      severIfTaut(passage);
      continue;
    }
    const isWorthTrying = small.misfits < MOST_MISFITS;
    const shift = isWorthTrying ? findFit(passage, ends[0], ends[1], large, small) : undefined;
    passage.severed = !shift;
    if (shift) absorb(large, small, shift, blocks);
    else small.misfits++;
    const corner = shift && cornerOf(passage);
    if (corner) large.cells.add(cellKey(corner.x, corner.y));
  }
  return [...new Set(places.map(blockOf))].map((block) => block.places);
}

/** Gives up on a long passage that closes a loop, which would pull the map out of shape. */
export function severIfTaut(passage: Passage): void {
  const longest = passage.firmness < SOFT ? LONGEST_SOFT : LONGEST_FIRM;
  passage.severed ||= passage.closesLoop && lengthOf(passage) > longest;
}

function absorb(large: Block, small: Block, shift: Point, blocks: Map<Place, Block>): void {
  for (const place of small.places) {
    place.x += shift.x;
    place.y += shift.y;
    large.places.push(place);
    large.cells.add(cellKey(place.x, place.y));
    blocks.set(place, large);
  }
}

/** The shift that brings `guest`, with its block, nearest to where it belongs beside `host`. */
function findFit(
  passage: Passage,
  host: Place,
  guest: Place,
  large: Block,
  small: Block,
): Point | undefined {
  const bearing = host === passage.a ? passage.bearing : reversed(passage.bearing);
  for (const offset of OFFSETS.get(cellKey(bearing.x, bearing.y)) ?? []) {
    // A passage with no compass direction had better turn aside than leap over what is in its way.
    const first = nearestStep(offset);
    if (
      passage.firmness < SOFT && large.cells.has(cellKey(host.x + first.x, host.y + first.y)) &&
      offset.x * offset.y === 0
    ) continue;
    const x = host.x + offset.x - guest.x;
    const y = host.y + offset.y - guest.y;
    const collides = (place: Place): boolean => large.cells.has(cellKey(place.x + x, place.y + y));
    if (!collides(guest) && !small.places.some(collides)) return { x, y };
  }
  return undefined;
}

function offsetsFor(bearing: Point): Point[] {
  const offsets: Point[] = [];
  for (let y = SPAN; y >= -SPAN; y--) {
    for (let x = SPAN; x >= -SPAN; x--) if (x !== 0 || y !== 0) offsets.push({ x, y });
  }
  const cost = (offset: Point): number =>
    Math.hypot(offset.x, offset.y) - 3 * agreement(offset, bearing) -
    (pointsAlong(offset, bearing) ? 0.5 : 0);
  return offsets.sort((a, b) => cost(a) - cost(b));
}
