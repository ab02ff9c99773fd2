import { type Line, Server } from "../../lib/app/e2e/server_testing.ts";
import { inFreshFolder, verdict } from "./support.ts";

const BUILDERS = 30;
/** Each makes one record. The view follows `item`, so a room gets few things. */
const BUILDING = ["room Cellar", "item vase", "set it price 3", "when use it then win"];

/** What Builder types in the built world, and what the reply must hold. */
const ORDERS = [
  ["reload", "1 added"],
  ["checkpoint built", "Made the checkpoint"],
  ["rewind empty", "Rewound the game"],
  ["rewind built", "Rewound the game"],
];

async function ask(client: Line, line: string, expected: RegExp | string): Promise<void> {
  const reply = await client.ask(line);
  if (!reply.match(expected)) throw new Error(`"${line}" gave: ${reply}`);
}

async function build(maker: Line, records: number): Promise<void> {
  for (let count = 0; count < records; count++) {
    const line = BUILDING[count % BUILDING.length];
    await ask(maker, line, /Created|Set/);
    if (line === BUILDING[0]) await ask(maker, "goto it", "Cellar");
  }
}

/** The longest that a player waits for a `look` during some work, in milliseconds. */
async function longestWait(player: Line, work: Promise<void>): Promise<number> {
  let [longest, isOver] = [0, false];
  const done = work.finally(() => isOver = true);
  const looking = (async () => {
    while (!isOver) {
      const asked = performance.now();
      await player.ask("look");
      longest = Math.max(longest, performance.now() - asked);
      await new Promise((resolve) => setTimeout(resolve, 2));
    }
  })();
  await Promise.all([done, looking]);
  return longest;
}

/** Gives the seconds that the building took. */
async function measure(folder: string, records: number): Promise<number> {
  const names = Array.from({ length: BUILDERS }, (_, n) => `Maker${n}`);
  const world = [...names.map((name) => `area ${name} for ${name}`), "quota all 100000", ""];
  Deno.writeTextFileSync(`${folder}/init.txt`, world.join("\n"));
  await using server = await Server.start(folder);
  const [builder, player] = [await server.connect("Builder"), await server.connect("Ann")];
  await ask(builder, "checkpoint empty", "Made the checkpoint");
  const makers: Line[] = [];
  for (const name of names) makers.push(await server.connect(name));
  for (const maker of makers) await maker.ask("visit");
  const began = performance.now();
  await Promise.all(makers.map((maker) => build(maker, records / BUILDERS)));
  const seconds = (performance.now() - began) / 1000;
  console.log(`${records} records: built in ${seconds.toFixed(1)} s`);
  Deno.writeTextFileSync(`${folder}/init.txt`, "item cup\n", { append: true });
  for (const [line, expected] of ORDERS) {
    const wait = await longestWait(player, ask(builder, line, expected));
    console.log(`  ${line}: longest wait ${wait.toFixed(0)} ms: target 250 ${verdict(wait < 250)}`);
  }
  return seconds;
}

/** How a class's building grows, and how long players wait while all of it is reloaded or rewound. */
export async function run(): Promise<void> {
  const seconds: number[] = [];
  for (const records of [20_000, 200_000]) {
    await inFreshFolder(async (folder) => void seconds.push(await measure(folder, records)));
  }
  console.log(`ten times the building took ${(seconds[1] / seconds[0]).toFixed(1)} times as long`);
}
