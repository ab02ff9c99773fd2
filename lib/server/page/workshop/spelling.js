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
