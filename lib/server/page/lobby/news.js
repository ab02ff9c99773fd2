// @ts-check
// What the server says to someone in the lobby.

/** @import { Notice, Reply } from "../../web/protocol.ts" */
import { find, html } from "../dom.js";
import { isAstray, state } from "../state.js";
import { showNotice, showReply } from "../transcript.js";

const ENTRIES_KEPT = 20;

/** @type {Reply[]} Those that give a new player their password, until they are closed. */
let lasting = [];

const log = find("news-log", HTMLElement);

find("news-close", HTMLElement).addEventListener("click", () => {
  log.replaceChildren();
  lasting = [];
  find("lobby-title", HTMLElement).focus({ preventScroll: true });
});

/**
 * Shows a message in the game or in the lobby, whichever the player is in.
 * @param {Reply | Notice} message
 */
export function show(message) {
  if (state.lobby && !isAstray()) showNews(message);
  else if (message.type === "reply") showReply(message);
  else showNotice(message);
}

/** For a command that is sent from the lobby. Call the result with its reply. */
export function showInLobby() {
  clearNews();
  // A large game takes a moment to wake.
  const { classList } = find("shelves", HTMLElement);
  classList.add("waiting");
  return (/** @type {Reply | undefined} */ reply) => {
    classList.remove("waiting");
    if (reply) show(reply);
  };
}

/** @param {Reply | Notice} message */
export function showNews(message) {
  const isReply = message.type === "reply";
  const text = isReply ? [...message.before ?? [], ...message.lines].join("\n") : message.text;
  if (text === "") return;
  const entry = log.appendChild(html("p", isReply && message.refused ? "trouble" : "", text));
  if (isReply && message.token && message.secrets) {
    entry.classList.add("lasting");
    lasting.push(message);
  }
  if (log.childElementCount > ENTRIES_KEPT) log.firstElementChild?.remove();
  log.scrollTop = entry.offsetTop;
}

export function lastingNews() {
  return lasting;
}

/** Makes way for the answer to a new command. A password stays until it is closed. */
export function clearNews() {
  for (const entry of log.querySelectorAll("p:not(.lasting)")) entry.remove();
}
