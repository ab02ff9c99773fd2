import { resolve } from "node:path";

const rival = Deno.env.get("MUG_RIVAL");
/** Another checkout of this project, which `race` and `loading` measure in the same run. */
export const RIVAL = rival ? resolve(Deno.env.get("INIT_CWD") ?? "", rival) : undefined;

/** Runs a program to its end. A failure is an error that carries its stderr. */
export async function outputOf(
  [program, ...args]: readonly string[],
  cwd?: string,
): Promise<string> {
  const { success, stdout, stderr } = await new Deno.Command(program, { args, cwd }).output();
  const decoder = new TextDecoder();
  if (!success) throw new Error(`${program} failed: ${decoder.decode(stderr)}`);
  return decoder.decode(stdout);
}

export function median(values: readonly number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1];
}

export async function inFreshFolder<T>(work: (folder: string) => Promise<T>): Promise<T> {
  const folder = await Deno.makeTempDir();
  try {
    return await work(folder);
  } finally {
    await Deno.remove(folder, { recursive: true });
  }
}

/** The most memory that a process has held, in MB. Linux only, like the peers. */
export function peakMemory(pid: number): number {
  return Number(/VmHWM:\s+(\d+)/.exec(Deno.readTextFileSync(`/proc/${pid}/status`))?.[1]) / 1024;
}

export function verdict(isMet: boolean): string {
  return isMet ? "met" : "MISSED";
}
