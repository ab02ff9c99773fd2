import { shortDirection } from "../directions.ts";

/** A cell of the grid, or a step on it. North is towards negative `y`. */
export interface Point {
  readonly x: number;
  readonly y: number;
}

export const COMPASS: ReadonlyMap<string, Point> = new Map([
  ["e", { x: 1, y: 0 }],
  ["s", { x: 0, y: 1 }],
  ["w", { x: -1, y: 0 }],
  ["n", { x: 0, y: -1 }],
  ["se", { x: 1, y: 1 }],
  ["sw", { x: -1, y: 1 }],
  ["ne", { x: 1, y: -1 }],
  ["nw", { x: -1, y: -1 }],
]);

/** The step that an exit's name points along, if it is a compass direction. */
export function stepOf(exit: string): Point | undefined {
  return COMPASS.get(shortDirection(exit.toLowerCase()) ?? "");
}

/** -1 for an exit that goes up, 1 for one that goes down, otherwise 0. */
export function slopeOf(exit: string): number {
  const short = shortDirection(exit.toLowerCase());
  return short === "u" ? -1 : short === "d" ? 1 : 0;
}

export function between(from: Point, to: Point): Point {
  return { x: to.x - from.x, y: to.y - from.y };
}

export function reversed(step: Point): Point {
  return { x: -step.x, y: -step.y };
}

/** The cosine of the angle between two steps: 1 when they point the same way. */
export function agreement(a: Point, b: Point): number {
  const lengths = Math.sqrt((a.x * a.x + a.y * a.y) * (b.x * b.x + b.y * b.y));
  return lengths === 0 ? 0 : (a.x * b.x + a.y * b.y) / lengths;
}

/** Whether an offset lies the way that a step points. Any slant will do for a diagonal. */
export function pointsAlong(offset: Point, step: Point): boolean {
  return Math.sign(offset.x) === step.x && Math.sign(offset.y) === step.y;
}

/** The compass step nearest to an offset. */
export function nearestStep(offset: Point): Point {
  const length = Math.hypot(offset.x, offset.y) || 1;
  const snap = (part: number): number => Math.abs(part) / length > 0.38 ? Math.sign(part) : 0;
  return { x: snap(offset.x), y: snap(offset.y) };
}

/** One number for a cell, small enough to be a quick key. Cells 32,768 apart may share one. */
export function cellKey(x: number, y: number): number {
  return x * 32768 + y;
}
