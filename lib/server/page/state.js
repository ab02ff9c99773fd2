// @ts-check
// What the server has told the page, and who wants to hear when it changes.

/** @import { About } from "../../game/view.ts" */
/** @import { State } from "../web/protocol.ts" */

/** @typedef {Partial<State> & { about?: About }} PageState */

/** @type {PageState} */
export const state = {};

/** @type {((changes: PageState) => void)[]} */
const watchers = [];

/**
 * Calls `watcher` after each change to `state`, with the parts that changed.
 * @param {(changes: PageState) => void} watcher
 */
export function watch(watcher) {
  watchers.push(watcher);
}

/** @param {PageState} changes */
export function update(changes) {
  Object.assign(state, changes);
  for (const watcher of watchers) watcher(changes);
}

/**
 * Whether this player may use a verb.
 * @param {string} verb
 */
export function hasVerb(verb) {
  return state.verbs?.includes(verb) ?? false;
}

export function isStory() {
  return state.about?.kind === "story";
}

/** The other players in the room. */
export function otherPlayers() {
  return state.view?.players.filter((name) => name !== state.player?.name) ?? [];
}
