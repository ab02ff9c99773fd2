import { type Line, Server } from "../../lib/app/e2e/server_testing.ts";
import { corridor } from "./loading.ts";
import { inFreshFolder, peakMemory, verdict } from "./support.ts";

const [ROOMS, BUILDERS, PLAYERS] = [100_000, 30, 200];
/** How many milliseconds each client waits between a reply and its next line. */
const PAUSE = 100;
const BUILDING = ["item vase", "describe it 1 A vase", "room Cellar", "scene here Dusty."];

/** What Builder types, and what the reply must hold. */
const ORDERS = [
  ["checkpoint lesson", "Made the checkpoint"],
  ["rewind lesson area1", "Rewound the area"],
  ["rewind lesson", "Rewound the game"],
  ["history area2", " in area2: "],
];

function sleep(milliseconds: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}

function range(count: number): number[] {
  return [...Array(count).keys()];
}

/** Clients who type again and again, and the waits that they have had. */
class Crowd {
  waits: number[] = [];
  #isOver = false;
  readonly #loops: Promise<void>[] = [];

  add(client: Line, lines: readonly string[], isRight: (reply: string) => boolean): void {
    this.#loops.push((async () => {
      await sleep(this.#loops.length % PAUSE);
      for (let count = 0; !this.#isOver; count++) {
        const asked = performance.now();
        const reply = await client.ask(lines[count % lines.length]);
        this.waits.push(performance.now() - asked);
        if (!isRight(reply)) throw new Error(`"${lines[count % lines.length]}" gave: ${reply}`);
        await sleep(PAUSE);
      }
    })());
  }

  async stop(): Promise<void> {
    this.#isOver = true;
    await Promise.all(this.#loops);
  }
}

/** How long a class waits while Builder makes a checkpoint of a large world, and rewinds it. */
export function run(): Promise<void> {
  return inFreshFolder(async (folder) => {
    const areas = range(BUILDERS).map((n) => `area area${n} for Maker${n}\n`);
    const places = range(PLAYERS).map((n) => `place player Walker${n} room ${10 + 100 * n}\n`);
    Deno.writeTextFileSync(`${folder}/init.txt`, [corridor(ROOMS), ...areas, ...places].join(""));
    await using server = await Server.start(folder);
    const crowd = new Crowd();
    for (const n of range(BUILDERS)) {
      const maker = await server.connect(`Maker${n}`);
      await maker.ask("visit");
      crowd.add(maker, BUILDING, (reply) => !/only|can't/i.test(reply));
    }
    for (const n of range(PLAYERS)) {
      const walker = await server.connect(`Walker${n}`);
      crowd.add(walker, ["north", "south"], (reply) => reply.includes("Room number"));
    }
    const builder = await server.connect("Builder");
    const measure = async (title: string, work: () => Promise<unknown>): Promise<void> => {
      crowd.waits = [];
      const began = performance.now();
      await work();
      const seconds = (performance.now() - began) / 1000;
      // Those who were held up are answered just after Builder is.
      await sleep(5 * PAUSE);
      const longest = Math.max(...crowd.waits);
      console.log(
        `${title}: ${seconds.toFixed(1)} s, ${crowd.waits.length} lines, longest wait ` +
          `${longest.toFixed(0)} ms: target 250 ${verdict(longest < 250)}`,
      );
    };
    await sleep(1000);
    await measure("nothing", () => sleep(8000));
    for (const [line, expected] of ORDERS) {
      await measure(line, async () => {
        const reply = await builder.ask(line);
        if (!reply.includes(expected)) throw new Error(`"${line}" gave: ${reply}`);
      });
    }
    await crowd.stop();
    console.log(`peak memory ${peakMemory(server.pid).toFixed(0)} MB`);
  });
}
