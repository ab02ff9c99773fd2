// @ts-check

/** @import { MapRoom } from "../web/protocol.ts" */

const ARROWS = new Map([
  ["ArrowUp", { x: 0, y: -1 }],
  ["ArrowDown", { x: 0, y: 1 }],
  ["ArrowLeft", { x: -1, y: 0 }],
  ["ArrowRight", { x: 1, y: 0 }],
]);
const TURNS = new Map([["PageUp", -1], ["PageDown", 1]]);
/** How much more a step to the side counts than a step ahead. */
const SIDEWAYS_COST = 3;

/**
 * The room that a key moves the focus to, or nothing if it is no key for that. An arrow finds the
 * nearest room that way, and Page Up and Page Down go through all of them in reading order.
 * @param {string} key
 * @param {number} focused
 * @param {readonly MapRoom[]} rooms
 * @param {number | undefined} here
 */
export function roomAfterKey(key, focused, rooms, here) {
  const from = rooms.find(({ id }) => id === focused);
  const [arrow, turn] = [ARROWS.get(key), TURNS.get(key)];
  if (!from) return undefined;
  if (key === "Home") return rooms.find(({ id }) => id === here);
  if (turn) {
    const ordered = rooms.toSorted((a, b) => a.y - b.y || a.x - b.x);
    return ordered.at((ordered.indexOf(from) + turn) % ordered.length);
  }
  if (!arrow) return undefined;
  const cost = (/** @type {MapRoom} */ room) => {
    const [x, y] = [room.x - from.x, room.y - from.y];
    const ahead = x * arrow.x + y * arrow.y;
    return ahead > 0 ? ahead + SIDEWAYS_COST * Math.abs(x * arrow.y - y * arrow.x) : Infinity;
  };
  return rooms.reduce((best, room) => cost(room) < cost(best) ? room : best, from);
}
