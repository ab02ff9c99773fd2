import { fileURLToPath } from "node:url";
import { decodeText, splitLines } from "../lib/base/decode.ts";
import { InputError, UsageError } from "../lib/base/errors.ts";
import { lineDiff } from "../lib/beetle/line_diff.ts";
import { recordedSetup } from "../lib/beetle/recording.ts";
import { transcript } from "../lib/beetle/transcript.ts";
import { DieStatic, readDiceFile } from "../lib/die/die_static.ts";
import { readBytes } from "../lib/server/host/files.ts";
import type { Flags } from "../lib/app/flags.ts";
import { runProgram } from "../lib/app/program.ts";
import { printLines } from "../lib/server/host/stdio.ts";

const HELP = `
Usage: deno task diff-agame [DICE TEXT]

Replays DICE and compares the transcript with TEXT, byte for byte. The default
pair is testdata/AGame.dice and testdata/AGame.txt. Equal files print nothing.
Otherwise lines that start with < are beetle's, and those with > are TEXT's.
`;

const SAMPLE_PAIR = ["AGame.dice", "AGame.txt"]
  .map((name) => fileURLToPath(new URL(`../testdata/${name}`, import.meta.url)));

function compare({ positionals }: Flags): number {
  const paths = positionals.length === 0 ? SAMPLE_PAIR : positionals;
  if (paths.length !== 2) throw new UsageError("give a dice file and a text file, or neither");
  const [dicePath, textPath] = paths;
  const ours = replayed(dicePath);
  const bytes = readBytes(textPath, "text file");
  if (ours === new TextDecoder("utf-8", { ignoreBOM: true }).decode(bytes)) return 0;

  // Compared as they are, a Windows file's lines would all differ, and all look the same.
  const theirs = splitLines(decodeText(bytes, textPath)).join("\n");
  if (ours === theirs) {
    throw new InputError(
      `${textPath} differs only in encoding or line ends; ours are UTF-8 and LF`,
    );
  }
  try {
    printLines(lineDiff(ours, theirs));
  } catch (error) {
    // The files differ even if the reader stops early.
    if (!(error instanceof Deno.errors.BrokenPipe)) throw error;
  }
  return 1;
}

function replayed(path: string): string {
  const file = readDiceFile(path);
  const setup = recordedSetup(file);
  const die = new DieStatic(file, setup.bug.parts.length);
  return [...transcript(setup, die), ""].join("\n");
}

await runProgram({
  name: "diff-agame",
  help: HELP,
  values: [],
  switches: [],
  permissions: ["--allow-read", "--allow-env=INIT_CWD"],
  run: compare,
});
