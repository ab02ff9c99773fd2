import { causeOf } from "../../lib/base/errors.ts";
import { isTaken, readBytes } from "../../lib/server/host/files.ts";

export interface Result {
  readonly isMet: boolean;
  readonly found: string;
}

/** Runs one check and prints its line. Whatever it throws, a missing file included, fails it. */
export function check(name: string, run: () => Result): boolean {
  try {
    const { isMet, found } = run();
    console.log(`${isMet ? "ok  " : "FAIL"} ${name}: ${found}`);
    return isMet;
  } catch (error) {
    console.log(`FAIL ${name}: ${causeOf(error)}`);
    return false;
  }
}

/** A public file, which is not in the repository. */
export function publicFile(folder: string, name: string): Uint8Array {
  const path = `${folder}/${name}`;
  if (!isTaken(path)) {
    throw new Error(`${path} is missing (docs/internals/development.md says where it is from)`);
  }
  return readBytes(path);
}

/** The commands of a walkthrough, which has one a line. */
export function walkthrough(folder: string, name: string): string[] {
  return new TextDecoder().decode(publicFile(folder, name)).trim().split(/\r?\n/);
}
