// The client's side of WebSocket framing, free to break the rules.
import { joinBytes } from "../../base/bytes.ts";
import { Opcode } from "./frames.ts";

const MASK = [0x37, 0xfa, 0x21, 0x3d];

/** The header of a masked frame. */
export function clientHeader(size: number, opcode: number, isFinal = true): Uint8Array {
  const width = size < 126 ? 0 : size < 65_536 ? 2 : 8;
  const length = Array.from({ length: width }, (_, at) => size / 256 ** (width - 1 - at) % 256);
  const mark = width === 0 ? size : width === 2 ? 126 : 127;
  return Uint8Array.of(isFinal ? 0x80 | opcode : opcode, 0x80 | mark, ...length, ...MASK);
}

export function clientFrame(
  payload: string | Uint8Array,
  opcode: number = Opcode.TEXT,
  isFinal = true,
): Uint8Array {
  const bytes = typeof payload === "string" ? new TextEncoder().encode(payload) : payload;
  const masked = bytes.map((byte, at) => byte ^ MASK[at % 4]);
  return joinBytes([clientHeader(bytes.length, opcode, isFinal), masked]);
}

/** A request for a WebSocket. Each of `headers` is a whole line. */
export function upgradeRequest(host: string, path = "/ws", ...headers: string[]): string {
  return [
    `GET ${path} HTTP/1.1`,
    `Host: ${host}`,
    ...headers,
    "Connection: Upgrade",
    "Upgrade: websocket",
    "Sec-WebSocket-Version: 13",
    "Sec-WebSocket-Key: dGhlIHNhbXBsZSBub25jZQ==",
    "\r\n",
  ].join("\r\n");
}

/** Takes a server's bytes: a response, and then frames. */
export class ServerOutput {
  /** The response's status line and headers, once they are whole. */
  head = "";
  readonly frames: { opcode: number; payload: Uint8Array }[] = [];
  #rest: Uint8Array = new Uint8Array();

  get status(): number {
    return Number(this.head.split(" ")[1]);
  }

  push(bytes: Uint8Array): void {
    this.#rest = joinBytes([this.#rest, bytes]);
    if (this.head === "") {
      this.head = /^.*?\r\n\r\n/s.exec(new TextDecoder().decode(this.#rest))?.[0] ?? "";
      this.#rest = this.#rest.subarray(this.head.length);
    }
    while (this.status === 101 && this.#takeFrame());
  }

  /** Takes the text messages that have come. */
  takeTexts(): string[] {
    return this.frames.splice(0).filter(({ opcode }) => opcode === Opcode.TEXT)
      .map(({ payload }) => new TextDecoder().decode(payload));
  }

  #takeFrame(): boolean {
    const [first, mark] = this.#rest;
    const start = mark === 127 ? 10 : mark === 126 ? 4 : 2;
    if (this.#rest.length < start) return false;
    const size = start === 2 ? mark : this.#rest.subarray(2, start).reduce((n, b) => n * 256 + b);
    if (this.#rest.length < start + size) return false;
    this.frames.push({ opcode: first & 0x0f, payload: this.#rest.slice(start, start + size) });
    this.#rest = this.#rest.subarray(start + size);
    return true;
  }
}
