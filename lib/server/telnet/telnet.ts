// The telnet framing of RFC 854 and 855, for both ends. What to answer is the caller's choice.

export const IAC = 255;
export const DONT = 254;
export const DO = 253;
export const WONT = 252;
export const WILL = 251;
export const SB = 250;
export const GA = 249;
export const EL = 248;
export const EC = 247;
export const AYT = 246;
export const IP = 244;
export const SE = 240;

export const Option = {
  ECHO: 1,
  SGA: 3,
  TIMING_MARK: 6,
  TTYPE: 24,
  EOR: 25,
  NAWS: 31,
  CHARSET: 42,
  MSSP: 70,
  GMCP: 201,
} as const;

export interface TelnetListener {
  /** Plain bytes. They are a view of the pushed chunk: copy what must outlive the call. */
  data(bytes: Uint8Array): void;
  /** A command with no option, such as GA or IP. */
  command(code: number): void;
  /** `verb` is WILL, WONT, DO or DONT. */
  negotiate(verb: number, option: number): void;
  subnegotiate(option: number, payload: Uint8Array): void;
}

type State = "data" | "command" | "option" | "sub-option" | "payload" | "payload-command";

/**
 * Splits a byte stream into data and telnet commands, the same wherever its chunks are cut.
 * A subnegotiation longer than `cap` bytes is dropped whole.
 */
export class TelnetParser {
  readonly #listener: TelnetListener;
  readonly #cap: number;
  #state: State = "data";
  #verb = 0;
  #option = 0;
  /** Undefined outside a subnegotiation, and in one that has passed the cap. */
  #payload: number[] | undefined;

  constructor(listener: TelnetListener, cap = 8192) {
    this.#listener = listener;
    this.#cap = cap;
  }

  push(bytes: Uint8Array): void {
    let at = 0;
    while (at < bytes.length) {
      if (this.#state === "data" || this.#state === "payload") at = this.#readToIac(bytes, at);
      else this.#readControl(bytes, at++);
    }
  }

  /** Takes the bytes up to the next IAC, and returns the position after it. */
  #readToIac(bytes: Uint8Array, start: number): number {
    // On a short line, a loop is quicker than the call into the runtime that `indexOf` makes.
    let end = start;
    while (end < bytes.length && bytes[end] !== IAC) end++;
    const run = end - start === bytes.length ? bytes : bytes.subarray(start, end);
    if (this.#state === "payload") this.#collect(run);
    else if (run.length > 0) this.#listener.data(run);
    if (end < bytes.length) this.#state = this.#state === "payload" ? "payload-command" : "command";
    return end + 1;
  }

  #readControl(bytes: Uint8Array, at: number): void {
    switch (this.#state) {
      case "command":
        return this.#readCommand(bytes, at);
      case "option":
        this.#state = "data";
        return this.#listener.negotiate(this.#verb, bytes[at]);
      case "sub-option":
        this.#state = "payload";
        this.#option = bytes[at];
        this.#payload = [];
        return;
      case "payload-command":
        return this.#readPayloadCommand(bytes, at);
    }
  }

  #readCommand(bytes: Uint8Array, at: number): void {
    const code = bytes[at];
    this.#state = "data";
    if (code === IAC) this.#listener.data(bytes.subarray(at, at + 1));
    else if (code === SB) this.#state = "sub-option";
    else if (code < WILL) this.#listener.command(code);
    else [this.#state, this.#verb] = ["option", code];
  }

  #readPayloadCommand(bytes: Uint8Array, at: number): void {
    if (bytes[at] === IAC) {
      this.#state = "payload";
      return this.#collect(bytes.subarray(at, at + 1));
    }
    const payload = this.#payload;
    this.#payload = undefined;
    // Any other command means that the sender forgot SE: drop the payload and obey the command.
    if (bytes[at] !== SE) return this.#readCommand(bytes, at);
    this.#state = "data";
    if (payload) this.#listener.subnegotiate(this.#option, Uint8Array.from(payload));
  }

  #collect(run: Uint8Array): void {
    if (!this.#payload) return;
    if (this.#payload.length + run.length > this.#cap) this.#payload = undefined;
    else for (const byte of run) this.#payload.push(byte);
  }
}

/** The three bytes of WILL, WONT, DO or DONT for an option. */
export function negotiation(verb: number, option: number): Uint8Array {
  return Uint8Array.of(IAC, verb, option);
}

/** Frames a payload, doubling any IAC in it. */
export function subnegotiation(option: number, payload: Uint8Array): Uint8Array {
  const escaped = payload.includes(IAC)
    ? [...payload].flatMap((byte) => byte === IAC ? [IAC, IAC] : [byte])
    : payload;
  const frame = new Uint8Array(escaped.length + 5);
  frame.set([IAC, SB, option]);
  frame.set(escaped, 3);
  frame.set([IAC, SE], frame.length - 2);
  return frame;
}
