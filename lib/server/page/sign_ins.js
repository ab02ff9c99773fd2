// @ts-check
// The tokens that this browser signs in with, by name. No password is ever stored.

import { setting } from "./dom.js";

/**
 * @typedef {object} SignIn
 * @property {string} token
 * @property {boolean} isOnlyKey The server made the secret up, so the player may not know it.
 */

/** One site may show several servers, each in a folder. */
const PREFIX = `sign-in ${location.pathname.replace(/[^/]*$/, "")} `;

/** @param {string} name */
function keyOf(name) {
  return PREFIX + name.normalize("NFKC").toLowerCase().replaceAll("’", "'");
}

/**
 * @param {string} name
 * @returns {SignIn | undefined}
 */
export function signInOf(name) {
  const [token, only] = setting("localStorage", keyOf(name)).split(" ");
  return token ? { token, isOnlyKey: only === "only" } : undefined;
}

/**
 * @param {string} name
 * @param {SignIn} signIn
 */
export function keepSignIn(name, { token, isOnlyKey }) {
  setting("localStorage", keyOf(name), isOnlyKey ? `${token} only` : token);
}

/** @param {string} name */
export function forgetSignIn(name) {
  setting("localStorage", keyOf(name), "");
}
