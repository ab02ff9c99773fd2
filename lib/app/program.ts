import { causeOf, isMissingPermission, UsageError } from "../base/errors.ts";
import { VERSION } from "../base/version.ts";
import { variable } from "../server/host/environment.ts";
import { type FlagNames, Flags } from "./flags.ts";
import { note, print } from "../server/host/stdio.ts";

export interface Program extends FlagNames {
  readonly name: string;
  /** What `--help` prints. */
  readonly help: string;
  /** The `--allow-…` flags that it needs, for the command that a missing permission prints. */
  readonly permissions: readonly string[];
  /** Returns the exit code, or nothing for 0. */
  run(flags: Flags): number | void | Promise<number | void>;
}

/** Runs a program with the conventions that all share: help, version, one-line errors, exit codes. */
export async function runProgram(program: Program): Promise<never> {
  try {
    Deno.exit(await start(program) ?? 0);
  } catch (error) {
    if (error instanceof Deno.errors.BrokenPipe) Deno.exit(0);
    note(`${program.name}: ${describe(error, program)}`);
    Deno.exit(error instanceof UsageError ? 2 : 1);
  }
}

function start(program: Program): ReturnType<Program["run"]> {
  const switches = [...program.switches, "help", "h", "version"];
  const flags = new Flags(Deno.args, { values: program.values, switches });
  if (flags.has("help") || flags.has("h")) return print(`${program.help.trim()}\n`);
  if (flags.has("version")) return print(`${program.name} ${VERSION}\n`);
  returnToUsersFolder();
  // With a listener, a write past `ulimit -f` fails as on a full disk, and does not kill us.
  if (Deno.build.os !== "windows") Deno.addSignalListener("SIGXFSZ", () => {});
  return program.run(flags);
}

/** A task runs in the repository's root, but relative paths start from the user's own folder. */
function returnToUsersFolder(): void {
  const typedIn = variable("INIT_CWD");
  if (!typedIn) return;
  try {
    // npm sets INIT_CWD too, and children inherit it: trust it only in the folder of the source.
    const source = Deno.realPathSync(new URL("../..", import.meta.url));
    if (source === Deno.realPathSync(".")) Deno.chdir(typedIn);
  } catch {
    // An executable has no source folder.
  }
}

function describe(error: unknown, program: Program): string {
  if (error instanceof UsageError) return `${error.message.replace(/[\r\n]+/g, " ")} (see --help)`;
  if (isMissingPermission(error)) {
    const missing = error.message.replace(/, (?:run again|specify).*/s, "").slice(
      "Requires ".length,
    );
    if (isExecutable()) return `was built without ${missing}. Use a file in an ordinary folder.`;
    return `needs ${missing}. Run: ${fullCommand(program, missing)}`;
  }
  return error instanceof Error && error.name === "InputError" ? error.message : causeOf(error);
}

/** Whether this is a compiled program, whose user may have no Deno. */
export function isExecutable(): boolean {
  // `compile:offline` builds a bundle on a runtime that lacks `standalone`.
  return Deno.build.standalone ?? true;
}

function fullCommand(program: Program, missing: string): string {
  const host = /^net access to "(.+?)(?::\d+)?"/.exec(missing)?.[1];
  // Deno asks for every permission under /proc and /dev, and on Windows for network drives.
  const needed = missing.startsWith("all access") ? ["--allow-all"] : program.permissions;
  const permissions = needed.map((flag) =>
    host && flag.startsWith("--allow-net=") && !flag.split(/[=,]/).includes(host)
      ? `${flag},${host}`
      : flag
  );
  const script = decodeURIComponent(new URL(Deno.mainModule).pathname).replace(/^\/(?=\w:)/, "");
  return ["deno", "run", ...permissions, script, ...Deno.args].map(shellWord).join(" ");
}

/** Quotes a word, if it needs it, for a command that the user will paste. */
export function shellWord(word: string): string {
  return /^[\w@%+=:,./\\-]+$/.test(word) ? word : `"${word.replace(/["$`]/g, "\\$&")}"`;
}
