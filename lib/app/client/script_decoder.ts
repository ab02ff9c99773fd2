import { joinBytes } from "../../base/bytes.ts";
import { decodeText, splitLines } from "../../base/decode.ts";
import { InputError } from "../../base/errors.ts";

const LONGEST_LINE = 1_000_000;
type Output = TransformStreamDefaultController<string>;

/** Decodes piped commands as they arrive, in whole lines, as a file would be decoded. */
export class ScriptDecoder implements Transformer<Uint8Array, string> {
  #pending: Uint8Array = new Uint8Array();
  #linesDone = 0;

  transform(chunk: Uint8Array, output: Output): void {
    const bytes = this.#pending = joinBytes([this.#pending, chunk]);
    const lineEnd = bytes.findLastIndex((byte) => byte === 10 || byte === 13);
    if (lineEnd >= 0) this.#decode(lineEnd + 1, output);
    if (this.#pending.length > LONGEST_LINE) {
      throw new InputError("a line of the input is too long: the limit is 1 MB");
    }
  }

  flush(output: Output): void {
    this.#decode(this.#pending.length, output);
  }

  #decode(length: number, output: Output): void {
    const text = decodeText(this.#pending.subarray(0, length), "stdin", {
      linesBefore: this.#linesDone,
    });
    this.#pending = this.#pending.subarray(length);
    this.#linesDone += splitLines(text).length - 1;
    output.enqueue(text);
  }
}
