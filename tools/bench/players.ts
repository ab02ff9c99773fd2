// Many players at once, each alone in a room with a ball: their world, their lines and the figures.
import { inRepository } from "../../lib/app/e2e/program_testing.ts";
import { Server } from "../../lib/app/e2e/server_testing.ts";
import { median, outputOf, verdict } from "./support.ts";

export const [FEW, MANY] = [200, 1000];

/** Lines, each followed by the text that ends its right answer. The first pair logs in. */
export type Script = readonly string[];

const LOGIN = ["player p%d\ndrop ball\nsay in\n", 'You say, "in"\n\n> '];
export const SCRIPTS = {
  look: [...LOGIN, "look\n", "A ball\n\nAvailable exits:\n\n> "],
  pick: [...LOGIN, "pick ball\n", "Picked  ball\n\n> ", "drop ball\n", "Dropped  ball\n\n> "],
  withRule: [...LOGIN, "pick ball\n", "ball.\n\n> ", "drop ball\n", "Boing.\n\n> "],
  talk: [...LOGIN, "say hello\n", 'You say, "hello"\n\n> '],
};
export const RULE = 'when drop it then "Boing."\n';

export interface Figures {
  readonly rate: number;
  readonly p99: number;
  readonly longest: number;
  /** The share of one core that the generator used. */
  readonly load: number;
  /** Microseconds of the server's processor time for each line, on all its threads. */
  readonly cost: number;
}

export type Drive = (
  server: { readonly pid: number; readonly port: number },
  script: Script,
  busy: number,
  seconds?: number,
  idle?: number,
) => Promise<Figures>;

/** Compiles the load generator into `folder`. */
export async function buildDriver(folder: string): Promise<Drive> {
  const program = `${folder}/players`;
  await outputOf(["gcc", "-O2", "-o", program, inRepository("tools/bench/players.c")]);
  return async ({ pid, port }, script, busy, seconds = 3, idle = 0) =>
    JSON.parse(
      await outputOf([program, ...[pid, port, seconds, busy, idle].map(String), ...script]),
    );
}

/** `extra` follows the lines that build each room. */
export function startWorld(
  parent: string,
  players: number,
  { extra = "", checkout }: { extra?: string; checkout?: string } = {},
): Promise<Server> {
  const room = (_: unknown, n: number): string =>
    `room Room ${n}\nitem ball\nplace item ${n} room ${n + 1}\n` +
    `place player p${n} room ${n + 1}\n${extra}`;
  const folder = Deno.makeTempDirSync({ dir: parent });
  Deno.writeTextFileSync(`${folder}/init.txt`, Array.from({ length: players }, room).join(""));
  return Server.start(folder, ["init.txt", "game.txt"], { checkout });
}

/** A run's players take a moment to leave, and until then the next run cannot use their names. */
export async function untilEmpty(server: Server): Promise<void> {
  const builder = await server.connect("Builder");
  while (!(await builder.ask("who")).startsWith("1 player connected"));
  await builder.ask("quit");
}

/** The runs took turns. Each is divided by its neighbour, since the machine's speed drifts. */
export function compared(
  runs: readonly Figures[],
  baseline: readonly Figures[],
  target?: number,
): string {
  const ratio = median(runs.map((run, round) => run.rate / baseline[round].rate));
  return `${ratio.toFixed(2)}x${target ? `: target ${target} ${verdict(ratio >= target)}` : ""}`;
}

export function show(name: string, runs: readonly Figures[], remark = ""): void {
  const middle = (figure: keyof Figures): number => median(runs.map((run) => run[figure]));
  console.log([
    name.padEnd(31),
    `${middle("rate").toFixed(0)}/s`.padStart(9),
    `${middle("cost").toFixed(1)} µs`.padStart(8),
    `p99 ${middle("p99").toFixed(1)} ms`.padEnd(13),
    `longest ${Math.max(...runs.map((run) => run.longest)).toFixed(0)} ms`.padEnd(15),
    `generator ${(100 * middle("load")).toFixed(0)}%`,
    remark,
  ].join("  "));
}
