import { isLongerThan } from "../../base/clean.ts";
import { afterErasing } from "./erasing.ts";

/** The most code points that a line holds, in either direction. */
export const LINE_LIMIT = 2048;

/** Four bytes a code point, and the CR of a line end. */
const BYTE_LIMIT = 4 * LINE_LIMIT + 1;
const [NUL, LF, CR] = [0, 10, 13];
const NOTHING = new Uint8Array();
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

export interface LineListener {
  /**
   * A line without its end. One that `isTooLong` is only its beginning, and must not be run.
   * Bytes that are not UTF-8 arrive as U+FFFD.
   */
  line(text: string, isTooLong: boolean): void;
}

/** Splits bytes into lines that end in LF, CRLF or CR NUL, the same wherever chunks are cut. */
export class LineReader {
  /** The peer has sent a CR. */
  sawCr = false;
  readonly #listener: LineListener;
  /** Holds the start of an unfinished line, which stops growing just past the limit. */
  #buffer = NOTHING;
  #length = 0;
  #previousByte = LF;

  constructor(listener: LineListener) {
    this.#listener = listener;
  }

  push(bytes: Uint8Array): void {
    let start = 0;
    let previous = this.#previousByte;
    for (let at = 0; at < bytes.length; at++) {
      const byte = bytes[at];
      if (byte === CR) {
        this.sawCr = true;
      } else if (byte === LF || (byte === NUL && previous === CR)) {
        this.#finish(bytes.subarray(start, at));
        start = at + 1;
      }
      previous = byte;
    }
    this.#previousByte = previous;
    if (start < bytes.length) this.#keep(bytes.subarray(start));
  }

  /** The last line may end with the connection. */
  end(): void {
    if (this.#length > 0) this.#finish(NOTHING);
  }

  #keep(bytes: Uint8Array): void {
    const added = bytes.subarray(0, BYTE_LIMIT + 1 - this.#length);
    if (this.#length + added.length > this.#buffer.length) {
      const larger = new Uint8Array(2 * this.#length + added.length);
      larger.set(this.#buffer);
      this.#buffer = larger;
    }
    this.#buffer.set(added, this.#length);
    this.#length += added.length;
  }

  #finish(last: Uint8Array): void {
    let bytes = last;
    if (this.#length > 0 || last.length > BYTE_LIMIT) {
      this.#keep(last);
      [bytes, this.#buffer, this.#length] = [this.#buffer.subarray(0, this.#length), NOTHING, 0];
    }
    const keys = decoder.decode(bytes);
    const text = afterErasing(keys.endsWith("\r") ? keys.slice(0, -1) : keys);
    this.#listener.line(text, bytes.length > BYTE_LIMIT || isLongerThan(text, LINE_LIMIT));
  }
}
