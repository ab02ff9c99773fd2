// @ts-check
// Light or dark: as the system has it, until the player chooses.

import { setting } from "./dom.js";

const root = document.documentElement;

export function isDark() {
  const { theme } = root.dataset;
  return theme ? theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
}

export function switchTheme() {
  root.dataset.theme = setting("localStorage", "theme", isDark() ? "light" : "dark");
}

export function startTheme() {
  root.dataset.theme = setting("localStorage", "theme");
}
