// Improves a block's layout by moving rooms about, for as long as an allowance of work lasts.

import { Random } from "../../die/random.ts";
import { across, cornerOf, lengthOf, type Passage, type Place } from "./chart.ts";
import { agreement, between, cellKey, COMPASS, type Point, pointsAlong } from "./compass.ts";

/** What each flaw costs, in cells of extra length. */
const STRETCH = 0.25;
const OFF_BEARING = 1.5;
const TURNED_AWAY = 4;
const CROSSING = 4;
const OVER_A_ROOM = 16;

const STEPS = [...COMPASS.values()];
const MOST_PUSHED = 40;

/** Rooms that move together, and by how much. */
type Move = readonly [group: ReadonlySet<Place>, shift: Point];

export class Tidier {
  readonly #places: readonly Place[];
  readonly #passages: ReadonlySet<Passage>;
  readonly #cells: Map<number, Place>;
  readonly #random = new Random(1);
  /** Comparisons made so far: a measure of time that is the same on every machine. */
  #work = 0;

  constructor(places: readonly Place[]) {
    this.#places = places;
    this.#passages = new Set(places.flatMap((place) => this.#passagesOf(place)));
    this.#cells = new Map(places.map((place) => [cellKey(place.x, place.y), place]));
  }

  /** Takes every move that helps, until none does or `work` is spent. */
  settle(work: number): void {
    const limit = this.#work + work;
    for (let improved = true; improved;) {
      improved = false;
      for (const place of this.#places) {
        if (this.#work > limit) return;
        if (!this.#isFlawed(place)) continue;
        for (const move of this.#movesOf(place)) improved = this.#attempt(move, -0.01) || improved;
      }
    }
  }

  /** Simulated annealing: takes ever fewer moves that harm, to get out of a poor arrangement. */
  shake(work: number): void {
    if (!this.#places.some((place) => this.#isFlawed(place))) return;
    const random = this.#random;
    for (const limit = this.#work + work; this.#work < limit; this.#work += 20) {
      const heat = 0.1 + 1.5 * (limit - this.#work) / work;
      const place = random.choose(this.#places);
      const step = random.choose(STEPS);
      const passage = random.choose(this.#passagesOf(place));
      const kind = random.below(4);
      const move = kind < 2
        ? this.#push(place, step)
        : kind === 2
        ? this.#jump(place, across(passage, place), step)
        : this.#swing(place, passage, step);
      if (move) this.#attempt(move, -heat * Math.log((random.below(1000) + 1) / 1000));
    }
  }

  #passagesOf(place: Place): Passage[] {
    this.#work += place.passages.length;
    return place.passages.filter((passage) => !passage.severed);
  }

  #isFlawed(place: Place): boolean {
    return this.#passagesOf(place).some((passage) => strain(passage) > 1.6);
  }

  *#movesOf(place: Place): Generator<Move> {
    for (const step of STEPS) {
      const push = this.#push(place, step);
      if (push) yield push;
      for (const passage of this.#passagesOf(place).slice(0, 4)) {
        const jump = this.#jump(place, across(passage, place), step);
        if (jump) yield jump;
        const swing = lengthOf(passage) > 1.5 && this.#swing(place, passage, step);
        if (swing) yield swing;
      }
    }
  }

  /** Moves one room to a free cell beside a neighbour. */
  #jump(place: Place, neighbour: Place, step: Point): Move | undefined {
    const target = { x: neighbour.x + step.x, y: neighbour.y + step.y };
    if (this.#cells.has(cellKey(target.x, target.y))) return undefined;
    return [new Set([place]), between(place, target)];
  }

  /** Moves a room to a cell beside a neighbour, with all that hangs closely on it. */
  #swing(first: Place, hinge: Passage, step: Point): Move | undefined {
    const pivot = across(hinge, first);
    const group = new Set([first]);
    for (const place of group) {
      if (group.size > MOST_PUSHED) return undefined;
      for (const passage of this.#passagesOf(place)) {
        const other = across(passage, place);
        if (other !== pivot && lengthOf(passage) < 2.5) group.add(other);
      }
    }
    // A far group may also just edge along, since there is seldom room for it beside the pivot.
    const far = lengthOf(hinge) > 2.5;
    const shift = far && this.#random.below(2) === 0
      ? step
      : between(first, { x: pivot.x + step.x, y: pivot.y + step.y });
    for (const place of group) {
      const occupant = this.#cells.get(cellKey(place.x + shift.x, place.y + shift.y));
      if (occupant && !group.has(occupant)) return undefined;
    }
    return [group, shift];
  }

  /** Moves a room one step, with those in its way and those that would fall off their bearing. */
  #push(first: Place, step: Point): Move | undefined {
    const group = new Set([first]);
    for (const place of group) {
      if (group.size > MOST_PUSHED) return undefined;
      const target = { x: place.x + step.x, y: place.y + step.y };
      group.add(this.#cells.get(cellKey(target.x, target.y)) ?? place);
      for (const passage of this.#passagesOf(place)) {
        const { a, b, bearing, firmness } = passage;
        const after = a === place ? between(target, b) : between(a, target);
        if (firmness > 1.5 && pointsAlong(between(a, b), bearing) && !pointsAlong(after, bearing)) {
          group.add(across(passage, place));
        }
      }
    }
    return [group, step];
  }

  /** Makes a move if it adds less than `tolerance` to the cost. */
  #attempt([group, shift]: Move, tolerance: number): boolean {
    const touched = new Set([...group].flatMap((place) => this.#passagesOf(place)));
    const before = this.#cost(group, touched, Infinity);
    slide(group, shift.x, shift.y);
    const accepted = this.#cost(group, touched, before + tolerance) < before + tolerance;
    slide(group, -shift.x, -shift.y);
    if (!accepted) return false;
    for (const place of group) this.#cells.delete(cellKey(place.x, place.y));
    slide(group, shift.x, shift.y);
    for (const place of group) this.#cells.set(cellKey(place.x, place.y), place);
    return true;
  }

  /** The part of the cost that moving `group` can change. Stops counting at `enough`. */
  #cost(group: ReadonlySet<Place>, touched: ReadonlySet<Passage>, enough: number): number {
    let cost = 0;
    for (const passage of touched) cost += strain(passage);
    if (cost >= enough) return cost;
    const own = [...touched];
    for (const other of this.#passages) {
      const isOwn = touched.has(other);
      for (const passage of own) if (crosses(passage, other)) cost += CROSSING / (isOwn ? 2 : 1);
      for (const place of isOwn ? this.#places : group) {
        if (runsOver(other, place)) cost += OVER_A_ROOM;
      }
    }
    this.#work += (this.#passages.size + this.#places.length) * (own.length + group.size);
    return cost;
  }
}

function slide(group: Iterable<Place>, x: number, y: number): void {
  for (const place of group) {
    place.x += x;
    place.y += y;
  }
}

/** A passage's length, and more if it is off its bearing. */
export function strain(passage: Passage): number {
  const { a, b, bearing, firmness } = passage;
  const offset = between(a, b);
  const length = lengthOf(passage);
  const stretch = length + STRETCH * (length - 1) ** 2;
  if (pointsAlong(offset, bearing)) return stretch;
  const weight = firmness * Math.max(1, firmness);
  return stretch + weight * (OFF_BEARING + TURNED_AWAY * (1 - agreement(offset, bearing)));
}

/** Positive on one side of a passage's line and negative on the other. */
function side({ a, b }: Passage, point: Point): number {
  return (b.x - a.x) * (point.y - a.y) - (b.y - a.y) * (point.x - a.x);
}

function crosses(p: Passage, q: Passage): boolean {
  return side(p, q.a) * side(p, q.b) < 0 && side(q, p.a) * side(q, p.b) < 0;
}

/** Whether the line of a passage would cut the box of a third room. */
function runsOver(passage: Passage, place: Place): boolean {
  const { a, b } = passage;
  if (place === a || place === b) return false;
  if ((place.x - a.x) * (place.x - b.x) > 0 || (place.y - a.y) * (place.y - b.y) > 0) return false;
  const corner = cornerOf(passage);
  if (corner?.x === place.x && corner.y === place.y) return true;
  return Math.abs(side(passage, place)) < 0.34 * (Math.abs(b.x - a.x) + Math.abs(b.y - a.y));
}
