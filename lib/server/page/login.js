// @ts-check
// The first screen, and logging in again after a lost link or a reload.

/** @import { Reply } from "../web/protocol.ts" */
import { showTrouble } from "./banner.js";
import { find, setting } from "./dom.js";
import { ask, isOpen, listen, open, trial } from "./link.js";
import { hasVerb, state, watch } from "./state.js";
import { showReply } from "./transcript.js";

/**
 * @typedef {object} Identity
 * @property {string} name
 * @property {string} secret It is kept only in memory.
 * @property {boolean} [isReturning] This tab has played under the name.
 */

const BLURBS = {
  world: "Explore, talk and solve it together. Type what you want to do, or tap.",
  story: "A classic story, played together. Type what you want to do, or tap.",
};
/** The server's own words for these tell a terminal what to type. */
const ADVICE = new Map([
  ["needs-password", "That name has a password."],
  ["no-password", "That name has no password. Leave it empty, and set one from the menu."],
  ["wrong-password", "Wrong password."],
]);

/** The line that `enrol` prints for a pupil, who is told to log in with its first three words. */
const SLIP = /^\s*player\s+(\S+)\s+(\S+)/i;

const welcome = find("welcome", HTMLElement);
const game = find("game", HTMLElement);
const message = find("login-message", HTMLElement);
const nameField = find("login-name", HTMLInputElement);
const secretField = find("login-secret", HTMLInputElement);

/** @type {Identity | undefined} Who to log in as when a socket is greeted. */
let identity;
let isIn = false;
/** @type {ReturnType<typeof setTimeout> | undefined} */
let retry;

/** Whether a command would reach the game. */
export function isPlaying() {
  return isIn && isOpen();
}

/**
 * The player has set a password, which the next login will need.
 * @param {string} secret
 */
export function rememberSecret(secret) {
  if (identity) identity.secret = secret;
}

export function startLogin() {
  // A trial has one player, whom the server names.
  const tester = trial === null ? "" : "Tester";
  document.body.classList.toggle("trial", trial !== null);
  const playing = setting("sessionStorage", "playing") ||
    (setting("sessionStorage", "farewell") ? "" : tester);
  nameField.value = tester || setting("sessionStorage", "name") || setting("localStorage", "name");
  if (playing) identity = { name: playing, secret: "", isReturning: true };
  else showForm(setting("sessionStorage", "farewell"));
  setting("sessionStorage", "farewell", "");

  find("login", HTMLFormElement).addEventListener("submit", (event) => {
    event.preventDefault();
    const slip = SLIP.exec(nameField.value);
    if (slip) [, nameField.value, secretField.value] = slip;
    if (!/^\S+$/.test(nameField.value.trim())) return showForm("A name is one word.");
    identity = { name: nameField.value.trim(), secret: secretField.value.trim() };
    message.textContent = "";
    if (isOpen()) logIn(identity);
    else open();
  });
  watch(({ about }) => {
    if (!about) return;
    if (!state.player) document.title = about.title ?? "mugEngine";
    find("game-title", HTMLElement).textContent = about.title ?? "A text adventure";
    find("game-blurb", HTMLElement).textContent = about.blurb ?? BLURBS[about.kind];
  });
  listen({
    greeted() {
      if (!state.player) showTrouble("");
      if (identity) logIn(identity);
    },
    lost() {
      isIn = false;
      clearTimeout(retry);
      showTrouble("No connection. Trying again…");
    },
    dismissed(reason, text) {
      // The form opens a new socket when it is sent.
      if (reason === "login-timeout" && !state.player) return;
      leave(
        reason === "quit"
          ? "You have left the game. Your place is kept."
          : text.replace("[Server] ", ""),
      );
    },
  });
  open();
}

/**
 * @param {Identity} who
 * @param {boolean} mayWait Whether to wait for a name that a dead link may be holding.
 */
async function logIn(who, mayWait = true) {
  clearTimeout(retry);
  let reply = await ask(`player ${who.name} ${who.secret}`);
  if (reply?.login?.kind === "new-name") {
    reply = await ask(`player ${who.name} password ${who.secret}`);
  }
  if (!reply || isIn) return;
  if (!reply.login && state.player) return enter({ ...who, name: state.player.name }, reply);
  const { kind = "", seconds = 0 } = reply.login ?? {};
  if (kind === "name-in-use" && who.isReturning && mayWait) {
    showTrouble(`${who.name} is still connected. You will be back within ${seconds} seconds.`);
    if (!state.player) showForm("");
    retry = setTimeout(() => logIn(who, false), 1000 * seconds);
    return;
  }
  identity = undefined;
  showTrouble("");
  leave(ADVICE.get(kind) ?? reply.lines.join(" "), ADVICE.has(kind) ? secretField : nameField);
}

/**
 * @param {Identity} who
 * @param {Reply} reply
 */
function enter(who, reply) {
  isIn = true;
  identity = { ...who, isReturning: true };
  setting("sessionStorage", "playing", who.name);
  setting("sessionStorage", "name", who.name);
  if (trial === null) setting("localStorage", "name", who.name);
  secretField.value = "";
  showTrouble("");
  const isFirst = game.hidden;
  [welcome.hidden, game.hidden] = [true, false];
  showReply(reply);
  // A plain world saves a player's map only if asked to. Builder's map needs no saving.
  if (hasVerb("remember") && !state.player?.isBuilder) ask("/remember");
  // On a phone, focus would bring up the keyboard over the first room.
  if (isFirst && !matchMedia("(pointer: coarse)").matches) find("command", HTMLElement).focus();
}

/**
 * Goes back to the first screen, and says why.
 * @param {string} cause
 * @param {HTMLInputElement} [field]
 */
function leave(cause, field) {
  setting("sessionStorage", "playing", "");
  if (!state.player) return showForm(cause, field);
  // A reload leaves nothing of this player for the next one: no tells, history or password.
  setting("sessionStorage", "farewell", cause);
  location.reload();
}

/** @param {string} text */
function showForm(text, field = nameField) {
  welcome.hidden = false;
  message.textContent = text;
  field.focus();
  field.select();
}
