import { columnsOf } from "../../base/columns.ts";
import { graphemes } from "./graphemes.ts";

export interface Size {
  readonly columns: number;
  readonly rows: number;
}

/** A grapheme, and how many columns come before it when the rows are laid end to end. */
interface Cell {
  readonly text: string;
  readonly offset: number;
}

interface Layout {
  readonly cells: readonly Cell[];
  readonly cursor: number;
  readonly end: number;
}

const EMPTY: Layout = { cells: [], cursor: 0, end: 0 };
const CSI = "\x1b[";
const ERASE_BELOW = `${CSI}J`;

/**
 * The prompt and the line being typed, below all other output. Each method returns the terminal
 * codes for the change, and rewrites only what differs: a screen reader speaks what is written.
 */
export class InputArea {
  #size: Size;
  #shown = EMPTY;

  constructor(size: Size) {
    this.#size = size;
  }

  /** Shows the text on each side of the cursor. */
  draw(before: string, after: string): string {
    const [old, next] = [this.#shown, fitted(layOut(before, after, this.#size), this.#size)];
    this.#shown = next;
    let same = 0;
    while (same < next.cells.length && old.cells[same]?.text === next.cells[same].text) same++;
    if (same === next.cells.length && same === old.cells.length) {
      return this.#move(old.cursor, next.cursor);
    }
    const text = textOf(next.cells.slice(same));
    // A terminal leaves its cursor on a row that is just full. The space takes it to the next.
    const wrap = text !== "" && next.end % this.#size.columns === 0 ? " \r" : "";
    const erase = next.end < old.end ? ERASE_BELOW : "";
    const start = next.cells[same]?.offset ?? next.end;
    return this.#move(old.cursor, start) + text + wrap + erase + this.#move(next.end, next.cursor);
  }

  /** Takes the area off the screen, and leaves the cursor where it began. */
  erase(): string {
    return this.draw("", "");
  }

  /** Leaves `text` on the screen for good, and starts a new area below it. */
  commit(text: string): string {
    const whole = layOut(text, "", this.#size);
    const isShown = textOf(whole.cells) === textOf(this.#shown.cells);
    const codes = isShown && whole.end % this.#size.columns !== 0
      ? this.#move(this.#shown.cursor, whole.end)
      : this.erase() + text;
    this.#shown = EMPTY;
    return `${codes}\r\n`;
  }

  clearScreen(): string {
    return `${this.erase()}${CSI}H${CSI}2J`;
  }

  /** Erases the area, which the terminal has just wrapped anew to its new width. */
  resize(size: Size): string {
    const { cells, cursor, end } = this.#shown;
    const before = textOf(cells.filter((cell) => cell.offset < cursor));
    const rewrapped = layOut(before, textOf(cells).slice(before.length), size);
    // With nothing under it, the cursor stays on a row that has just become full.
    const staysBack = cursor === end && end % this.#size.columns !== 0 ? 1 : 0;
    const row = Math.floor((rewrapped.cursor - staysBack) / size.columns);
    [this.#size, this.#shown] = [size, EMPTY];
    return end === 0 ? "" : `\r${steps(-row, "A", "B")}${ERASE_BELOW}`;
  }

  #move(from: number, to: number): string {
    const { columns } = this.#size;
    const down = Math.floor(to / columns) - Math.floor(from / columns);
    return steps(down, "A", "B") + steps(to % columns - from % columns, "D", "C");
  }
}

function textOf(cells: readonly Cell[]): string {
  return cells.map((cell) => cell.text).join("");
}

function steps(count: number, back: string, forward: string): string {
  return count === 0 ? "" : `${CSI}${Math.abs(count)}${count < 0 ? back : forward}`;
}

function layOut(before: string, after: string, { columns }: Size): Layout {
  const cells: Cell[] = [];
  let [end, length] = [0, 0];
  let cursor: number | undefined;
  for (const text of graphemes(before + after)) {
    const width = columnsOf(text);
    // A wide character cannot be split over two rows.
    while (end % columns + width > columns && end % columns > 0) {
      cells.push({ text: " ", offset: end++ });
    }
    if (length >= before.length) cursor ??= end;
    cells.push({ text, offset: end });
    end += width;
    length += text.length;
  }
  return { cells, cursor: cursor ?? end, end };
}

/** The rows around the cursor, if all would not fit: what has scrolled away cannot be redrawn. */
function fitted(layout: Layout, { columns, rows }: Size): Layout {
  const room = Math.max(1, rows - 1) * columns;
  if (layout.end < room) return layout;
  const start = Math.max(0, (Math.floor(layout.cursor / columns) + 1) * columns - room);
  const cells = layout.cells
    .filter((cell) => cell.offset >= start && cell.offset < start + room)
    .map((cell) => ({ text: cell.text, offset: cell.offset - start }));
  return { cells, cursor: layout.cursor - start, end: Math.min(layout.end - start, room) };
}
