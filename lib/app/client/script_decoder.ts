import { joinBytes } from "../../base/bytes.ts";
import { toUtf8, utf16Mark } from "../../base/decode.ts";
import { InputError } from "../../base/errors.ts";

const LONGEST_LINE = 1_000_000;
type Output = TransformStreamDefaultController<string>;

/** Decodes piped commands as they arrive, in whole lines, as a file would be decoded. */
export class ScriptDecoder implements Transformer<Uint8Array, string> {
  /** The byte order mark of UTF-16 input, which each later piece needs too; else empty. */
  #mark: Uint8Array | undefined;
  #pending: Uint8Array = new Uint8Array();

  transform(chunk: Uint8Array, output: Output): void {
    const bytes = this.#pending = joinBytes([this.#pending, chunk]);
    const utf16 = utf16Mark(this.#mark ?? bytes);
    const width = utf16 ? 2 : 1;
    const low = utf16 === "utf-16be" ? 1 : 0;
    const lineEnd = bytes.findLastIndex((byte, at) =>
      (byte === 10 || byte === 13) && (!utf16 || at % 2 === low && bytes[at ^ 1] === 0)
    );
    if (lineEnd >= 0) this.#decode(lineEnd - low + width, output);
    if (this.#pending.length > LONGEST_LINE) {
      throw new InputError("a line of the input is too long: the limit is 1 MB");
    }
  }

  flush(output: Output): void {
    this.#decode(this.#pending.length, output);
  }

  #decode(length: number, output: Output): void {
    const piece = joinBytes([this.#mark ?? new Uint8Array(), this.#pending.subarray(0, length)]);
    this.#mark ??= piece.slice(0, utf16Mark(piece) ? 2 : 0);
    this.#pending = this.#pending.subarray(length);
    output.enqueue(new TextDecoder().decode(toUtf8(piece).bytes));
  }
}
