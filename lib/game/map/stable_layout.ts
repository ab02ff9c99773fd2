// A layout that grows as rooms are found or built, and leaves the rooms it has drawn in place.

import type { Atlas, Site } from "../view.ts";
import { SOFT } from "./blocks.ts";
import { across, type Chart, chartAll, EXITS_READ, type Passage, type Place } from "./chart.ts";
import { between, cellKey, type Point, pointsAlong } from "./compass.ts";
import { layOutBlocks } from "./layout.ts";
import { strain } from "./tidy.ts";

/** An exit that helped to decide where a room went. */
interface Anchor {
  readonly from: number;
  readonly name: string;
  readonly to: number;
}

interface Spot extends Point {
  readonly anchors: readonly Anchor[];
}

/** Rooms that are not drawn yet get their cells early, so that a space is kept for them. */
const LOOK_AHEAD = 200;
/** How far from its neighbour a block is always tried, in cells. */
const SPAN = 4;
const MOST_ANCHORS = 4;
/** What each flaw costs, in cells of extra length. */
const ON_A_LINE = 6;
const TAKES_A_COMPASS_CELL = 1.2;

export class StableLayout {
  readonly #spots = new Map<number, Spot>();
  /** The room in each cell. */
  readonly #cells = new Map<number, number>();

  /**
   * Gives every room of a chart the cell that it had before, or else a free one. A room moves only
   * when it has exits, and none of them is one that it was placed by. Rooms that are joined to
   * nothing go near the room `near`.
   */
  apply(chart: Chart, atlas: Atlas, near?: number): void {
    const missing = chart.places.filter((place) => !this.#isSettled(place, atlas));
    if (missing.length > 0) this.#extend(chart, missing, cached(atlas), near);
    for (const place of chart.places) this.#recall(place);
    // A loop that is found late may close across half the map, where two stubs are clearer.
    for (const passage of chart.passages) {
      const { a, b, bearing, firmness } = passage;
      passage.severed = firmness >= SOFT && !pointsAlong(between(a, b), bearing);
    }
  }

  #isSettled(place: Place, atlas: Atlas): boolean {
    const exists = ({ from, name, to }: Anchor) =>
      atlas.site(from)?.exits.some((exit) => exit.name === name && exit.to === to);
    const spot = this.#spots.get(place.id);
    return spot !== undefined && (place.passages.length === 0 || spot.anchors.some(exists));
  }

  #recall(place: Place): void {
    const { x, y } = this.#spots.get(place.id) ?? place;
    [place.x, place.y] = [x, y];
  }

  #extend(chart: Chart, missing: readonly Place[], atlas: Atlas, near?: number): void {
    const former = new Map(missing.map(({ id }) => [id, this.#spots.get(id)]));
    for (const { id } of missing) this.#forget(id);
    const { fresh, neighbours } = this.#survey(missing, atlas);
    const ids = new Set([...chart.places.map(({ id }) => id), ...fresh, ...neighbours]);
    // A story may know that an exit leads to a room, and nothing of the room.
    const padded = {
      ...atlas,
      site: (id: number) => atlas.site(id) ?? { id, name: "", exits: [] },
    };
    const whole = chartAll(padded, ids, EXITS_READ);
    const places = new Map(whole.places.map((place) => [place.id, place]));
    for (const place of whole.places) this.#recall(place);

    const blocks = layOutBlocks(chartAll(padded, fresh, EXITS_READ), "quick").map((block) =>
      block.flatMap(({ id, x, y }) => {
        const place = places.get(id);
        return place ? Object.assign(place, { x, y }) : [];
      })
    ).sort((a, b) => b.length - a.length);
    const lines = new Set<number>();
    const markLines = (passages: readonly Passage[]) => {
      for (const { a, b } of passages) {
        if (!this.#spots.has(a.id) || !this.#spots.has(b.id)) continue;
        for (const key of cellsBetween(a, b)) lines.add(key);
      }
    };
    markLines(whole.passages);
    while (blocks.length > 0) {
      const next = Math.max(0, blocks.findIndex((block) => this.#joins(block).length > 0));
      const [block] = blocks.splice(next, 1);
      const first = block.find(({ id }) => former.get(id)) ?? block[0];
      const beside = this.#spots.get(near ?? NaN) ??
        whole.places.find(({ id }) => this.#spots.has(id));
      const home = former.get(first.id) ?? { x: beside ? beside.x + 2 : 0, y: beside?.y ?? 0 };
      this.#settle(block, this.#bestShift(block, between(first, home), lines, atlas));
      markLines(block.flatMap((place) => place.passages));
    }
  }

  /** The rooms to be given cells now, and those next to them that have one. */
  #survey(missing: readonly Place[], atlas: Atlas) {
    const fresh = new Set(missing.map(({ id }) => id));
    const neighbours = new Set<number>();
    for (const id of fresh) {
      for (const { to } of atlas.site(id)?.exits.slice(0, EXITS_READ) ?? []) {
        if (this.#spots.has(to)) neighbours.add(to);
        else if (fresh.size < LOOK_AHEAD) fresh.add(to);
      }
    }
    return { fresh, neighbours };
  }

  /** The passages from a block to rooms that have cells, firmest first. */
  #joins(block: readonly Place[]): { passage: Passage; guest: Place; host: Place }[] {
    return block.flatMap((guest) =>
      guest.passages.map((passage) => ({ passage, guest, host: across(passage, guest) }))
    ).filter(({ host }) => this.#spots.has(host.id))
      .sort((p, q) => q.passage.firmness - p.passage.firmness);
  }

  /** The cheapest shift that puts a block on free cells: beside a neighbour, or else near `home`. */
  #bestShift(
    block: readonly Place[],
    home: Point,
    lines: ReadonlySet<number>,
    atlas: Atlas,
  ): Point {
    const joins = this.#joins(block);
    const centre = joins.length > 0 ? between(joins[0].guest, joins[0].host) : home;
    const isTaken = (key: number): boolean => {
      const occupant = this.#cells.get(key);
      return occupant !== undefined && atlas.site(occupant) !== undefined;
    };
    const costOf = (shift: Point): number => {
      const moved = ({ x, y }: Point): Point => ({ x: x + shift.x, y: y + shift.y });
      let cost = joins.length > 0 ? 0 : Math.hypot(shift.x - home.x, shift.y - home.y);
      for (const place of block) {
        const key = cellKey(place.x + shift.x, place.y + shift.y);
        if (isTaken(key)) return Infinity;
        if (lines.has(key)) cost += ON_A_LINE;
      }
      for (const { passage, guest, host } of joins) {
        const at = moved(guest);
        cost += strain({ ...passage, [passage.a === guest ? "a" : "b"]: at });
        cost += ON_A_LINE * cellsBetween(at, host).filter(isTaken).length;
        if (passage.firmness < SOFT && (at.x === host.x || at.y === host.y)) {
          cost += TAKES_A_COMPASS_CELL;
        }
      }
      return cost;
    };
    let [best, least] = [centre, Infinity];
    for (let radius = 0; radius <= SPAN || least === Infinity; radius++) {
      for (const shift of ring(centre, radius)) {
        const cost = costOf(shift);
        if (cost < least) [best, least] = [shift, cost];
      }
    }
    return best;
  }

  #settle(block: readonly Place[], shift: Point): void {
    for (const place of block) {
      place.x += shift.x;
      place.y += shift.y;
      const key = cellKey(place.x, place.y);
      // The cell may be that of a room that has been destroyed.
      this.#forget(this.#cells.get(key) ?? place.id);
      const anchors = place.passages.slice(0, MOST_ANCHORS)
        .map(({ a, b, there }) => ({ from: a.id, name: there[0], to: b.id }));
      this.#spots.set(place.id, { x: place.x, y: place.y, anchors });
      this.#cells.set(key, place.id);
    }
  }

  #forget(room: number): void {
    const spot = this.#spots.get(room);
    if (spot) this.#cells.delete(cellKey(spot.x, spot.y));
    this.#spots.delete(room);
  }
}

/** The same atlas, reading each room once. */
function cached(atlas: Atlas): Atlas {
  const sites = new Map<number, Site | undefined>();
  const site = (id: number) =>
    sites.has(id) ? sites.get(id) : sites.set(id, atlas.site(id)).get(id);
  return { site, playersAt: (id) => atlas.playersAt(id) };
}

/** The cells on the edge of a square. */
function* ring(centre: Point, radius: number): Generator<Point> {
  for (let y = -radius; y <= radius; y++) {
    const step = Math.abs(y) === radius ? 1 : 2 * radius;
    for (let x = radius; x >= -radius; x -= step) yield { x: centre.x + x, y: centre.y + y };
  }
}

/** The cells that a straight line crosses between two others. A very long line is never drawn. */
function cellsBetween(a: Point, b: Point): number[] {
  const { x, y } = between(a, b);
  const steps = Math.max(Math.abs(x), Math.abs(y));
  if (steps > 16) return [];
  return Array.from(
    { length: steps - 1 },
    (_, i) => cellKey(Math.round(a.x + x * (i + 1) / steps), Math.round(a.y + y * (i + 1) / steps)),
  );
}
