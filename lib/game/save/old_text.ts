// Files of an earlier version as lines, and back again. The game says what becomes of each line.
import { joinBytes } from "../../base/bytes.ts";
import { clean } from "../../base/clean.ts";
import { asUtf8, eachLine, utf16Mark, wholeLines } from "../../base/decode.ts";
import type { OldFile, OldLine, Rewriter, Upgrader } from "../upgrading.ts";
import { BEGIN, END, findLine, HEADER, headerOf, tornFrom, versionOf } from "./blocks.ts";

const encoder = new TextEncoder();

/** Whether a header is an earlier version of `current`: of its kind, and of its story. */
function isEarlier(header: string | undefined, current: string): boolean {
  const rest = (line: string) => line.toLowerCase().replace(/\d+/, "").replace(/(?<=save).*/, "");
  return header !== undefined && rest(header) === rest(current) &&
    versionOf(header) < versionOf(current);
}

/**
 * A save as UTF-8, if it is an earlier version of `current`. Version 1 could be UTF-16 with a byte
 * order mark, and any of its lines could be Windows-1252, as an old editor would add them.
 */
export function asOldSave(file: Uint8Array, current: string): Uint8Array | undefined {
  const utf16 = utf16Mark(file);
  const bytes = utf16 ? encoder.encode(new TextDecoder(utf16).decode(file)) : file;
  if (!isEarlier(headerOf(bytes), current)) return undefined;
  // A crash can cut a character in two, in a block that is then dropped.
  const isUtf8 = (piece: Uint8Array) => asUtf8(piece) !== undefined;
  if ([...wholeLines(withoutTornBlock(bytes))].every(isUtf8)) return bytes;
  const western = new TextDecoder("windows-1252");
  const converted = (line: Uint8Array) =>
    isUtf8(line) ? line : encoder.encode(western.decode(line));
  return joinBytes([...wholeLines(bytes, 0)].map(converted));
}

/** Beside an old save, a keys file can be in the encodings that the save can. */
export function keysAsUtf8(
  keys: Uint8Array,
  save: Uint8Array | undefined,
  current: string,
): Uint8Array {
  if (!save || asUtf8(keys) !== undefined || !asOldSave(save, current)) return keys;
  return encoder.encode(new TextDecoder(utf16Mark(keys) ?? "windows-1252").decode(keys));
}

/** A save without the last block, if a crash cut that short and it is not the only one. */
export function withoutTornBlock(bytes: Uint8Array): Uint8Array {
  const torn = tornFrom(bytes);
  return torn < 0 || findLine(bytes.subarray(0, torn), BEGIN) < 0 ? bytes : bytes.subarray(0, torn);
}

/** A line as it stands in its file, and as the loader would run it. */
interface ReadLine extends OldLine {
  readonly typed: string;
  /** It is neither blank nor a comment. */
  readonly runs: boolean;
}

function* readLines(lines: Iterable<string>, hasBlocks: boolean): Iterable<ReadLine> {
  let [block, blocks] = [0, 0];
  for (const typed of lines) {
    const text = clean(typed).trim();
    yield { typed, text, block, runs: text !== "" && text[0] !== "#" };
    if (hasBlocks && (text === BEGIN || text === END)) block = text === BEGIN ? ++blocks : 0;
  }
}

/** The lines of a file that are run. */
export function* commandsIn(lines: Iterable<string>, hasBlocks: boolean): Iterable<OldLine> {
  for (const line of readLines(lines, hasBlocks)) if (line.runs) yield line;
}

/** What takes a line's place. One that stays keeps its spacing, and any other its indent. */
function rewritten(line: ReadLine, rewriter: Rewriter): readonly string[] {
  const { typed, text, runs } = line;
  // The loader reports a NUL, which cleaning would hide.
  if (!runs || typed.includes("\0")) return [typed];
  const lines = rewriter.rewrite(line);
  if (lines.length === 1 && lines[0] === text) return [typed];
  const indent = typed.slice(0, typed.length - typed.trimStart().length);
  return lines.map((it) => indent + it);
}

/** For each line of an old save in turn, the lines that take its place. */
export function* upgradedSave(
  bytes: Uint8Array,
  header: string,
  rewriter: Rewriter,
): Iterable<readonly string[]> {
  let blocksLeft = 0;
  for (let at = -1; (at = findLine(bytes, END, at + 1)) >= 0;) blocksLeft++;
  let hasHeader = false;
  for (const line of readLines(eachLine(bytes), true)) {
    if (!hasHeader && HEADER.test(line.text)) {
      hasHeader = true;
      yield [header];
    } else if (line.text === END && --blocksLeft === 0) yield [...rewriter.settle(), END];
    else if (line.typed === line.text || line.typed.includes("\0")) yield rewritten(line, rewriter);
    // Cleaned, since version 1 took a line separator for a space.
    else yield rewritten({ ...line, typed: line.text }, rewriter);
  }
}

/** For each line of each of some old world files, the lines that take its place. */
export function upgradedWorldFiles(upgrader: Upgrader, texts: readonly (readonly string[])[]) {
  const old = texts.map((lines): OldFile => ({
    kind: "game",
    lines: () => commandsIn(lines, false),
  }));
  const upgrade = upgrader.begin({ files: old, kept: () => undefined });
  const files = texts.map((lines, index) => {
    const rewriter = upgrade.rewriter(old[index]);
    return [...readLines(lines, false)].map((line) => rewritten(line, rewriter));
  });
  return { files, notes: upgrade.notes() };
}

/** The bytes of a file that has these lines, in slices. The last line gets no line end. */
export function* slicesOf(groups: Iterable<readonly string[]>): Iterable<Uint8Array> {
  let [slice, joint] = ["", ""];
  for (const lines of groups) {
    for (const line of lines) [slice, joint] = [slice + joint + line, "\n"];
    if (slice.length < 1_000_000) continue;
    yield encoder.encode(slice);
    slice = "";
  }
  yield encoder.encode(slice);
}
