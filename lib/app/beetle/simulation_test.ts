import { assertEquals } from "@std/assert";
import { BEETLE } from "../../beetle/built_in_bugs.ts";
import { simulate } from "../../beetle/simulation.ts";
import { estimateFrom } from "../../beetle/tally.ts";
import { runSimulation } from "./simulation.ts";

const workerModule = import.meta.resolve("../../../main_beetle.ts");
const plan = { bug: BEETLE, players: 2, games: 1_400_001, seed: 1 };

Deno.test("a seed gives the same tally on any number of threads", async () => {
  const alone = await runSimulation(plan, { workerModule, threads: 1 });
  assertEquals(alone.wins[0] + alone.wins[1], plan.games);
  assertEquals(simulate(plan), estimateFrom(alone));
  for (const threads of [2, 3]) {
    const progress: number[] = [];
    const onProgress = (done: number) => progress.push(done);
    assertEquals(await runSimulation(plan, { workerModule, threads, onProgress }), alone);
    assertEquals(progress, progress.toSorted((a, b) => a - b));
    assertEquals(progress.at(-1), 1);
  }
});
