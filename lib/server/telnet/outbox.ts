import { joinBytes } from "../../base/bytes.ts";

const SLAB_SIZE = 65_536;
const encoder = new TextEncoder();
let slab = new Uint8Array(SLAB_SIZE);
let slabUsed = 0;

/** Short texts share a slab, because a buffer of their own costs more than encoding them. */
function encode(text: string): Uint8Array {
  const worstSize = 3 * text.length;
  if (worstSize > SLAB_SIZE / 4) return encoder.encode(text);
  if (slabUsed + worstSize > SLAB_SIZE) [slab, slabUsed] = [new Uint8Array(SLAB_SIZE), 0];
  const start = slabUsed;
  slabUsed += encoder.encodeInto(text, slab.subarray(start)).written;
  return slab.subarray(start, slabUsed);
}

/** Text and telnet bytes that wait to be sent, in order. UTF-8 has no IAC byte to escape. */
export class Outbox {
  /** The size of everything but the text after the last bytes. */
  byteLength = 0;
  #pieces: Uint8Array[] | undefined;
  #text = "";

  get length(): number {
    return this.byteLength + this.#text.length;
  }

  addText(text: string): void {
    this.#text += text;
  }

  addBytes(bytes: Uint8Array): void {
    for (const piece of this.#text === "" ? [bytes] : [encode(this.#text), bytes]) {
      (this.#pieces ??= []).push(piece);
      this.byteLength += piece.length;
    }
    this.#text = "";
  }

  take(): Uint8Array {
    const text = encode(this.#text);
    const bytes = this.#pieces ? joinBytes([...this.#pieces, text]) : text;
    this.clear();
    return bytes;
  }

  clear(): void {
    this.byteLength = 0;
    this.#pieces = undefined;
    this.#text = "";
  }
}
