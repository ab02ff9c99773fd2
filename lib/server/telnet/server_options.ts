import { gmcpFrame, parseGmcp } from "./gmcp.ts";
import { DO, DONT, negotiation, Option, subnegotiation, WILL, WONT } from "./telnet.ts";

/** What the server can do, and what it asks a client to do. */
const OURS: readonly number[] = [Option.GMCP, Option.MSSP, Option.CHARSET];
const THEIRS: readonly number[] = [Option.NAWS, Option.TTYPE, Option.CHARSET];
/** RFC 1091's messages, and RFC 2066's. */
const [TYPE_IS, SEND_TYPE] = ["\0", "\x01"];
const [REQUEST, ACCEPTED, REJECTED] = ["\x01", "\x02", "\x03"];
/** MTTS answers three times: with the client's name, its terminal's, and `MTTS` and some bits. */
const TYPE_ANSWERS = 3;
const [MTTS_COLOUR, MTTS_SCREEN_READER] = [1, 64];
const NARROWEST = 20;
const MONOCHROME = /^(?:dumb|unknown|network|vt\d+|)$/i;
const [encoder, decoder] = [new TextEncoder(), new TextDecoder()];

type State = "offered" | "on" | "off";

/** What a client has agreed to, beyond plain lines. */
export type Agreement = "gmcp" | "mssp" | "words";

export interface OptionsListener {
  send(bytes: Uint8Array): void;
  agreed(feature: Agreement): void;
}

/** The server's side of telnet negotiation. It answers only changes, so it cannot loop (RFC 1143). */
export class ServerOptions {
  /** The client's window, if it has told us. */
  width: number | undefined;
  hasColour = false;
  hasScreenReader = false;
  /** The client asked for `Mug.Words`, to complete with. */
  wantsWords = false;

  readonly #listener: OptionsListener;
  readonly #ours = new Map<number, State>();
  readonly #theirs = new Map<number, State>();
  #types: string[] = [];
  #wantsEcho = false;
  #awaitsCharset = false;

  constructor(listener: OptionsListener) {
    this.#listener = listener;
  }

  get hasGmcp(): boolean {
    return this.#ours.get(Option.GMCP) === "on";
  }

  /** The client has been asked to leave echoing to the server, and has not refused. */
  get echoes(): boolean {
    return (this.#ours.get(Option.ECHO) ?? "off") !== "off";
  }

  /** Microsoft's telnet.exe calls itself ANSI. So does mugClient, but that has GMCP. */
  get mayBeWindowsTelnet(): boolean {
    return this.#types[0] === "ANSI" && !this.hasGmcp;
  }

  /** Offers or asks for each option, unless it has come up already. No answer is awaited. */
  offer(...options: number[]): void {
    for (const option of options) {
      const [states, verb] = OURS.includes(option) ? [this.#ours, WILL] : [this.#theirs, DO];
      if (states.has(option)) continue;
      states.set(option, "offered");
      this.#listener.send(negotiation(verb, option));
    }
  }

  /** Turns the client's own echo off, or back on (RFC 857). */
  takeEcho(isWanted: boolean): void {
    if (isWanted === this.#wantsEcho) return;
    this.#wantsEcho = isWanted;
    if (isWanted === this.echoes) return;
    this.#ours.set(Option.ECHO, isWanted ? "offered" : "off");
    this.#listener.send(negotiation(isWanted ? WILL : WONT, Option.ECHO));
  }

  negotiate(verb: number, option: number): void {
    const isWanted = verb === DO || verb === WILL;
    const [states, known, yes, no] = verb === DO || verb === DONT
      ? [this.#ours, OURS, WILL, WONT]
      : [this.#theirs, THEIRS, DO, DONT];
    const was = states.get(option) ?? "off";
    if (was === "off" && !known.includes(option)) {
      // This also answers the timing mark that `telnet` waits for after Ctrl-C.
      if (isWanted) this.#listener.send(negotiation(no, option));
      return;
    }
    const now = isWanted ? "on" : "off";
    states.set(option, now);
    if (was === now) return;
    if (was !== "offered") this.#listener.send(negotiation(isWanted ? yes : no, option));
    if (isWanted) this.#begin(verb, option);
    else if (option === Option.NAWS) this.width = undefined;
    else if (option === Option.TTYPE) {
      [this.hasColour, this.hasScreenReader, this.#types] = [false, false, []];
    }
  }

  subnegotiate(option: number, payload: Uint8Array): void {
    if (option === Option.NAWS && payload.length === 4) {
      const width = payload[0] * 256 + payload[1];
      this.width = width === 0 ? undefined : Math.max(width, NARROWEST);
    }
    if (option === Option.TTYPE) this.#readType(decoder.decode(payload).toUpperCase());
    if (option === Option.CHARSET) this.#readCharset(decoder.decode(payload));
    if (option === Option.GMCP) this.#readGmcp(payload);
  }

  #begin(verb: number, option: number): void {
    if (option === Option.GMCP) this.#listener.agreed("gmcp");
    if (option === Option.MSSP) this.#listener.agreed("mssp");
    if (option === Option.TTYPE) this.#send(option, SEND_TYPE);
    if (option === Option.CHARSET && verb === DO) {
      this.#awaitsCharset = true;
      this.#send(option, `${REQUEST};UTF-8`);
    }
  }

  #readType(message: string): void {
    if (message[0] !== TYPE_IS || this.#types.length === TYPE_ANSWERS) return;
    const type = message.slice(1);
    const isRepeat = this.#types.includes(type);
    const count = this.#types.push(type);
    const bits = /^MTTS (\d+)$/.exec(type)?.[1];
    if (bits) {
      this.hasScreenReader = (Number(bits) & MTTS_SCREEN_READER) !== 0;
      this.hasColour = (Number(bits) & MTTS_COLOUR) !== 0 && !this.hasScreenReader;
    } else if (count === 1 || type === "DUMB") this.hasColour = !MONOCHROME.test(type);
    // Asking telnet.exe again would switch it to its next emulation.
    if (count < TYPE_ANSWERS && !isRepeat && !this.mayBeWindowsTelnet) {
      this.#send(Option.TTYPE, SEND_TYPE);
    }
  }

  /** When both sides ask at once, the server's request wins. */
  #readCharset(message: string): void {
    if (message[0] !== REQUEST) return void (this.#awaitsCharset = false);
    const list = message.slice(1).replace(/^\[TTABLE ?\]./s, "");
    const name = list.slice(1).split(list[0]).find((name) => /^utf-?8$/i.test(name));
    this.#send(Option.CHARSET, name && !this.#awaitsCharset ? ACCEPTED + name : REJECTED);
  }

  #readGmcp(payload: Uint8Array): void {
    const { name = "", data } = parseGmcp(payload) ?? {};
    if (/^Core\.Ping$/i.test(name)) this.#listener.send(gmcpFrame("Core.Ping", undefined));
    if (!/^Core\.Supports\.(?:Set|Add)$/i.test(name) || !Array.isArray(data)) return;
    if (!data.some((entry) => typeof entry === "string" && /^Mug \d/i.test(entry))) return;
    this.wantsWords = true;
    this.#listener.agreed("words");
  }

  #send(option: number, payload: string): void {
    this.#listener.send(subnegotiation(option, encoder.encode(payload)));
  }
}
