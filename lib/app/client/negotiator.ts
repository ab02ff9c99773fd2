import { clean } from "../../base/clean.ts";
import { VERSION } from "../../base/version.ts";
import { type Words, wordsOf } from "../../game/words.js";
import { gmcpFrame, parseGmcp } from "../../server/telnet/gmcp.ts";
import {
  DO,
  DONT,
  negotiation,
  Option,
  subnegotiation,
  WILL,
  WONT,
} from "../../server/telnet/telnet.ts";
import type { Size } from "./input_area.ts";

/** RFC 1091's two terminal-type messages. */
const [IS, SEND] = [0, 1];
const COLOUR_TERMINAL = Uint8Array.of(IS, ...new TextEncoder().encode("ANSI"));

/** The telnet options of a client at a terminal: its window's size, colour, and words to complete. */
export class Negotiator {
  words: Words = wordsOf({});
  /** The server has turned echo off, so the line being typed is a password. */
  isHidden = false;
  readonly #send: (bytes: Uint8Array) => void;
  readonly #wantsColour: boolean;
  #hasAgreedToType = false;

  constructor(send: (bytes: Uint8Array) => void, wantsColour: boolean) {
    this.#send = send;
    this.#wantsColour = wantsColour;
  }

  /** The server offers nothing until the client has spoken. */
  open(size: Size): void {
    this.#send(negotiation(DO, Option.GMCP));
    this.#send(gmcpFrame("Core.Hello", { client: "mugClient", version: VERSION }));
    this.#send(gmcpFrame("Core.Supports.Set", ["Mug 1"]));
    this.#send(negotiation(WILL, Option.NAWS));
    this.reportSize(size);
  }

  reportSize({ columns, rows }: Size): void {
    const size = Uint8Array.of(columns >> 8, columns, rows >> 8, rows);
    this.#send(subnegotiation(Option.NAWS, size));
  }

  /** Answers only what would change an option, so that no exchange can loop. */
  negotiate(verb: number, option: number): void {
    if (option === Option.ECHO && (verb === WILL || verb === WONT)) {
      if (this.isHidden === (verb === WILL)) return;
      this.isHidden = verb === WILL;
      return this.#send(negotiation(this.isHidden ? DO : DONT, option));
    }
    if (verb === WILL && option !== Option.GMCP) this.#send(negotiation(DONT, option));
    if (verb !== DO || option === Option.NAWS) return;
    if (option !== Option.TTYPE || !this.#wantsColour) return this.#send(negotiation(WONT, option));
    if (!this.#hasAgreedToType) this.#send(negotiation(WILL, option));
    this.#hasAgreedToType = true;
  }

  subnegotiate(option: number, payload: Uint8Array): void {
    if (option === Option.TTYPE && payload[0] === SEND && this.#hasAgreedToType) {
      this.#send(subnegotiation(option, COLOUR_TERMINAL));
    }
    const message = option === Option.GMCP ? parseGmcp(payload) : undefined;
    if (message?.name.toLowerCase() === "mug.words") {
      this.words = updatedWords(this.words, message.data);
    }
  }
}

/** Takes the well-formed lists of a `Mug.Words` message, and keeps the others. */
export function updatedWords(words: Words, message: unknown): Words {
  const after = message instanceof Object && "after" in message ? listsIn(message.after) : {};
  return { ...words, ...listsIn(message), after };
}

function listsIn(value: unknown): Record<string, string[]> {
  return Object.fromEntries(
    Object.entries(value ?? {}).flatMap(([name, list]) =>
      Array.isArray(list)
        ? [[name, list.filter((word) => typeof word === "string").map(clean)]]
        : []
    ),
  );
}
