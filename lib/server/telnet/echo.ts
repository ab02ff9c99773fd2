import { typeInto } from "./erasing.ts";
import { LINE_LIMIT } from "./line_reader.ts";

const decoder = new TextDecoder();

/** The line being typed at a client that does not show it by itself. */
export class Echo {
  readonly #line: string[] = [];

  get text(): string {
    return this.#line.join("");
  }

  /** What to send back for some keys. */
  push(bytes: Uint8Array): string {
    return decoder.decode(bytes).split(/[\n\0]/).map((keys, index) => {
      if (index > 0 || this.#line.length > LINE_LIMIT) this.#line.length = 0;
      return typeInto(this.#line, keys);
    }).join("\n");
  }
}
