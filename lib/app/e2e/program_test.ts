// The conventions that `runProgram` gives all three programs, seen through the smallest of them.
import { assertEquals, assertMatch, assertStringIncludes } from "@std/assert";
import { VERSION } from "../../base/version.ts";
import { withFolder } from "../../die/folder_testing.ts";
import { shellWord } from "../program.ts";
import { runScript, spawnScript } from "./beetle_testing.ts";
import { inRepository } from "./program_testing.ts";

Deno.test("help and version go to stdout and need no permission", async () => {
  const version = await runScript(["--version"], { permissions: [] });
  assertEquals(version, { code: 0, stdout: `beetle ${VERSION}\n`, stderr: "" });
  const help = await runScript(["--help"], { permissions: [] });
  assertStringIncludes(help.stdout, "Usage:");
  assertEquals(await runScript(["-h"]), help);
});

Deno.test("bad usage exits 2 and bad input exits 1, each with one line", async () => {
  assertEquals(await runScript(["--two\nlines"]), {
    code: 2,
    stdout: "",
    stderr: "beetle: unknown flag --two lines (see --help)\n",
  });
  const missing = await runScript(["--replay", "absent.dice"]);
  assertEquals([missing.code, missing.stdout], [1, ""]);
  assertMatch(missing.stderr, /^beetle: cannot read absent.dice: [^\n(]+\n$/);
});

Deno.test("a closed pipe ends a program quietly", async () => {
  const child = spawnScript(["--players", "1000"]);
  await child.stdout.cancel();
  const stderr = await new Response(child.stderr).text();
  assertEquals([(await child.status).code, stderr], [0, ""]);
});

Deno.test("a missing permission prints the whole command to run", async () => {
  const { code, stderr } = await runScript(["--replay", "my game.dice"], { permissions: [] });
  assertEquals(code, 1);
  assertMatch(stderr, /^beetle: needs read access .* Run: deno run --allow-read --allow-write /);
  assertMatch(stderr, /main_beetle.ts"? --replay "my game.dice"\n$/);
});

Deno.test({
  name: "a path that Deno guards with every permission asks for every permission",
  ignore: Deno.build.os !== "linux",
  async fn() {
    const { stderr } = await runScript(["--bug", "/dev/stdin"], { stdin: "" });
    assertStringIncludes(stderr, "Run: deno run --allow-all ");
  },
});

Deno.test(
  "under a task, paths mean what they meant where they were typed",
  withFolder(async (folder) => {
    const env = { INIT_CWD: folder };
    await runScript(["--record", "a.dice"], { cwd: inRepository(""), env });
    assertEquals([...Deno.readDirSync(folder)].map((entry) => entry.name), ["a.dice"]);
    const elsewhere = await runScript(["--replay", "a.dice"], { cwd: inRepository("lib"), env });
    assertStringIncludes(
      elsewhere.stderr,
      "cannot read a.dice",
      "an inherited INIT_CWD is ignored",
    );
  }),
);

Deno.test("a word for the shell is quoted only if it must be", () => {
  assertEquals(shellWord("--allow-net=127.0.0.1,localhost"), "--allow-net=127.0.0.1,localhost");
  assertEquals(shellWord('my "$5" game'), String.raw`"my \"\$5\" game"`);
  assertEquals(shellWord(""), '""');
});
