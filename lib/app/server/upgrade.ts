// `--upgrade`, which rewrites a file and what it includes in today's language and as UTF-8.
import { Buffer } from "node:buffer";
import { clean } from "../../base/clean.ts";
import {
  asUtf8,
  checkedText,
  SEPARATORS,
  splitLines,
  utf16Mark,
  wholeLines,
} from "../../base/decode.ts";
import { InputError, UsageError } from "../../base/errors.ts";
import {
  headerOf,
  VERSION_LINE,
  versionLineFor,
  versionLineOf,
  versionOf,
} from "../../game/save/blocks.ts";
import { checkNotNewer } from "../../game/save/loader.ts";
import { asOldSave, commandsIn, upgradedWorldFiles } from "../../game/save/old_text.ts";
import { upgradeStored } from "../../game/save/upgrade_stored.ts";
import { readBytes } from "../../server/host/files.ts";
import { findSave, lockSave, realPath, type SavePath } from "../../server/host/save_path.ts";
import { note, printLines } from "../../server/host/stdio.ts";
import { withStorage } from "../../server/host/storage.ts";
import { looksLikeStory } from "../../story/mod.ts";
import { includedBy } from "./including.ts";
import { asTyped, replaceKeeping } from "./output.ts";
import { loadSource, newWorld } from "./sources.ts";

const encoder = new TextEncoder();

/** A file as it is, and as it should be. */
interface Job {
  readonly name: string;
  readonly file: Uint8Array;
  bytes: Uint8Array;
}

/** Every file is read before any is written, so a fault in one leaves them all as they are. */
export async function upgradeFile(name: string, encoding: string | undefined): Promise<void> {
  const decoder = encoding === undefined ? undefined : decoderFor(encoding);
  const main = jobFor(name, decoder);
  const included = new Map(includedBy(name, main.bytes).map((path) => [realPath(path), path]));
  included.delete(realPath(name));
  const jobs = [...[...included.values()].map((path) => jobFor(path, decoder)), main];
  const notes = rewriteWorldFiles(jobs.filter(({ bytes }) => !headerOf(bytes)), !!decoder);
  const changed = jobs.filter((job) => isOldSave(job) || Buffer.compare(job.file, job.bytes) !== 0);
  const targets = changed.map((job) => findSave(job.name));
  for (const [index, job] of changed.entries()) {
    const target = targets[index];
    if (!target) continue;
    const backup = headerOf(job.bytes)
      ? await upgradeSave(job, target)
      : await replaceKeeping(job.name, target, job.bytes);
    printLines([`Upgraded ${job.name}. The original is kept as ${backup}`]);
  }
  printLines([...changed.length === 0 ? [`${name} needs no upgrade.`] : [], ...notes]);
}

function decoderFor(encoding: string): TextDecoder {
  try {
    return new TextDecoder(encoding, { fatal: true });
  } catch {
    throw new UsageError(
      `there is no encoding "${encoding}"; some are windows-1252, windows-1251, shift_jis and utf-16`,
    );
  }
}

function jobFor(name: string, decoder: TextDecoder | undefined): Job {
  const file = readBytes(name);
  if (looksLikeStory(file)) throw new InputError(`${name} is a story, and needs no upgrade.`);
  const [{ saveHeader }, bytes] = [newWorld(0), converted(file, name, decoder)];
  const old = asOldSave(bytes, saveHeader);
  if (!old) checkedText(bytes, name, { mayHoldSeparators: true });
  const stated = headerOf(old ?? bytes) ?? versionLineOf(bytes);
  if (stated) checkNotNewer(stated, saveHeader, name);
  if (stated && / story /i.test(stated) && bytes === file) {
    throw new InputError(`${name} is a story's save, which is upgraded when it is resumed.`);
  }
  return { name, file, bytes };
}

/** What is UTF-8 already stays as it is: a file that has been converted, and a server's own lines. */
function converted(file: Uint8Array, name: string, decoder: TextDecoder | undefined): Uint8Array {
  if (!decoder || (asUtf8(file) !== undefined && !file.includes(0))) return file;
  // The name "utf-16" leaves the order of the bytes to the mark.
  const mark = utf16Mark(file);
  if (mark && !decoder.encoding.startsWith("utf-16")) {
    throw new InputError(`${name} is not ${decoder.encoding}. Give: --encoding ${mark}`);
  }
  // Without a mark, the wrong order still decodes. A command starts with ASCII, whose high byte is 0.
  if (!mark && decoder.encoding.startsWith("utf-16")) {
    const order = file[0] === 0 ? "utf-16be" : "utf-16le";
    if (order !== decoder.encoding) {
      throw new InputError(`${name} is not ${decoder.encoding}. Give: --encoding ${order}`);
    }
  }
  const reader = mark ? decoderFor(mark) : decoder;
  try {
    if (!headerOf(file)) return encoder.encode(reader.decode(file));
    const lines = [...wholeLines(file, 0)].map((line) => asUtf8(line) ?? reader.decode(line));
    return encoder.encode(lines.join(""));
  } catch (error) {
    if (!(error instanceof TypeError)) throw error;
    throw new InputError(`${name} is not ${reader.encoding}. Give --encoding another name.`);
  }
}

function isOldSave({ bytes }: Job): boolean {
  return asOldSave(bytes, newWorld(0).saveHeader) !== undefined;
}

/**
 * Rewrites the language of the files that are not marked as today's. Someone who names an encoding
 * may want no more than that, so then it takes a sign of the old language. Returns what to tell them.
 */
function rewriteWorldFiles(all: readonly Job[], needsSign: boolean): readonly string[] {
  const { saveHeader, upgrader } = newWorld(0);
  const versions = new Map(all.map((job) => [job, versionOf(versionLineOf(job.bytes) ?? "0")]));
  const jobs = all.filter((job) => versions.get(job) !== versionOf(saveHeader));
  const texts = jobs.map(({ bytes }) => linesOf(new TextDecoder().decode(bytes)));
  const { files, notes } = upgradedWorldFiles(upgrader, texts.map(({ lines }) => lines));
  const isOld = jobs.some((job, index) => {
    const lookout = upgrader.lookout?.();
    for (const { text } of commandsIn(texts[index].lines, false)) lookout?.read(text, 0);
    return versions.get(job) !== 0 || (lookout?.signs().size ?? 0) > 0;
  });
  const advice: string[] = [];
  for (const [index, job] of jobs.entries()) {
    const [{ lines: old, lineEnd, isRecut }, lines] = [texts[index], files[index].flat()];
    const isSame = versions.get(job) === 0 && lines.join("\n") === old.join("\n");
    if (!isSame && (isOld || !needsSign)) {
      const rest = lines.filter((line) => !VERSION_LINE.test(clean(line).trim()));
      job.bytes = encoder.encode([versionLineFor(saveHeader), ...rest].join(lineEnd));
      continue;
    }
    if (isRecut) job.bytes = encoder.encode(old.join(lineEnd));
    if (isSame) continue;
    advice.push(
      `${job.name} is read in today's language. If it was written for an earlier release, ` +
        "upgrade it again without --encoding.",
    );
  }
  return advice.length > 0 ? advice : notes;
}

/** Line separators are line ends in a file that has no others, and elsewhere they were spaces. */
function linesOf(text: string): { lines: string[]; lineEnd: string; isRecut: boolean } {
  const joint = splitLines(text.trimEnd()).length === 1 ? "\n" : " ";
  const plain = text.split(SEPARATORS).join(joint);
  const lineEnd = text.includes("\r\n") ? "\r\n" : "\n";
  return { lines: splitLines(plain), lineEnd, isRecut: plain !== text };
}

/** As a start with `--resume` would, once the save is UTF-8. */
async function upgradeSave(job: Job, save: SavePath): Promise<string | undefined> {
  const { name, file, bytes } = job;
  const lock = await lockSave(save.path);
  try {
    if (Buffer.compare(readBytes(name), file) !== 0) {
      throw new InputError(`${name} has just changed`);
    }
    return await withStorage(save, note, async (storage) => {
      if (!isOldSave(job)) return await replaceKeeping(name, save, bytes);
      const game = newWorld(0);
      loadSource(game, { name, bytes, path: name });
      const backup = await upgradeStored(storage, game, bytes);
      return backup && asTyped(backup, name, save.path);
    });
  } finally {
    lock.close();
  }
}
