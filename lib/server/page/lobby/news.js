// @ts-check
// What the server says to someone in the lobby.

/** @import { Notice, Reply } from "../../web/protocol.ts" */
import { find, html } from "../dom.js";

const ENTRIES_KEPT = 20;

/** @type {Reply[]} Those that give a new player their password, until they are closed. */
let lasting = [];

const log = find("news-log", HTMLElement);

find("news-close", HTMLElement).addEventListener("click", () => {
  log.replaceChildren();
  lasting = [];
  find("lobby-title", HTMLElement).focus({ preventScroll: true });
});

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
