// @ts-check
// The strip at the top of the page that says why the game cannot be played just now.

import { find } from "./dom.js";
import { isOpen, open } from "./link.js";

const banner = find("link", HTMLElement);
const words = find("link-state", HTMLElement);
const reconnect = find("reconnect", HTMLButtonElement);

reconnect.addEventListener("click", open);

/** @param {string} trouble Or "" when all is well. */
export function showTrouble(trouble) {
  // A screen reader would read the same words again after each try.
  if (words.textContent !== trouble) words.textContent = trouble;
  banner.classList.toggle("down", trouble !== "");
  reconnect.hidden = trouble === "" || isOpen();
}

/** Draws the eye to the banner, when it is why a tap did nothing. */
export function pointOutTrouble() {
  banner.animate({ opacity: [1, 0.3, 1] }, 400);
}
