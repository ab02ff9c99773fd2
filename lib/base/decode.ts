// Every text file is UTF-8. One that is not is refused, since a guess can garble it silently.
import { InputError } from "./errors.ts";

const LF = 10;
const PIECE = 65_536;
const LINE_END = /\r{0,2}\n|\r/;
/** Unicode's own line ends. Some editors show them as a break, and others as a space. */
export const SEPARATORS: RegExp = /[\u0085\u2028\u2029]/;
const strict = new TextDecoder("utf-8", { fatal: true });

/** The kind of UTF-16 that a byte order mark announces, if there is one. */
export function utf16Mark(bytes: Uint8Array): string | undefined {
  return { "255,254": "utf-16le", "254,255": "utf-16be" }[bytes.subarray(0, 2).join()];
}

/** The text of some bytes, or nothing if they are not UTF-8. */
export function asUtf8(bytes: Uint8Array): string | undefined {
  try {
    return strict.decode(bytes);
  } catch (error) {
    if (error instanceof TypeError) return undefined;
    throw error;
  }
}

/** Cuts after the first LF that lies `size` bytes on, again and again. */
export function* wholeLines(bytes: Uint8Array, size = PIECE): Iterable<Uint8Array> {
  for (let start = 0, end = 0; start < bytes.length; start = end) {
    end = bytes.indexOf(LF, start + size) + 1 || bytes.length;
    yield bytes.subarray(start, end);
  }
}

/** What to do about text in another encoding. */
function conversion(fileName: string, encoding = "NAME"): string {
  if (fileName === "stdin") return "Save it as UTF-8.";
  const file = fileName.includes(" ") ? `"${fileName}"` : fileName;
  const example = encoding === "NAME" ? ", where NAME is such as windows-1252 or windows-1251" : "";
  return `Save it as UTF-8, or convert it: mugServer --upgrade ${file} --encoding ${encoding}${example}`;
}

/** Why a text that holds one of the {@link SEPARATORS} cannot be read. */
export function separatorFault(text: string): string | undefined {
  const code = SEPARATORS.exec(text)?.[0].charCodeAt(0).toString(16).padStart(4, "0");
  return code &&
    `this line holds U+${code}, a line separator. Put an ordinary line end or a space in its place.`;
}

export interface TextOptions {
  /** A server may have written one, and then it is only a character. */
  readonly mayHoldSeparators?: boolean;
  /** These bytes come after so many lines of their file. */
  readonly linesBefore?: number;
}

/** Returns `bytes` without a byte order mark. If they are not UTF-8 text, it throws the cause. */
export function checkedText(
  bytes: Uint8Array,
  fileName: string,
  { mayHoldSeparators = false, linesBefore = 0 }: TextOptions = {},
): Uint8Array {
  const fail = (at: number, cause: string) =>
    new InputError(`${fileName}:${linesBefore + lineAt(bytes, at)}: ${cause}`);
  const [utf16, nul] = [utf16Mark(bytes), bytes.indexOf(0)];
  if (utf16) throw fail(0, `this is UTF-16, not UTF-8. ${conversion(fileName, utf16)}`);
  if (nul >= 0) {
    const cause = "a NUL byte: this is not text, or is UTF-16 without a byte order mark.";
    throw fail(nul, `${cause} Save it as UTF-8.`);
  }
  const causeIn = (piece: Uint8Array) => {
    const text = asUtf8(piece);
    if (text === undefined) return `this is not UTF-8. ${conversion(fileName)}`;
    return mayHoldSeparators ? undefined : separatorFault(text);
  };
  for (const piece of wholeLines(bytes)) {
    for (const line of causeIn(piece) ? wholeLines(piece, 0) : []) {
      const cause = causeIn(line);
      if (cause) throw fail(line.byteOffset - bytes.byteOffset, cause);
    }
  }
  return bytes.subarray(0, 3).join() === "239,187,191" ? bytes.subarray(3) : bytes;
}

/** The text of a user's file. `fileName` is for the error. */
export function decodeText(file: Uint8Array, fileName: string, options?: TextOptions): string {
  return strict.decode(checkedText(file, fileName, options));
}

/** Splits at LF, CRLF, a lone CR, and the CR CR LF that a doubled conversion leaves. */
export function splitLines(text: string): string[] {
  return text.split(LINE_END);
}

/** The same lines of UTF-8, a few at a time: a save can be longer than any string. */
export function* eachLine(bytes: Uint8Array): Iterable<string> {
  const decoder = new TextDecoder();
  let last = "";
  for (const piece of wholeLines(bytes)) {
    const lines = splitLines(decoder.decode(piece));
    last = lines.pop() ?? "";
    yield* lines;
  }
  yield last;
}

/** The number of the line that holds a byte, counted from 1. */
export function lineAt(bytes: Uint8Array, offset: number): number {
  let line = 0;
  for (const _ of eachLine(bytes.subarray(0, offset))) line++;
  return line;
}
