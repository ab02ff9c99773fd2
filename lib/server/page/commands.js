// @ts-check
// Sends the player's commands, and puts them and their replies in the transcript.

/** @import { Reply } from "../web/protocol.ts" */
import { pointOutTrouble } from "./banner.js";
import { ask } from "./link.js";
import { showInLobby } from "./lobby/news.js";
import { isPlaying } from "./login.js";
import { prolongClick } from "./second_click.js";
import { state } from "./state.js";
import { showCommand } from "./transcript.js";

let sent = 0;
/** @type {(reply: Reply) => Reply} */
let screened = (reply) => reply;

/** @param {typeof screened} screen Sees each reply first, and gives what is to be shown of it. */
export function screenReplies(screen) {
  screened = screen;
}

/** How many commands have been sent, so that a walk can tell when another has interrupted it. */
export function commandCount() {
  return sent;
}

/** Whether a command can be sent now. If not, the banner that says why is pointed out. */
export function canSend() {
  if (!isPlaying()) pointOutTrouble();
  return isPlaying();
}

/**
 * Runs a command. Gives its reply, or nothing if the link is down or goes down first. `state` is
 * up to date by then.
 * @param {string} line
 * @param {string} shown How the transcript spells it, with names in place of handles.
 * @returns {Promise<Reply | undefined>}
 */
export async function send(line, shown = line) {
  if (!canSend()) return undefined;
  sent++;
  const settle = state.lobby ? showInLobby() : showCommand(shown);
  const asked = ask(line);
  prolongClick(asked);
  const answer = await asked;
  const reply = answer && screened(answer);
  settle(reply);
  return reply;
}
