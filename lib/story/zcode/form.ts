// A story can draw a form in its upper window, and fill it in from single keys.
import type { Machine } from "./machine.ts";

/**
 * The keys that a typed line stands for, when the story wants a key. Press each, and run the story,
 * before taking the next. A form's field gets the whole line and Enter. Anything else gets the
 * first character. An empty text is Enter.
 */
export function* keysOf(machine: Machine, line: string): Iterable<string> {
  const { screen } = machine;
  for (const key of line) {
    const { window, row, column } = screen;
    yield key;
    // A field shows each key that it accepts, and moves the cursor past it.
    const movedOn = window === 1 && screen.window === 1 && screen.row === row &&
      screen.column === column + 1;
    if (!movedOn) return;
  }
  yield "";
}

/** The upper window's `rows`, with `_` at the cursor if the story waits for a key there. */
export function withCursor({ screen }: Machine, rows: readonly string[]): string[] {
  const { window, row, column } = screen;
  return rows.map((text, index) =>
    window === 1 && index === row && text !== "" && (text[column] ?? " ") === " "
      ? `${text.slice(0, column).padEnd(column)}_${text.slice(column + 1)}`
      : text
  );
}
