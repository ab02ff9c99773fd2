// @ts-check
/// <reference lib="dom" />
// All that runs at /play/NAME, /play/CODE and /play/#CODE. It goes on to the page, with the game
// and any sign-in in the fragment.

const page = new URL("..", import.meta.url);
const fragment = location.hash.slice(1);
const hasFields = fragment.includes("=");
const inPath = location.pathname.slice(`${page.pathname}play/`.length).replace(/\/$/, "");
const game = inPath || (hasFields ? "" : fragment);
// In a path these two stand for themselves.
const play = game && `play=${game.replace(/[+&]/g, encodeURIComponent)}`;
page.hash = [play, hasFields && fragment].filter(Boolean).join("&");
// A program that drives a browser takes it for an error if a page leaves before it has loaded.
addEventListener("load", () => setTimeout(() => location.replace(page)));
