// `--test`: plays the tests in some files, each on a fresh game.
import { splitLines } from "../../base/decode.ts";
import { counted } from "../../base/words.ts";
import type { Game } from "../../game/game.ts";
import { NO_STORE } from "../../game/save/store.ts";
import { Keys } from "../../server/accounts/keys.ts";
import { Passwords } from "../../server/accounts/passwords.ts";
import { REAL_CLOCK } from "../../server/host/clock.ts";
import { randomBytes } from "../../server/host/environment.ts";
import { readText } from "../../server/host/files.ts";
import { note, printLines } from "../../server/host/stdio.ts";
import { Hub } from "../../server/session/hub.ts";
import { createStoryGame, looksLikeStory } from "../../story/mod.ts";
import { partsOf } from "../../server/keep.ts";
import { parseTests, type Test } from "./regtest/test_file.ts";
import { type Failure, report, runTest } from "./regtest/test_run.ts";
import { loadSource, newWorld, type Source } from "./sources.ts";

/** A test must give the same result each time, so its seed is never a fresh one. */
const USUAL_SEED = 1;

/** Returns the exit code. `seed` overrides the files' own. */
export async function runTests(
  source: Source,
  files: readonly string[],
  seed?: number,
): Promise<number> {
  // Every file is read first, so that a slip in the last is not reported after a long wait.
  const tests = files.flatMap((file) =>
    parseTests(splitLines(readText(file, "text file")), file).map((test) => ({ file, test }))
  );
  let failed = 0;
  for (const { file, test } of tests) {
    const failures = await play(gameFrom(source, seed ?? test.seed ?? USUAL_SEED), test);
    printLines([
      `${failures.length > 0 ? "FAILED" : "ok"}: ${test.name}`,
      ...report(file, failures),
    ]);
    if (failures.length > 0) failed++;
  }
  printLines([
    `${counted(tests.length, "test")}: ${tests.length - failed} passed, ${failed} failed`,
  ]);
  return failed > 0 ? 1 : 0;
}

function gameFrom(source: Source, seed: number): Game {
  const isStory = looksLikeStory(source.bytes);
  const game = isStory ? createStoryGame(source.bytes, source.name, seed) : newWorld(seed);
  if (!isStory) loadSource(game, source);
  game.start();
  return game;
}

async function play(game: Game, test: Test): Promise<Failure[]> {
  const clock = REAL_CLOCK;
  const opened = { game, keys: new Keys(), store: NO_STORE, lock: undefined };
  const hub = new Hub({
    ...await partsOf(opened, { log: note, logActivity: () => {} }),
    ...{ clock, isPublic: false, passwords: new Passwords({ clock, randomBytes }) },
  });
  const finished = hub.run();
  try {
    return await runTest(hub, test);
  } finally {
    hub.stop();
    await finished;
  }
}
