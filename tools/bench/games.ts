import { Server } from "../../lib/app/e2e/server_testing.ts";
import { BUILT_IN_WORLDS } from "../../lib/world/mod.ts";
import { buildDriver, compared, FEW, type Figures, SCRIPTS, show } from "./players.ts";
import { inFreshFolder, peakMemory, verdict } from "./support.ts";

const [SLEEPING, AWAKE] = [1000, 200];
/** As in players.c. */
const GAMES = 50;
const LONGEST_WAIT = 250;
const CLOCKWORK = BUILT_IN_WORLDS.get("clockwork") ?? "";

/** Measures a server with many games. MUG_STORIES names a folder of heavy stories to wake too. */
export async function run(): Promise<void> {
  await inFreshFolder(sleepingAndAwake);
  await inFreshFolder(spreadOut);
}

async function sleepingAndAwake(folder: string): Promise<void> {
  for (let n = 0; n < SLEEPING; n++) Deno.writeTextFileSync(`${folder}/c${n}.txt`, CLOCKWORK);
  const source = Deno.env.get("MUG_STORIES") ?? "testdata/stories";
  const stories = [...Deno.readDirSync(source)].map(({ name }) => name)
    .filter((name) => /\.z[58]$/.test(name)).sort().slice(0, 6);
  const start = performance.now();
  await using server = await Server.start(folder, ["--games", "."]);
  const [time, asleep] = [performance.now() - start, peakMemory(server.pid)];
  console.log(
    `${SLEEPING} sleeping Clockworks: ${time.toFixed(0)} ms, target 2000 ${
      verdict(time <= 2000)
    }; ` +
      `${asleep.toFixed(0)} MB, target 150 ${verdict(asleep <= 150)}`,
  );
  const bystander = await server.connect("Bystander");
  await bystander.ask("play c0");
  const watching = async (what: string, work: () => Promise<unknown>) => {
    let [longest, isDone] = [0, false];
    const [began, working] = [performance.now(), work().finally(() => isDone = true)];
    // A failure is thrown below, so that the server is stopped.
    working.catch(() => {});
    while (!isDone) {
      const asked = performance.now();
      await bystander.ask("look");
      longest = Math.max(longest, performance.now() - asked);
      await new Promise((resolve) => setTimeout(resolve, 5));
    }
    await working;
    console.log(
      `${what}: ${(performance.now() - began).toFixed(0)} ms; a bystander's longest wait ` +
        `${longest.toFixed(0)} ms, target ${LONGEST_WAIT} ${verdict(longest <= LONGEST_WAIT)}`,
    );
  };
  const enter = async (name: string, game: string) => {
    const reply = await (await server.connect(name)).ask(`play ${game}`);
    if (!reply.includes("Your name is")) throw new Error(reply);
  };
  await watching(
    `waking ${AWAKE - 1} at once`,
    () => Promise.all(Array.from({ length: AWAKE - 1 }, (_, n) => enter(`p${n}`, `c${n + 1}`))),
  );
  const awake = peakMemory(server.pid);
  console.log(`${AWAKE} awake: ${awake.toFixed(0)} MB, target 600 ${verdict(awake <= 600)}`);
  for (const [n, name] of stories.entries()) {
    Deno.copyFileSync(`${source}/${name}`, `${folder}/story${n}.z5`);
    await watching(`waking ${name}`, () => enter(`s${n}`, `story${n}`));
  }
}

/** Each player is alone in a room with a ball. */
function worldFor(players: readonly number[]): string {
  return players.map((player, n) =>
    `room Room ${n}\nitem ball\nplace item ${n} room ${n + 1}\nplace player p${player} room ${
      n + 1
    }\n`
  ).join("");
}

async function spreadOut(folder: string): Promise<void> {
  const drive = await buildDriver(folder);
  const everyone = Array.from({ length: FEW }, (_, n) => n);
  const start = (count: number) => {
    const games = `${folder}/${count}`;
    Deno.mkdirSync(games);
    for (let game = 0; game < count; game++) {
      const players = everyone.filter((n) => n % count === game);
      Deno.writeTextFileSync(`${games}/g${game}.txt`, worldFor(players));
    }
    return Server.start(folder, ["--games", games]);
  };
  await using one = await start(1);
  await using many = await start(GAMES);
  for (const work of ["look", "pick"] as const) {
    const [login, ...rest] = SCRIPTS[work];
    const runs: Figures[][] = [[], []];
    for (let round = 0; round < 4; round++) {
      for (const [index, [server, count]] of ([[one, 1], [many, GAMES]] as const).entries()) {
        const script = [login.replace("\n", count === 1 ? "\nplay g0\n" : "\nplay g%d\n"), ...rest];
        const figures = await drive(server, script, FEW, 2);
        // The first is not counted: the runtime is still compiling.
        if (round > 0) runs[index].push(figures);
        await untilEmpty(server);
      }
    }
    show(`${work}, ${FEW} in one game`, runs[0]);
    const target = work === "look" ? 0.9 : undefined;
    show(`${work}, ${FEW} in ${GAMES} games`, runs[1], compared(runs[1], runs[0], target));
  }
}

async function untilEmpty(server: Server): Promise<void> {
  const builder = await server.connect("Builder");
  while (/\d playing/.test(await builder.ask("games")));
  await builder.ask("quit");
}
