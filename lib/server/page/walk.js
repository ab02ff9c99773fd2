// @ts-check
// A walk to a room on the map, one exit after each reply.

import { commandCount, send } from "./commands.js";
import { state } from "./state.js";
import { showTab } from "./tabs.js";

/** @type {number | undefined} */
let goal;
/** @type {Set<number>} */
const passed = new Set();

/**
 * Walks until it arrives, a door is shut, the way goes in a circle or another command is sent.
 * @param {number} room
 */
export async function walkTo(room) {
  const isUnderWay = goal !== undefined;
  goal = room;
  passed.clear();
  if (isUnderWay) return;
  while (await step());
  goal = undefined;
  showTab("text");
}

/** Gives whether to take another. */
async function step() {
  const { view, ways } = state;
  const exit = goal === undefined ? undefined : ways?.[goal];
  if (!view || !exit || passed.has(view.id)) return false;
  passed.add(view.id);
  const reply = send(exit);
  const count = commandCount();
  return await reply !== undefined && commandCount() === count;
}
