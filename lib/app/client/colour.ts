import { clean } from "../../base/clean.ts";

const ESC = "\x1b";
const SGR = new RegExp(`(${ESC}\\[[\\d;]*m)`);

/** A server's line with its colours, which end with it, and no other control of the terminal. */
export function cleanInColour(line: string): string {
  const parts = line.split(SGR);
  if (parts.length === 1) return clean(line);
  return `${parts.map((part, at) => at % 2 === 1 ? part : clean(part)).join("")}${ESC}[0m`;
}
