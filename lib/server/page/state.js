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

/** @type {string | undefined} On a server with several games, the one that this page is for. */
let ownGame;

/** Whether the player has left the game that this page shows. */
export function isAstray() {
  return ownGame !== undefined && state.game?.name !== ownGame;
}

/**
 * Takes in what the server sends. Of any place but the page's own game, it keeps only which it is.
 * @param {Partial<State>} changes
 */
export function receiveState(changes) {
  const { game = state.game, lobby = state.lobby } = changes;
  ownGame ??= game?.name;
  if (game?.name !== ownGame) update({ game, lobby });
  else update(changes.game ? { ...changes, about: changes.game.about } : changes);
}

/** What the page's stored drafts belong to: a player in a game. */
export function seat() {
  return [state.player?.name, ownGame].filter(Boolean).join(" in ");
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
