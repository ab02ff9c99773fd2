// @ts-check
// Between text as a person writes it, and as it stands in a command's one line.

/**
 * Prose with its line breaks as `\n`. A backslash is doubled only where it would be misread.
 * @param {string} text
 */
export function escaped(text) {
  return text.replace(/\\(?=[n\\\n])|\n/g, (found) => found === "\n" ? "\\n" : "\\\\");
}

/** @param {string} typed */
export function unescaped(typed) {
  return typed.replace(/\\([n\\])/g, (_, next) => next === "n" ? "\n" : next);
}

/** @param {string} text */
export function oneLine(text) {
  return text.replace(/\s+/g, " ").trim();
}

/** @param {string} text */
export function quoted(text) {
  const spelt = text.replace(
    /\\(?=[n\\\n"]|$)|["\n]/g,
    (found) => found === "\n" ? "\\n" : `\\${found}`,
  );
  return `"${spelt}"`;
}

/**
 * The text of a quotation. Anything else is given back as it is.
 * @param {string} typed
 */
export function unquoted(typed) {
  if (!/^["“]/.test(typed)) return typed;
  return typed.slice(1, -1).replace(/\\([n\\"])/g, (_, next) => next === "n" ? "\n" : next);
}

/** What a text must be to fill one blank of a command, and no more. */
const SHAPES = {
  word: { pattern: /^[^\s\p{Cc}]+$/u, wanted: "one word" },
  number: { pattern: /^[+-]?\d+$/, wanted: "a whole number, such as 5" },
  // No rule could name any other.
  identifier: {
    pattern: /^(?!(?:and|or|then|else|if|is)$)[\p{L}\p{N}_][\p{L}\p{M}\p{N}_:-]*$/iu,
    wanted: "one word of letters and digits, other than and, or, if, is, then and else",
  },
  subject: {
    pattern:
      /^(?:(?:room|item|player) +|exit +\S+ +(?:room +)?)?(?!(?:room|item|player|exit)$)\S+$/i,
    wanted: "a label, or such as room 3, item 5, exit north 3, player Ann, here or world",
  },
};

/**
 * What was wanted, if a trimmed text would spill out of its blank, or leave it for the next to fill.
 * @param {string} text
 * @param {{ takes?: string, isOptional?: boolean, stops?: string }} blank
 */
export function misfit(text, { takes, isOptional, stops = "" }) {
  // The server drops what cannot be seen.
  if (!/[^\s\p{C}]/u.test(text)) return isOptional && text === "" ? undefined : "filled in";
  const stop = [...stops].find((mark) => text.includes(mark));
  if (stop) return `written with no “${stop}”`;
  const shape = Object.entries(SHAPES).find(([name]) => name === takes)?.[1];
  return shape && !shape.pattern.test(text) ? shape.wanted : undefined;
}

/**
 * What was typed into a blank of a rule, as the rule spells it.
 * @param {string} slot
 * @param {string} text
 */
export function inSlot(slot, text) {
  if (slot.startsWith('"')) return text && quoted(text);
  if (slot !== "WORD" && slot !== "VALUE") return text.replace(/[\s"“]/g, "-");
  const isPlain = !/[\s"“\\]|^(?:and|or|if|is|not|to|then|else)$/i.test(text);
  return isPlain ? text : quoted(text);
}
