import { LINE_LIMIT } from "../telnet/line_reader.ts";
import { needsNoWrap, wrap } from "../telnet/wrap.ts";
import type { Role, Write } from "./view_text.ts";

const COLOURS: Readonly<Record<Role, string>> = {
  plain: "",
  room: "\x1b[1m",
  player: "\x1b[35m",
  exit: "\x1b[32m",
  notice: "\x1b[36m",
};
const RESET = "\x1b[0m";

/** What a client has said of its terminal. */
export interface Style {
  readonly width: number | undefined;
  readonly hasColour: boolean;
}

/** What `compose` writes, as lines that each end in LF, wrapped and coloured for a terminal. */
export function typeset(compose: (write: Write) => void, style: Style | undefined): string {
  if (isPlain(style)) {
    let plain = "";
    compose((text) => void (plain += `${text}\n`));
    if (needsNoWrap(plain, LINE_LIMIT)) return plain;
  }
  let styled = "";
  compose((text, role) => {
    const colour = style?.hasColour ? COLOURS[role] : "";
    const reset = colour && RESET;
    const length = LINE_LIMIT - colour.length - reset.length;
    for (const line of wrap(text, length, style?.width)) styled += `${colour}${line}${reset}\n`;
  });
  return styled;
}

let lastNotice = { text: "", plain: "\n" };

/** One notice may go to a thousand players in a row, and those without a style can share it. */
export function typesetNotice(text: string, style: Style | undefined): string {
  if (isPlain(style) && text === lastNotice.text) return lastNotice.plain;
  const set = typeset((write) => write(text, "notice"), style);
  if (isPlain(style)) lastNotice = { text, plain: set };
  return set;
}

function isPlain(style: Style | undefined): boolean {
  return !style?.hasColour && style?.width === undefined;
}
