import { Server } from "../../lib/app/e2e/server_testing.ts";
import { inFreshFolder, median, peakMemory, RIVAL, verdict } from "./support.ts";

const [SMALL, LARGE] = [100_000, 1_000_000];

/** Times start-up, the fresh snapshot included, for a corridor of rooms with an exit each way. */
export async function run(): Promise<void> {
  const [small, large, rivals]: Start[][] = [[], [], []];
  for (let round = 0; round < 3; round++) {
    small.push(await start(SMALL));
    large.push(await start(LARGE));
    if (RIVAL) rivals.push(await start(LARGE, RIVAL));
  }
  const seconds = (starts: Start[]): number => median(starts.map((one) => one.seconds));
  const ratio = seconds(large) / seconds(small);
  const memory = Math.max(...large.map((one) => one.memory));
  console.log(`${SMALL} rooms: ${seconds(small).toFixed(2)} s`);
  console.log(
    `${LARGE} rooms: ${seconds(large).toFixed(2)} s, ${ratio.toFixed(1)}x: target 13 ${
      verdict(ratio <= 13)
    }`,
  );
  console.log(`  peak memory ${memory.toFixed(0)} MB: target 1200 ${verdict(memory <= 1200)}`);
  if (!RIVAL) return;
  const share = seconds(large) / seconds(rivals);
  console.log(`${RIVAL}: ${seconds(rivals).toFixed(2)} s, and ours is ${share.toFixed(2)}x that`);
}

interface Start {
  readonly seconds: number;
  readonly memory: number;
}

export function corridor(rooms: number): string {
  const room = (_: unknown, n: number): string =>
    `room Room number ${n + 1}\nconnect north ${n} ${n + 1}\nconnect south ${n + 1} ${n}\n`;
  return Array.from({ length: rooms }, room).join("");
}

function start(rooms: number, checkout?: string): Promise<Start> {
  return inFreshFolder(async (folder) => {
    Deno.writeTextFileSync(`${folder}/init.txt`, corridor(rooms));
    const began = performance.now();
    await using server = await Server.start(folder, [], { checkout });
    return { seconds: (performance.now() - began) / 1000, memory: peakMemory(server.pid) };
  });
}
