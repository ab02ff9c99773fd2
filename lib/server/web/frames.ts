// WebSocket framing (RFC 6455, section 5). The runtime's own gathers each message whole, with no
// limit, before a program sees any of it.
import { joinBytes } from "../../base/bytes.ts";

export const Opcode = { CONTINUATION: 0, TEXT: 1, BINARY: 2, CLOSE: 8, PING: 9, PONG: 10 } as const;

const [FINAL, RESERVED_BITS, MASKED] = [0x80, 0x70, 0x80];
/** A length above this is a mark: 126 for a length of two bytes, and 127 for one of eight. */
const SHORT_PAYLOAD = 125;
const MASK_SIZE = 4;
const LONGEST_HEADER = 2 + 8 + MASK_SIZE;
const OPCODES: readonly number[] = Object.values(Opcode);

export interface FrameListener {
  /** The next piece of a text or binary message. It is valid only during the call. */
  data(bytes: Uint8Array): void;
  endOfMessage(): void;
  /** A whole close, ping or pong. */
  control(opcode: number, payload: Uint8Array): void;
  /** The client has broken the protocol. Nothing more is read. */
  fault(cause: string): void;
}

/** Reads a client's frames, however they are cut. It keeps one header and one control frame at most. */
export class FrameReader {
  readonly #listener: FrameListener;
  readonly #header = new Uint8Array(LONGEST_HEADER);
  #headerLength = 0;
  /** The size of the payload, once the header is whole. */
  #size: number | undefined;
  #received = 0;
  #controlPayload: Uint8Array | undefined;
  #isInMessage = false;
  #hasFailed = false;

  constructor(listener: FrameListener) {
    this.#listener = listener;
  }

  /** Unmasks `bytes` in place. */
  push(bytes: Uint8Array): void {
    for (let at = 0; at < bytes.length && !this.#hasFailed;) {
      if (this.#size === undefined) {
        this.#readHeader(bytes[at++]);
      } else {
        const piece = bytes.subarray(at, at + this.#size - this.#received);
        at += piece.length;
        this.#readPayload(piece);
      }
      if (this.#received === this.#size) this.#endFrame();
    }
  }

  #readHeader(byte: number): void {
    const header = this.#header;
    header[this.#headerLength++] = byte;
    if (this.#headerLength < 2) return;
    const fault = this.#headerLength === 2 && faultIn(header[0], header[1], this.#isInMessage);
    if (fault) {
      this.#hasFailed = true;
      return this.#listener.fault(fault);
    }
    const length = header[1] & ~MASKED;
    const maskAt = length <= SHORT_PAYLOAD ? 2 : length === SHORT_PAYLOAD + 1 ? 4 : 10;
    if (this.#headerLength < maskAt + MASK_SIZE) return;
    this.#size = maskAt === 2 ? length : header.subarray(2, maskAt).reduce((n, b) => n * 256 + b);
    if ((header[0] & ~FINAL) >= Opcode.CLOSE) this.#controlPayload = new Uint8Array(length);
  }

  #readPayload(piece: Uint8Array): void {
    const [header, maskAt] = [this.#header, this.#headerLength - MASK_SIZE];
    const phase = this.#received % MASK_SIZE;
    for (let at = 0; at < piece.length; at++) piece[at] ^= header[maskAt + ((phase + at) & 3)];
    if (this.#controlPayload) this.#controlPayload.set(piece, this.#received);
    else this.#listener.data(piece);
    this.#received += piece.length;
  }

  #endFrame(): void {
    const [first, payload] = [this.#header[0], this.#controlPayload];
    this.#size = this.#controlPayload = undefined;
    this.#headerLength = this.#received = 0;
    if (payload) return this.#listener.control(first & ~FINAL, payload);
    this.#isInMessage = !(first & FINAL);
    if (!this.#isInMessage) this.#listener.endOfMessage();
  }
}

/** What is wrong with a frame that starts with these two bytes, if anything. */
function faultIn(first: number, second: number, isInMessage: boolean): string | undefined {
  const opcode = first & 0x0f;
  if (first & RESERVED_BITS || !OPCODES.includes(opcode)) return "Unknown kind of frame";
  if (!(second & MASKED)) return "A client's frames must be masked";
  if (opcode >= Opcode.CLOSE) {
    const isWhole = first & FINAL && (second & ~MASKED) <= SHORT_PAYLOAD;
    return isWhole ? undefined : "A control frame must be short and whole";
  }
  if ((opcode === Opcode.CONTINUATION) !== isInMessage) return "Fragments are out of order";
}

/** Each payload as one unmasked frame, as a server sends them. */
export function framed(opcode: number, payloads: readonly Uint8Array[]): Uint8Array {
  return joinBytes(payloads.flatMap((payload) => [headerFor(opcode, payload.length), payload]));
}

function headerFor(opcode: number, size: number): Uint8Array {
  if (size <= SHORT_PAYLOAD) return Uint8Array.of(FINAL | opcode, size);
  if (size <= 0xffff) return Uint8Array.of(FINAL | opcode, 126, size >> 8, size);
  return Uint8Array.of(FINAL | opcode, 127, 0, 0, 0, 0, size >> 24, size >> 16, size >> 8, size);
}
