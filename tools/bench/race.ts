import {
  buildDriver,
  compared,
  type Drive,
  FEW,
  type Figures,
  RULE,
  type Script,
  SCRIPTS,
  show,
  startWorld,
} from "./players.ts";
import { inFreshFolder, RIVAL } from "./support.ts";
import { startTinyMux, TINYMUX_SCRIPTS } from "./tinymux.ts";

/** Many short rounds, because the speed of a shared machine drifts from one second to the next. */
const [ROUNDS, SECONDS] = [25, 0.5];

interface Runner {
  readonly name: string;
  readonly server: Parameters<Drive>[0];
  readonly script: Script;
  /** The least share of the first runner's rate that will do. */
  readonly target?: number;
}

/** Races mugServer, syncing every change, against TinyMUX, which saves nothing. */
export function run(): Promise<void> {
  return inFreshFolder(async (folder) => {
    const drive = await buildDriver(folder);
    await using peer = await startTinyMux(folder, FEW);
    await using ours = await startWorld(folder, FEW);
    await using ruled = await startWorld(folder, FEW, { extra: RULE });
    await using rival = RIVAL ? await startWorld(folder, FEW, { checkout: RIVAL }) : undefined;
    for (const [work, target] of [["look", 1.1], ["pick", 0.9]] as const) {
      const script = SCRIPTS[work];
      await race(drive, [
        { name: `${work}: TinyMUX`, server: peer, script: TINYMUX_SCRIPTS[work] },
        { name: `${work}: mugServer`, server: ours, script, target },
        ...rival ? [{ name: `${work}: ${RIVAL}`, server: rival, script }] : [],
      ]);
    }
    await race(drive, [
      { name: "pick, no rule", server: ours, script: SCRIPTS.pick },
      { name: "pick, a rule on each drop", server: ruled, script: SCRIPTS.withRule, target: 0.8 },
    ]);
  });
}

async function race(drive: Drive, runners: readonly Runner[]): Promise<void> {
  const runs = runners.map((): Figures[] => []);
  // Not counted: the runtime is still compiling.
  for (const { server, script } of runners) await drive(server, script, FEW);
  for (let round = 0; round < ROUNDS; round++) {
    for (const [at, { server, script }] of runners.entries()) {
      runs[at].push(await drive(server, script, FEW, SECONDS));
    }
  }
  for (const [at, { name, target }] of runners.entries()) {
    show(name, runs[at], at === 0 ? "" : compared(runs[at], runs[0], target));
  }
}
