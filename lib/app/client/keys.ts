import { clean } from "../../base/clean.ts";

const ESC = "\x1b";

/** What each action's keys send, in xterm, rxvt, the Linux console and Windows Terminal. */
const BINDINGS = {
  enter: ["\r", "\n"],
  complete: ["\t"],
  interrupt: ["\x03"],
  deleteOrLeave: ["\x04"],
  clearScreen: ["\x0c"],
  previous: ["\x10", "\x1b[A", "\x1bOA"],
  next: ["\x0e", "\x1b[B", "\x1bOB"],
  left: ["\x02", "\x1b[D", "\x1bOD"],
  right: ["\x06", "\x1b[C", "\x1bOC"],
  wordLeft: ["\x1bb", "\x1b[1;5D", "\x1b[1;3D", "\x1bOd"],
  wordRight: ["\x1bf", "\x1b[1;5C", "\x1b[1;3C", "\x1bOc"],
  home: ["\x01", "\x1b[H", "\x1bOH", "\x1b[1~", "\x1b[7~"],
  end: ["\x05", "\x1b[F", "\x1bOF", "\x1b[4~", "\x1b[8~"],
  backspace: ["\x7f", "\b"],
  delete: ["\x1b[3~"],
  cutWordLeft: ["\x17", "\x1b\x7f"],
  cutWordRight: ["\x1bd", "\x1b[3;5~"],
  cutToStart: ["\x15"],
  cutToEnd: ["\x0b"],
  pasteCut: ["\x19"],
} as const;

export type Action = keyof typeof BINDINGS;
export type Key = Action | { readonly text: string };

const ACTIONS = new Map(
  Object.entries(BINDINGS).flatMap(([action, codes]) =>
    codes.map((code): [string, Action] => [code, action as Action])
  ),
);

const PASTE_START = `${ESC}[200~`;
const PASTE_END = `${ESC}[201~`;
const UNFINISHED = new RegExp(`${ESC}(?:\\[\\[?[0-?]{0,16}|O)?$`);
const TOKEN = new RegExp(
  `${ESC}(?:\\[\\[?[0-?]*[ -/]*[@-~]|O[@-~]|[ -\\x7f])|\\r\\n|\\p{Cc}|\\P{Cc}+`,
  "gu",
);

/** Turns a raw terminal's bytes into keys. A key that means nothing to us is dropped whole. */
export class KeyDecoder {
  readonly #decoder = new TextDecoder();
  #unfinished = "";
  #lastToken = "";
  #isPasting = false;

  push(bytes: Uint8Array): Key[] {
    const fresh = this.#decoder.decode(bytes, { stream: true });
    // An Escape that came alone was the Escape key, and must not turn the next letter into Alt-letter.
    const wasEscapeKey = this.#unfinished === ESC && !/^[[O]/.test(fresh);
    const text = wasEscapeKey ? fresh : this.#unfinished + fresh;
    this.#unfinished = UNFINISHED.exec(text)?.[0] ?? "";
    const tokens = text.slice(0, text.length - this.#unfinished.length).match(TOKEN) ?? [];
    return tokens.flatMap((token) => this.#keyFor(token) ?? []);
  }

  #keyFor(token: string): Key | undefined {
    const endsCrLf = token === "\n" && this.#lastToken === "\r";
    this.#lastToken = token;
    if (endsCrLf) return undefined;
    if (token === PASTE_START || token === PASTE_END) this.#isPasting = token === PASTE_START;
    const action = token === "\r\n" ? "enter" : ACTIONS.get(token);
    // Pasted text is only text. Ctrl-C still works, should the end get lost.
    if (action && (!this.#isPasting || action === "enter" || action === "interrupt")) return action;
    // Two spaces still part the cells of a row from a spreadsheet, as `enrol` needs.
    const text = token === "\t" ? "  " : clean(token);
    return text === "" || token.startsWith(ESC) ? undefined : { text };
  }
}
