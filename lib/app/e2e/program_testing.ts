// Runs this repository's programs in child processes, for end-to-end tests and benchmarks.
import { fileURLToPath } from "node:url";

export interface Ran {
  readonly code: number;
  readonly stdout: string;
  readonly stderr: string;
}

export const ALL_PIPED = { stdin: "piped", stdout: "piped", stderr: "piped" } as const;

export function inRepository(path: string): string {
  return fileURLToPath(new URL(`../../../${path}`, import.meta.url));
}

/** The arguments to Deno that start a script of this repository from any folder. */
export function argsToRun(script: string, denoFlags: readonly string[]): string[] {
  return [
    "run",
    "--no-prompt",
    `--config=${inRepository("deno.json")}`,
    ...denoFlags,
    inRepository(script),
  ];
}

/** Waits for a program to end. */
export async function outcomeOf(child: Deno.ChildProcess): Promise<Ran> {
  const { code, stdout, stderr } = await child.output();
  const decoder = new TextDecoder();
  return { code, stdout: decoder.decode(stdout), stderr: decoder.decode(stderr) };
}
