import { argsToRun, outcomeOf, type Ran } from "./program_testing.ts";

export interface RunOptions {
  /** By default `main_beetle.ts`. */
  readonly script?: string;
  readonly permissions?: readonly string[];
  readonly cwd?: string;
  readonly env?: Record<string, string>;
  readonly stdin?: string;
}

/** Starts a script of this repository, by default with the permissions that beetle ships with. */
export function spawnScript(args: readonly string[], options: RunOptions = {}): Deno.ChildProcess {
  const { script = "main_beetle.ts", cwd, env } = options;
  const { permissions = ["--allow-read", "--allow-write", "--allow-env=INIT_CWD"] } = options;
  return new Deno.Command(Deno.execPath(), {
    args: [...argsToRun(script, ["--quiet", ...permissions]), ...args],
    cwd,
    env: { INIT_CWD: "", ...env },
    stdin: options.stdin === undefined ? "null" : "piped",
    stdout: "piped",
    stderr: "piped",
  }).spawn();
}

export async function runScript(args: readonly string[], options: RunOptions = {}): Promise<Ran> {
  const child = spawnScript(args, options);
  if (options.stdin !== undefined) await new Blob([options.stdin]).stream().pipeTo(child.stdin);
  return await outcomeOf(child);
}
