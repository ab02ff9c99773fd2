import {
  assert,
  assertAlmostEquals,
  assertEquals,
  assertMatch,
  assertStringIncludes,
} from "@std/assert";
import { withFolder } from "../../die/folder_testing.ts";
import { runScript, spawnScript } from "./beetle_testing.ts";
import { inRepository } from "./program_testing.ts";

const cwd = inRepository("testdata");
const beetle = (...args: string[]) => runScript(args, { cwd });
const sample = (name: string) => Deno.readTextFileSync(`${cwd}/${name}`);
const printed = (stdout: string) => ({ code: 0, stdout, stderr: "" });
const [DICE, TEXT] = [sample("AGame.dice"), sample("AGame.txt")];

Deno.test("AGame.dice replays to AGame.txt, from a file or a pipe", async () => {
  assertEquals(await beetle("--replay", "AGame.dice"), printed(TEXT));
  assertEquals(await runScript(["--replay", "-"], { stdin: DICE }), printed(TEXT));
});

Deno.test(
  "a seeded game and its recording print the same, whoever starts",
  withFolder(async (folder) => {
    for (const [seed, first] of [["0", 1], ["1", 2]]) {
      const path = `${folder}/${seed}.dice`;
      const played = await beetle("--seed", `${seed}`, "--record", path);
      assert(played.stdout.startsWith(`Player ${first} is taking a turn!`));
      assertMatch(Deno.readTextFileSync(path), first === 1 ? /^(\d\n)+$/ : /^# first 2\n(\d\n)+$/);
      assertEquals(await beetle("--replay", path), printed(played.stdout));
    }
  }),
);

Deno.test(
  "stored recordings are still what their seeds write, and still replay",
  withFolder(async (folder) => {
    const path = `${folder}/a.dice`;
    const ant = await beetle("--seed=3", "--players=3", "--bug=beetle/ant.json", "--record", path);
    assertEquals(ant, printed(sample("beetle/ant.txt")));
    assertEquals(await beetle("--replay", "beetle/ant.dice"), ant);

    const cootie = await beetle("--seed=1", "--bug=cootie", "--record", path);
    assertEquals(cootie.stderr, `beetle: the old ${path} is kept as ${path}.1\n`);
    assertEquals(await beetle("--replay", "beetle/cootie.dice"), printed(cootie.stdout));
    assertEquals(Deno.readTextFileSync(path), sample("beetle/cootie.dice"));
    assertEquals(Deno.readTextFileSync(`${path}.1`), sample("beetle/ant.dice"));
  }),
);

Deno.test(
  "a recording is whole even if nobody reads the transcript",
  withFolder(async (folder) => {
    const child = spawnScript(["--players=50", "--record=a.dice"], { cwd: folder });
    await Promise.all([child.stdout.cancel(), child.stderr.cancel(), child.status]);
    assertMatch((await beetle("--replay", `${folder}/a.dice`)).stdout, /wins!\n$/);
  }),
);

Deno.test("--first swaps the players of a replay", async () => {
  assertMatch(
    (await beetle("--replay=AGame.dice", "--first=2")).stdout,
    /^Player 2 .*Player 1 wins!\n$/s,
  );
});

Deno.test("too many rolls earn a note, and too few or a wrong one an error", async () => {
  const replay = (stdin: string) => runScript(["--replay", "-"], { stdin });
  assertEquals(await replay(`${DICE}1 2`), {
    ...printed(TEXT),
    stderr: "beetle: stdin: the game ended with 2 unused rolls\n",
  });
  assertEquals(await replay("5 1"), {
    code: 1,
    stdout: TEXT.slice(0, TEXT.indexOf("_\n") + 2),
    stderr: "beetle: stdin: ran out of rolls after reading 2\n",
  });
  assertEquals(await replay("5 1\n7"), {
    code: 1,
    stdout: "",
    stderr: "beetle: stdin:2: a die with 6 sides cannot roll 7\n",
  });
});

Deno.test("--draw only adds pictures, and says when it has none", async () => {
  const { stdout } = await beetle("--replay=AGame.dice", "--draw");
  assertStringIncludes(stdout, "/ o o \\");
  assertEquals(stdout.replace(/^\t(?!Th|Adding).*\n/gm, ""), TEXT);
  const ant = await beetle("--replay=beetle/ant.dice", "--draw");
  assertEquals(ant.stdout, sample("beetle/ant.txt"));
  assertStringIncludes(ant.stderr, "only for the built-in bugs");
});

Deno.test("odds and simulate print tables, or JSON that agrees", async () => {
  const contest = ["--players=3", "--bug=beetle/spider.json", "--json"];
  const exact = JSON.parse((await beetle("odds", ...contest)).stdout);
  const sampled = JSON.parse(
    (await beetle("simulate", "--games=800000", "--seed=1", ...contest)).stdout,
  );
  assertEquals(Object.keys(exact), ["winChance", "meanRounds", "meanRolls"]);
  assertEquals([sampled.games, sampled.seed, sampled.winChance.length], [800000, 1, 3]);
  assertAlmostEquals(sampled.meanRounds, exact.meanRounds, 4 * sampled.standardError.meanRounds);
  assertMatch(
    (await beetle("odds")).stdout,
    /0\.5113950535\n.*36\.8740722160\n.*44\.2528375068\n.*###/s,
  );
  assertMatch((await beetle("simulate", "--games=10")).stdout, /Standard error.*###/s);
});

Deno.test("a wrong command line says what would be right", async () => {
  const mistakes = [
    ["simulate", 2, "simulate needs --games N"],
    ["simulate --games 0", 2, "--games takes a whole number from 1"],
    ["simulat", 2, "did you mean simulate?"],
    ["AGame.dice", 2, "did you mean --replay AGame.dice?"],
    ["odds cootie", 2, 'unexpected "cootie" after odds'],
    ["odds --seed 1", 2, "--seed does not go with odds"],
    ["odds --players 10001", 2, "from 1 up to 10000"],
    ["--json", 2, "--json goes with odds or simulate"],
    ["--first 2", 2, "--first goes with --replay"],
    ["--replay AGame.dice --seed 1", 2, "--seed does not go with --replay"],
    ["--replay AGame.dice --first 3", 2, "the game has 2 players"],
    ["--bug cootei", 1, "did you mean cootie?"],
  ] as const;
  for (const [line, code, message] of mistakes) {
    const run = await beetle(...line.split(" "));
    assertEquals([run.code, run.stdout], [code, ""], line);
    assertStringIncludes(run.stderr, message);
  }
});

Deno.test(
  "diff-agame is silent for equal files and shows what differs in others",
  withFolder(async (folder) => {
    const diffAgame = (...args: string[]) =>
      runScript(args, { script: "tools/diff_agame.ts", cwd: folder });
    const against = (text: string) => {
      Deno.writeTextFileSync(`${folder}/theirs.txt`, text);
      return diffAgame(`${cwd}/AGame.dice`, "theirs.txt");
    };
    assertEquals(await diffAgame(), printed(""));
    assertEquals(await against(TEXT.replace("bug.", "BuG.")), {
      ...printed("20c20\n< \tThis is not a finished bug.\n---\n> \tThis is not a finished BuG.\n"),
      code: 1,
    });
    const windows = await against(TEXT.replaceAll("\n", "\r\n"));
    assertEquals(windows.code, 1);
    assertStringIncludes(windows.stderr, "differs only in encoding or line ends");
    assertEquals((await diffAgame("theirs.txt")).code, 2);
  }),
);
