import { UsageError } from "../../base/errors.ts";
import { exactOdds } from "../../beetle/odds.ts";
import { estimateJson, estimateReport, oddsJson, oddsReport } from "../../beetle/report.ts";
import { estimateFrom } from "../../beetle/tally.ts";
import { freshSeed } from "../../die/random.ts";
import type { Flags } from "../flags.ts";
import { runSimulation } from "./simulation.ts";
import { ProgressLine } from "./simulation_progress.ts";
import { printError, printLines } from "../../server/host/stdio.ts";
import { chosenContest } from "./flags.ts";

export function odds(flags: Flags): void {
  const contest = chosenContest(flags);
  const odds = exactOdds(contest);
  printLines(flags.has("json") ? [oddsJson(odds)] : oddsReport(contest, odds));
}

export async function simulate(flags: Flags, workerModule: string): Promise<void> {
  const games = flags.integer("games", 1);
  if (games === undefined) throw new UsageError("simulate needs --games N");
  const seed = flags.integer("seed") ?? freshSeed();
  const plan = { ...chosenContest(flags), games, seed };
  const progress = Deno.stderr.isTerminal() ? new ProgressLine(printError) : undefined;
  const onProgress = (done: number) => progress?.update(done);
  const tally = await runSimulation(plan, { workerModule, onProgress })
    .finally(() => progress?.erase());
  const estimate = estimateFrom(tally);
  printLines(flags.has("json") ? [estimateJson(plan, estimate)] : estimateReport(plan, estimate));
}
