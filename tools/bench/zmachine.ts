// `mugServer --solo` beside dfrotz, both fed the same commands through a pipe.
import { walkSync } from "@std/fs/walk";
import { SERVER_ARGS } from "../../lib/app/e2e/server_testing.ts";
import { walkthrough } from "../stories/check.ts";

const DFROTZ = ["dfrotz", "/usr/games/dfrotz"];
const RUNS = 5;
/** Each program has its own luck, which evens out over this many half walkthroughs. */
const ZORK_GAMES = 50;
const BRONZE_LAP = ["look", "north", "inventory", "examine me", "south", "wait"];
/** A short game is mostly warm-up: the machine compiles hot code, and V8 then optimises it. */
const BRONZE_LAPS = [8, 50];

/** Seconds that a program takes over some input, or nothing if it is not installed. */
async function secondsFor(
  [program, ...args]: string[],
  input: string,
): Promise<number | undefined> {
  const options = { args, stdin: "piped", stdout: "null", stderr: "null" } as const;
  const began = performance.now();
  try {
    const child = new Deno.Command(program, options).spawn();
    await new Blob([input]).stream().pipeTo(child.stdin);
    const { code } = await child.status;
    if (code > 1) throw new Error(`${program} exited with ${code}`);
  } catch (error) {
    if (error instanceof Deno.errors.NotFound) return undefined;
    throw error;
  }
  return (performance.now() - began) / 1000;
}

async function compare(name: string, path: string, lines: string[], dfrotz: string): Promise<void> {
  const programs = [
    [Deno.execPath(), ...SERVER_ARGS, "--solo", path, "--seed", "1"],
    [dfrotz, "-m", "-q", "-s", "1", path],
  ];
  const best = programs.map(() => ({ start: Infinity, whole: Infinity }));
  for (let run = 0; run < RUNS; run++) {
    for (const [index, program] of programs.entries()) {
      const times = best[index];
      times.start = Math.min(times.start, await secondsFor(program, "") ?? NaN);
      times.whole = Math.min(
        times.whole,
        await secondsFor(program, `${lines.join("\n")}\n`) ?? NaN,
      );
    }
  }
  const [ours, theirs] = best.map(({ start, whole }) => 1000 * (whole - start) / lines.length);
  printRow(
    name,
    `${lines.length}`,
    (1000 * best[0].start).toFixed(0),
    (1000 * best[1].start).toFixed(0),
    ours.toFixed(3),
    theirs.toFixed(3),
    (theirs / ours).toFixed(2),
  );
}

function printRow(name: string, ...cells: string[]): void {
  console.log(name.padEnd(20) + cells.map((cell) => cell.padStart(13)).join(""));
}

export async function run(): Promise<void> {
  const folder = Deno.env.get("MUG_STORIES");
  if (!folder) return console.log("Not measured: set MUG_STORIES to the folder of public stories.");
  let dfrotz: string | undefined;
  for (const program of DFROTZ) if (await secondsFor([program, "-v"], "")) dfrotz = program;
  if (!dfrotz) return console.log("Not measured: dfrotz is not installed.");

  const paths = [...walkSync(folder, { includeDirs: false })];
  const zorkGame = [...walkthrough(folder, "zork1.walk").slice(0, 200), "restart", "y"];
  const workloads = [
    ["zork1.z3", Array(ZORK_GAMES).fill(zorkGame).flat()],
    ...BRONZE_LAPS.map((laps) =>
      ["Bronze.zblorb", ["yes", ...Array(laps).fill(BRONZE_LAP).flat()]] as const
    ),
  ] as const;
  printRow("story", "commands", "start ms", "dfrotz", "ms a command", "dfrotz", "our speed");
  for (const [name, lines] of workloads) {
    const path = paths.find((entry) => entry.name === name)?.path;
    if (path) await compare(name, path, [...lines], dfrotz);
    else console.log(`${name} is missing.`);
  }
}
