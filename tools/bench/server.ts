import { Server } from "../../lib/app/e2e/server_testing.ts";
import { inFreshFolder, median, outputOf, peakMemory, verdict } from "./support.ts";
import { inRepository } from "../../lib/app/e2e/program_testing.ts";
import { startTinyMux } from "./tinymux.ts";

/** Many short rounds, because the speed of a shared machine drifts from one second to the next. */
const ROUNDS = 25;
const [SHORT, LONG] = [0.5, 3];
const [FEW, MANY, CROWD] = [200, 1000, 10_000];
const LONGEST_WAIT = 250;

/** Lines, each followed by the text that ends its right answer. */
type Script = readonly string[];
type Work = "look" | "pick and drop";

const OURS = {
  login: ["player p%d\ndrop ball\nsay in\n", 'You say, "in"\n\n> '],
  look: ["look\n", "A ball\n\nAvailable exits:\n\n> "],
  "pick and drop": ["pick ball\n", "Picked  ball\n\n> ", "drop ball\n", "Dropped  ball\n\n> "],
  "with a rule": ["pick ball\n", "You take the ball.\n\n> ", "drop ball\n", "Boing.\n\n> "],
  talk: ["say hello\n", 'You say, "hello"\n\n> '],
};
const THEIRS = {
  login: ["connect p%d secret\r\ndrop ball\r\nthink READY\r\n", "READY\r\n"],
  look: ["look\r\n", "ball"],
  "pick and drop": ["get ball\r\n", "Taken.", "drop ball\r\n", "Dropped."],
};

interface Figures {
  readonly rate: number;
  readonly p99: number;
  readonly longest: number;
  /** The share of one core that the generator used. */
  readonly load: number;
}

type Drive = (
  port: number,
  script: Script,
  busy: number,
  seconds?: number,
  idle?: number,
) => Promise<Figures>;

/** Races mugServer, syncing every change, against TinyMUX, which saves nothing. */
export async function run(): Promise<void> {
  await inFreshFolder(async (folder) => {
    await outputOf([
      "gcc",
      "-O2",
      "-o",
      `${folder}/players`,
      inRepository("tools/bench/players.c"),
    ]);
    const drive: Drive = async (port, script, busy, seconds = LONG, idle = 0) =>
      JSON.parse(
        await outputOf([
          `${folder}/players`,
          `${port}`,
          `${seconds}`,
          `${busy}`,
          `${idle}`,
          ...script,
        ]),
      );
    await race(folder, drive);
    await withRule(folder, drive);
    await withCrowd(folder, drive);
    await using server = await Server.start(folder, ["--world", "empty"]);
    show(`${MANY} talking in one room`, [
      await drive(server.port, [...OURS.login, ...OURS.talk], MANY),
    ]);
  });
}

function startOurs(folder: string, players: number, extra = ""): Promise<Server> {
  const lines = Array.from(
    { length: players },
    (_, n) =>
      `room Room ${n}\nitem ball\nplace item ${n} room ${n + 1}\nplace player p${n} room ${
        n + 1
      }\n${extra}`,
  );
  const name = `${players}-${extra.length}.txt`;
  Deno.writeTextFileSync(`${folder}/init-${name}`, lines.join(""));
  return Server.start(folder, [`init-${name}`, `game-${name}`]);
}

async function race(folder: string, drive: Drive): Promise<void> {
  await using peer = await startTinyMux(folder, FEW);
  await using server = await startOurs(folder, MANY);
  const targets: [Work, number][] = [["look", 1], ["pick and drop", 0.8]];
  for (const [work, target] of targets) {
    const script = [...OURS.login, ...OURS[work]];
    const [theirs, ours]: Figures[][] = [[], []];
    // Not counted: the runtime is still compiling.
    await drive(server.port, script, FEW);
    for (let round = 0; round < ROUNDS; round++) {
      theirs.push(await drive(peer.port, [...THEIRS.login, ...THEIRS[work]], FEW, SHORT));
      ours.push(await drive(server.port, script, FEW, SHORT));
    }
    show(`${work}, ${FEW}: TinyMUX`, theirs);
    show(`${work}, ${FEW}: mugServer`, ours, compared(ours, theirs, target));
    await untilEmpty(server);
    const many = await drive(server.port, script, MANY);
    await untilEmpty(server);
    show(
      `${work}, ${MANY}: mugServer`,
      [many],
      `wait target ${verdict(many.longest <= LONGEST_WAIT)}`,
    );
  }
}

async function withRule(folder: string, drive: Drive): Promise<void> {
  await using plain = await startOurs(folder, FEW);
  await using ruled = await startOurs(folder, FEW, 'when drop it then "Boing."\n');
  const [without, withOne]: Figures[][] = [[], []];
  for (let round = 0; round < ROUNDS; round++) {
    without.push(await drive(plain.port, [...OURS.login, ...OURS["pick and drop"]], FEW, SHORT));
    withOne.push(await drive(ruled.port, [...OURS.login, ...OURS["with a rule"]], FEW, SHORT));
  }
  show("pick and drop, no rule", without);
  show("the same, a rule on each drop", withOne, compared(withOne, without, 0.75));
}

async function withCrowd(folder: string, drive: Drive): Promise<void> {
  await using small = await startOurs(folder, FEW);
  await using server = await startOurs(folder, CROWD);
  const script = [...OURS.login, ...OURS["pick and drop"]];
  const [inSmall, alone, crowded]: Figures[][] = [[], [], []];
  const peaks: number[] = [];
  for (let round = 0; round < 5; round++) {
    inSmall.push(await drive(small.port, script, FEW));
    await untilEmpty(small);
    alone.push(await drive(server.port, script, FEW));
    await untilEmpty(server);
    crowded.push(await drive(server.port, script, FEW, LONG, CROWD - FEW));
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

/** A run's players take a moment to leave, and until then the next run cannot use their names. */
async function untilEmpty(server: Server): Promise<void> {
  const builder = await server.connect("Builder");
  while (!(await builder.ask("who")).startsWith("1 player connected"));
  await builder.ask("quit");
}

function compared(runs: readonly Figures[], baseline: readonly Figures[], target: number): string {
  const ratio = median(runs.map((run) => run.rate)) / median(baseline.map((run) => run.rate));
  return `${ratio.toFixed(2)}x: target ${target} ${verdict(ratio >= target)}`;
}

function show(name: string, runs: readonly Figures[], remark = ""): void {
  const middle = (figure: keyof Figures): number => median(runs.map((run) => run[figure]));
  console.log([
    name.padEnd(31),
    `${middle("rate").toFixed(0)}/s`.padStart(9),
    `p99 ${middle("p99").toFixed(1)} ms`.padEnd(13),
    `longest ${Math.max(...runs.map((run) => run.longest)).toFixed(0)} ms`.padEnd(15),
    `generator ${(100 * middle("load")).toFixed(0)}%`,
    remark,
  ].join("  "));
}
