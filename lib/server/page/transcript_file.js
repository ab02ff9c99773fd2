// @ts-check
// The whole transcript as plain text, which outlasts the scrollback and can be downloaded.

import { download } from "./dom.js";
import { state } from "./state.js";

const CHARACTERS_KEPT = 8_000_000;

/** @type {string[]} */
let entries = [];
let size = 0;

/** @param {string} text */
export function record(text) {
  entries.push(text);
  size += text.length;
  if (size <= CHARACTERS_KEPT) return;
  entries = [
    "[The start of this transcript was too old to keep.]",
    ...entries.slice(
      Math.ceil(entries.length / 2),
    ),
  ];
  size = entries.reduce((sum, entry) => sum + entry.length, 0);
}

export function downloadTranscript() {
  const name = [state.about?.title, state.player?.name, "transcript"].filter(Boolean).join(" ");
  download(`${name}.txt`, `${entries.join("\n")}\n`);
}
