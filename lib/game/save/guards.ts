// A save names the players who have a secret, so that they stay locked if its keys are lost. The
// lines are comments, which no game sees, so that no undo or rewind can take them away.
import { Buffer } from "node:buffer";
import { tornFrom } from "./blocks.ts";

const MARK = "# guarded ";
const HASH = "#".charCodeAt(0);
const LONGEST_NAME = 8192;

export function guardLine(name: string): string {
  return MARK + name;
}

/** The guarded names in the whole blocks of a save. */
export function guardedIn(save: Uint8Array): string[] {
  return remarksIn(save, MARK).filter((name) => /^\S+$/.test(name));
}

/** The rest of each line that starts with `mark`, in the whole blocks of a save. */
export function remarksIn(save: Uint8Array, mark: string): string[] {
  const torn = tornFrom(save);
  const bytes = Buffer.from(save.buffer, save.byteOffset, torn < 0 ? save.length : torn);
  const remarks: string[] = [];
  // A search for one byte is many times quicker than one for a text.
  for (let at = bytes.indexOf(HASH); at >= 0; at = bytes.indexOf(HASH, at + 1)) {
    if (bytes[at - 1] !== 10 && bytes[at - 1] !== 13) continue;
    if (bytes.toString("latin1", at, at + mark.length) !== mark) continue;
    const start = at + mark.length;
    const line = bytes.subarray(start, start + LONGEST_NAME);
    const end = line.findIndex((byte) => byte === 10 || byte === 13);
    remarks.push(line.toString("utf8", 0, end < 0 ? line.length : end).trim());
  }
  return remarks;
}
