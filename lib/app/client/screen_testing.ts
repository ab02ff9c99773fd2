import { columnsOf } from "../../base/columns.ts";
import { graphemes } from "./graphemes.ts";

const ESC = "\x1b";
const TOKEN = new RegExp(`${ESC}\\[([\\d;]*)(\\w)|[\\r\\n]|[^${ESC}\\r\\n]+`, "g");

/** Just enough of a VT100 to show what the client's codes would put on a screen. */
export class Screen {
  row = 0;
  /** One past the last column while a full row has yet to wrap. */
  column = 0;
  #cells: string[][] = [];
  #top = 0;

  constructor(readonly columns: number, readonly rows: number) {}

  /** Every row, those that scrolled away included, without trailing blanks. */
  get text(): string {
    const rows = Array.from(this.#cells, (row) => Array.from(row ?? [], (cell) => cell ?? " "));
    return rows.map((row) => row.join("").trimEnd()).join("\n").trimEnd();
  }

  write(codes: string): void {
    for (const [token, count, final] of codes.matchAll(TOKEN)) {
      if (final) this.#obey(final, Number(count));
      else if (token === "\r") this.column = 0;
      else if (token === "\n") this.#feedLine();
      else for (const grapheme of graphemes(token)) this.#put(grapheme);
    }
  }

  #feedLine(): void {
    this.#top = Math.max(this.#top, ++this.row - this.rows + 1);
  }

  #put(grapheme: string): void {
    const width = columnsOf(grapheme);
    if (this.column + width > this.columns) this.write("\r\n");
    const cells = this.#cells[this.row] ??= [];
    for (let part = 0; part < width; part++) cells[this.column++] = part === 0 ? grapheme : "";
  }

  #obey(final: string, count: number): void {
    if (final === "m") return;
    this.column = Math.min(this.column, this.columns - 1);
    if (final === "A") this.row = Math.max(this.#top, this.row - count);
    else if (final === "B") this.row = Math.min(this.#top + this.rows - 1, this.row + count);
    else if (final === "C") this.column = Math.min(this.columns - 1, this.column + count);
    else if (final === "D") this.column = Math.max(0, this.column - count);
    else if (final === "H") [this.row, this.column] = [this.#top, 0];
    else if (final === "J") this.#eraseBelow();
    else throw new Error(`unknown code ${final}`);
  }

  #eraseBelow(): void {
    this.#cells = this.#cells.slice(0, this.row + 1);
    this.#cells[this.row]?.splice(this.column);
  }
}
