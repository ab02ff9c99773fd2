import { isTaken } from "../../lib/server/host/files.ts";
import { inFreshFolder, median, outputOf } from "./support.ts";
import { inRepository } from "../../lib/app/e2e/program_testing.ts";

const GAMES = "10000000";
const RUNS = 3;
const TARGET_RATIO = 1.5;
const EXACT_MEAN_ROUNDS = 36.874072216;
/** Five standard errors. */
const TOLERANCE = 0.015;

interface Entrant {
  readonly name: string;
  readonly command: readonly string[];
  readonly seconds: number[];
}

/** Times `beetle simulate`, start-up included, beside a plain C loop. */
export async function run(): Promise<void> {
  await inFreshFolder(async (folder) => {
    const peer = `${folder}/beetle_peer`;
    await outputOf(["gcc", "-O2", "-o", peer, inRepository("tools/bench/beetle_peer.c")]);
    const entrants = [entrant("C loop, gcc -O2", [peer, GAMES]), ...ourEntrants()];
    // Alternating spreads any other load on the machine over all of them.
    for (let run = 0; run < RUNS; run++) {
      for (const { command, seconds } of entrants) seconds.push(await secondsFor(command));
    }
    report(entrants);
  });
}

function entrant(name: string, command: readonly string[]): Entrant {
  return { name, command, seconds: [] };
}

function ourEntrants(): Entrant[] {
  const args = ["simulate", "--games", GAMES, "--seed", "1", "--json"];
  const source = [Deno.execPath(), "run", "--allow-read", inRepository("main_beetle.ts")];
  const executable = inRepository(`dist/beetle${Deno.build.os === "windows" ? ".exe" : ""}`);
  return [
    entrant("deno run main_beetle.ts", [...source, ...args]),
    ...(isTaken(executable) ? [entrant("dist/beetle", [executable, ...args])] : []),
  ];
}

/** A time counts only with a right answer. */
async function secondsFor(command: readonly string[]): Promise<number> {
  const start = performance.now();
  const output = await outputOf(command);
  const seconds = (performance.now() - start) / 1000;
  if (Math.abs(JSON.parse(output).meanRounds - EXACT_MEAN_ROUNDS) < TOLERANCE) return seconds;
  throw new Error(`${command[0]} gave a wrong answer: ${output}`);
}

function report(entrants: readonly Entrant[]): void {
  console.log(
    `beetle simulate: ${GAMES} two-player games on ${navigator.hardwareConcurrency} cores, ` +
      `median of ${RUNS} (target: ${TARGET_RATIO}x the C loop)`,
  );
  for (const entrant of entrants) {
    const seconds = median(entrant.seconds).toFixed(2).padStart(6);
    const ratio = (median(entrants[0].seconds) / median(entrant.seconds)).toFixed(1).padStart(5);
    console.log(`  ${entrant.name.padEnd(24)} ${seconds} s ${ratio}x`);
  }
}
