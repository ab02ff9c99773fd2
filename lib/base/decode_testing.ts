/** `text` as UTF-8. */
export function utf8(text: string): Uint8Array {
  return new TextEncoder().encode(text);
}

/** `text` as UTF-16 with a byte order mark. */
export function utf16(text: string, order: "le" | "be"): Uint8Array {
  const marked = `\ufeff${text}`;
  const view = new DataView(new ArrayBuffer(2 * marked.length));
  for (let i = 0; i < marked.length; i++) {
    view.setUint16(2 * i, marked.charCodeAt(i), order === "le");
  }
  return new Uint8Array(view.buffer);
}

/** `text` with and without a byte order mark, and with each line end that editors save. */
export function savedForms(text: string): Uint8Array[] {
  return ["\n", "\r\n", "\r"].map((end) => text.replaceAll("\n", end))
    .flatMap((form) => [utf8(form), utf8(`\ufeff${form}`)]);
}
