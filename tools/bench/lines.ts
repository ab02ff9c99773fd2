// No line is slow: each verb's worst lines in a large world, and commands among ten times the things.
import { cpuUsage } from "node:process";
import { loadWorld, type WorldGame } from "../../lib/world/mod.ts";
import { warningsFor } from "../../lib/world/authoring/warnings.ts";
import { TestServer } from "../../lib/server/session/hub_testing.ts";
import { SESSION_VERBS } from "../../lib/server/session/verbs/mod.ts";
import { LINE_LIMIT } from "../../lib/server/telnet/line_reader.ts";
import { BUILT_IN_WORLDS } from "../../lib/world/samples/mod.ts";
import { verdict } from "./support.ts";

const LONGEST_MS = 20;
const GREATEST_GROWTH = 15;
const [FEW, MANY] = [300, 3000];
/** A timing is the best of this many, so that a collection or a compilation does not count. */
const TRIES = 3;

/** What a parser might choke on when it is repeated to fill a line. */
const FILLERS = [
  ...[
    " ",
    "a",
    "1",
    "1 ",
    "a ",
    ",",
    " , ",
    ". ",
    '"',
    "\\",
    "{",
    "{a} ",
    "#1 ",
    "é’",
    "ﷺ",
    "\u0301",
  ],
  ..."in to with for about and or from on up the all it then page cosy".split(" ").map((w) =>
    `${w} `
  ),
  "cosy,",
];

export async function run(): Promise<void> {
  await worstLines();
  for (const [name, prepare] of Object.entries(CROWDS)) {
    const [few, many] = [FEW, MANY].map((count) => bestOf(prepare(count)));
    // A time too short to measure cannot show growth.
    const growth = many / Math.max(few, 0.2);
    console.log(
      `${name}: ${few.toFixed(1)} to ${many.toFixed(1)} ms, ${growth.toFixed(1)}x: ` +
        `target ${GREATEST_GROWTH} ${verdict(growth <= GREATEST_GROWTH)}`,
    );
  }
}

function processorMs(): number {
  const { user, system } = cpuUsage();
  return (user + system) / 1000;
}

function bestOf(work: () => unknown): number {
  return Math.min(...Array.from({ length: 5 * TRIES }, () => {
    const start = performance.now();
    work();
    return performance.now() - start;
  }));
}

/** Clockwork and nine copies of it. Labels stay with the first, whose rules the copies repeat. */
function tenClockworks(): WorldGame {
  const game = loadWorld(BUILT_IN_WORLDS.get("clockwork") ?? "");
  const { world } = game;
  const [lines, next] = [[...game.snapshot()], { ...world.next }];
  const copies = Array.from({ length: 9 }, (_, index) => {
    const [rooms, items] = [(index + 1) * next.room, (index + 1) * next.item];
    const shift = (line: string): string =>
      line.replace(
        /\b(room|item) (\d+)/g,
        (_, kind, id) => `${kind} ${+id + (kind === "room" ? rooms : items)}`,
      )
        .replace(
          /^(connect \S+) (\d+) (\d+)/,
          (_, start, a, b) => `${start} ${+a + rooms} ${+b + rooms}`,
        )
        .replace(/^(\S+ exit \S+|scene) (\d+)/, (_, start, id) => `${start} ${+id + rooms}`)
        .replace(/^describe (\d+)/, (_, id) => `describe ${+id + items}`);
    const kept = lines.filter((line) => !/^(?:#|next |set \S+ \S+ label )/.test(line));
    return [`next room ${rooms}`, "room Copy", `next item ${items}`, ...kept.map(shift)];
  });
  return loadWorld([...lines, ...copies.flat()].join("\n"));
}

/** Sends each line through the whole server but its sockets, as a player and as Builder. */
async function worstLines(): Promise<void> {
  const game = tenClockworks();
  const server = new TestServer({ game });
  await server.connect("Bob");
  const verbs = [...game.verbs, ...SESSION_VERBS].filter(({ name }) => name !== "quit");
  // A verb alone may be asked to read the whole world, as `check` is, so those are kept apart.
  const worst = { filled: { ms: 0, line: "" }, bare: { ms: 0, line: "" } };
  let count = 0;
  for (const name of ["Ann", "Builder"]) {
    const client = await server.connect(name);
    const own = verbs.filter(({ builderOnly }) => !!builderOnly === (name === "Builder"));
    for (const word of [...own.map((verb) => verb.name), "pull", "xyzzy"]) {
      for (const line of ["", ...FILLERS].map((filler) => filled(word, filler))) {
        const kind = line === word ? "bare" : "filled";
        let ms = Infinity;
        for (let tries = 0; tries < TRIES && ms > worst[kind].ms; tries++) {
          const start = processorMs();
          await client.ask(line);
          ms = Math.min(ms, processorMs() - start);
        }
        if (ms > worst[kind].ms) worst[kind] = { ms, line };
        count++;
      }
    }
  }
  server.hub.stop();
  console.log(
    `${count} lines in ${game.world.counts().rooms} rooms. The slowest, ${
      worst.filled.ms.toFixed(1)
    } ms, ` +
      `starts ${JSON.stringify(worst.filled.line.slice(0, 24))}: ` +
      `target ${LONGEST_MS} ${verdict(worst.filled.ms <= LONGEST_MS)}`,
  );
  console.log(`The slowest verb alone: ${worst.bare.line}, ${worst.bare.ms.toFixed(1)} ms`);
}

function filled(word: string, filler: string): string {
  if (filler === "") return word;
  return `${word} ${filler.repeat((LINE_LIMIT - word.length - 2) / filler.length)}x`;
}

function times(count: number, lines: (index: number) => string): string {
  return Array.from({ length: count }, (_, index) => lines(index)).join("\n");
}

/** Gives work that plays `lines` as Ann, beside Bob, once she has typed `first`. */
function playing(world: string, first: string, ...lines: string[]): () => void {
  const game = loadWorld(world);
  for (const name of ["Ann", "Bob"]) game.join(name);
  game.run("ann", first);
  return () => {
    for (const line of lines) game.run("ann", line);
    game.view("ann", true);
    game.status("ann", true);
  };
}

function checking(world: string): () => void {
  return () => warningsFor(loadWorld(world).world);
}

/** Each makes a piece of work among so many things. */
const CROWDS: Record<string, (count: number) => () => void> = {
  "trade, by one name": (count) =>
    playing(
      `${times(count, () => "item tea cosy")}\nset it light`,
      "pick all",
      `trade ${"cosy,".repeat(count / 10)}nothing for nothing with Bob`,
    ),
  "trade, by many names": (count) =>
    playing(
      `${times(count, (n) => `item cosy ${n}`)}\nset it light`,
      "pick all",
      `trade ${times(count / 10, (n) => `${n},`).replaceAll("\n", "")}nothing for nothing with Bob`,
    ),
  "look and use, carrying personal items": (count) =>
    playing(times(count, (n) => `item cog ${n}\nset it personal`), "pick all", "look", "use cog 1"),
  "pick all and drop all": (count) =>
    playing(
      times(count, (n) => `item cog ${n}\nwhen drop it then add my n 1`),
      "",
      "pick all",
      "drop all",
    ),
  "rounds with wandering monsters": (count) =>
    playing(
      `dig north south Hall\n${
        times(count, (n) => `item rat ${n}\nset it health 1\nset it wander 100`)
      }`,
      "wait",
      ...Array(6).fill("wait"),
    ),
  "--check, of rules that name unknown values": (count) =>
    checking(times(count, (n) => `when join if my value${n} then set my valeu${n}`)),
  "--check, of one rule's and lines": (count) =>
    checking(`when join then stop\n${times(count, (n) => `and set my value${n}`)}`),
  "--check, of nested containers": (count) =>
    checking(
      `${times(count, () => "item box\nset it container")}
       ${times(count / 2, (n) => `place item ${2 * n + 1} item ${2 * n}`)}
       ${times(count / 2 - 1, (n) => `place item ${2 * n + 2} item ${2 * n + 1}`)}`,
    ),
};
