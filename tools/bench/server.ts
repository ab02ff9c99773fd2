import { Server } from "../../lib/app/e2e/server_testing.ts";
import {
  buildDriver,
  compared,
  type Drive,
  FEW,
  type Figures,
  MANY,
  SCRIPTS,
  show,
  startWorld,
  untilEmpty,
} from "./players.ts";
import { inFreshFolder, peakMemory, verdict } from "./support.ts";

const CROWD = 10_000;
const LONGEST_WAIT = 250;

/** Measures fairness among many busy players, and speed and memory among many idle ones. */
export function run(): Promise<void> {
  return inFreshFolder(async (folder) => {
    const drive = await buildDriver(folder);
    await allBusy(folder, drive);
    await withCrowd(folder, drive);
    await using server = await Server.start(folder, ["--world", "empty"]);
    show(`${MANY} talking in one room`, [await drive(server, SCRIPTS.talk, MANY)]);
  });
}

async function allBusy(folder: string, drive: Drive): Promise<void> {
  await using server = await startWorld(folder, MANY);
  for (const work of ["look", "pick"] as const) {
    // Not counted: the runtime is still compiling.
    await drive(server, SCRIPTS[work], FEW);
    await untilEmpty(server);
    const many = await drive(server, SCRIPTS[work], MANY);
    await untilEmpty(server);
    show(`${work}, ${MANY} busy`, [many], `wait target ${verdict(many.longest <= LONGEST_WAIT)}`);
  }
}

async function withCrowd(folder: string, drive: Drive): Promise<void> {
  await using small = await startWorld(folder, FEW);
  await using server = await startWorld(folder, CROWD);
  const script = SCRIPTS.pick;
  const [inSmall, alone, crowded]: Figures[][] = [[], [], []];
  const peaks: number[] = [];
  for (let round = 0; round < 5; round++) {
    inSmall.push(await drive(small, script, FEW));
    await untilEmpty(small);
    alone.push(await drive(server, script, FEW));
    await untilEmpty(server);
    crowded.push(await drive(server, script, FEW, undefined, CROWD - FEW));
    peaks.push(peakMemory(server.pid));
    await untilEmpty(server);
  }
  const [memory, afterAll] = [peaks[0], Math.max(...peaks)];
  show(`pick and drop, world of ${FEW}`, inSmall);
  show(`the same, world of ${CROWD}`, alone);
  show(`the same among ${CROWD}`, crowded, compared(crowded, alone, 0.7));
  console.log(`  beside the world of ${FEW}: ${compared(crowded, inSmall, 0.7)}`);
  console.log(`  peak memory ${memory.toFixed(0)} MB: target 400 ${verdict(memory <= 400)}`);
  console.log(
    `  ${afterAll.toFixed(0)} MB once all have left and joined again ${peaks.length - 1} times`,
  );
}
