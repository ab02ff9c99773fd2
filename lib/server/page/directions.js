// @ts-check

/** @import { View } from "../../game/view.ts" */

/** @type {Record<string, [x: number, y: number]>} */
export const COMPASS = {
  north: [0, -1],
  northeast: [1, -1],
  east: [1, 0],
  southeast: [1, 1],
  south: [0, 1],
  southwest: [-1, 1],
  west: [-1, 0],
  northwest: [-1, -1],
};
const OPPOSITES = [
  ["north", "south"],
  ["east", "west"],
  ["northeast", "southwest"],
  ["northwest", "southeast"],
  ["up", "down"],
  ["in", "out"],
];

/**
 * The directions in which a room has no exit, by either spelling.
 * @param {View} view
 */
export function freeDirections(view, ways = Object.keys(COMPASS)) {
  const taken = new Set(view.exits.map(({ name }) => abridged(name.toLowerCase())));
  return ways.filter((way) => !taken.has(abridged(way)));
}

/**
 * "ne" for "northeast".
 * @param {string} way
 */
export function abridged(way) {
  return way.replace(/orth|outh|ast|est/g, "");
}

/**
 * "south" for "north", and "" for a word that is no direction.
 * @param {string} way
 */
export function opposite(way) {
  const word = way.toLowerCase();
  return OPPOSITES.find((pair) => pair.includes(word))?.find((other) => other !== word) ?? "";
}
