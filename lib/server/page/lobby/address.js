// @ts-check
// The game that the page's address names. It is in the fragment, which a browser sends to nobody,
// so that no proxy logs a party's code.

/** A game's name or code, or "" for the lobby. */
export function wantedGame() {
  return new URLSearchParams(location.hash.slice(1)).get("play")?.trim() ?? "";
}

/**
 * @param {string} game Or "" for the lobby.
 * @param {"pushState" | "replaceState"} how
 */
export function setAddress(game, how) {
  const fragment = game && `#${new URLSearchParams({ play: game })}`;
  if (fragment !== location.hash) {
    history[how](null, "", location.pathname + location.search + fragment);
  }
}

/**
 * The link that leads others into a game.
 * @param {{ name: string, code?: string, isListed: boolean }} card
 */
export function linkTo({ name, code, isListed }) {
  const end = code && !isListed ? `#${encodeURIComponent(code)}` : encodeURIComponent(name);
  return new URL(`play/${end}`, location.href).href;
}
