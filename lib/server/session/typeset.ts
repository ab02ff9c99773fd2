import type { View } from "../../game/view.ts";
import { LINE_LIMIT } from "../telnet/line_reader.ts";
import { needsNoWrap, wrap } from "../telnet/wrap.ts";
import { isFromServer } from "./from_server.ts";
import { Layout, type Role } from "./layout.ts";

const COLOURS: Readonly<Record<Role, string>> = {
  plain: "",
  room: "\x1b[1m",
  player: "\x1b[35m",
  exit: "\x1b[32m",
  notice: "\x1b[36m",
  speech: "\x1b[1;36m",
  server: "\x1b[1;33m",
};
const RESET = "\x1b[0m";

/** One notice may go to a thousand players in a row, and those with the same style can share it. */
let lastNotice = { text: "", isSpeech: false, width: Infinity, hasColour: false, set: "\n" };

/** Wraps and colours lines, by what a client has said of its terminal. */
export class Typesetter extends Layout {
  #lastView: View | undefined;
  #lastViewText = "";

  constructor(readonly width = Infinity, readonly hasColour = false) {
    super();
  }

  override line(text: string, role: Role): string {
    const colour = this.hasColour ? COLOURS[role] : "";
    if (colour === "" && needsNoWrap(text, LINE_LIMIT, this.width)) return text + "\n";
    const reset = colour && RESET;
    const lines = wrap(text, LINE_LIMIT - colour.length - reset.length, this.width);
    return `${colour}${lines.join(`${reset}\n${colour}`)}${reset}\n`;
  }

  /** A game may give the same view until it changes. A crowd's is too large for each to keep. */
  override view(view: View): string {
    if (view === this.#lastView) return this.#lastViewText;
    const text = super.view(view);
    if (text.length <= LINE_LIMIT) [this.#lastView, this.#lastViewText] = [view, text];
    return text;
  }

  notice(text: string, isSpeech = false): string {
    const { width, hasColour } = this;
    const last = lastNotice;
    const isSameStyle = width === last.width && hasColour === last.hasColour;
    if (text === last.text && isSpeech === last.isSpeech && isSameStyle) return last.set;
    const role = isSpeech ? "speech" : isFromServer(text) ? "server" : "notice";
    lastNotice = { text, isSpeech, width, hasColour, set: this.line(text, role) };
    return lastNotice.set;
  }
}
