import { assertEquals, assertMatch, assertStringIncludes } from "@std/assert";
import { withFolder } from "../../die/folder_testing.ts";
import { feed } from "./client_testing.ts";
import { runServer } from "./server_testing.ts";

const STORIES = `${import.meta.dirname}/../../../testdata/stories`;
const DFROTZ = ["/usr/games/dfrotz", "/usr/bin/dfrotz", "/opt/homebrew/bin/dfrotz"].find(exists);

function exists(path) {
  try {
    return Deno.statSync(path).isFile;
  } catch {
    return false;
  }
}

const solo = (folder, story, input) => runServer(folder, ["--solo", `${STORIES}/${story}`], input);

Deno.test(
  "--solo plays a walkthrough from a pipe, and ends with the input",
  withFolder(async (folder) => {
    const walk = Deno.readTextFileSync(`${STORIES}/lighthouse.walk`).trim().replaceAll(
      "\n",
      "\r\n",
    );
    const { code, stdout, stderr } = await solo(folder, "lighthouse.z5", walk);
    assertEquals([code, stderr], [0, ""]);
    assertMatch(stdout, />east\n Shingle Beach +Score: 0 +Moves: 1\n/);
    assertStringIncludes(stdout, "*** You have won ***");
  }),
);

Deno.test(
  "--solo ends with one line if the story breaks, and survives a save that cannot be written",
  withFolder(async (folder) => {
    const { code, stdout, stderr } = await solo(folder, "workbench.z5", "save\nno/such\ndivide\n");
    assertMatch(stdout, /\[cannot write no\/such: .*\]\nNot saved\./);
    assertEquals(code, 1);
    assertMatch(stderr, /^mugServer: .*workbench\.z5 cannot go on: a division by zero.*\n$/);
  }),
);

Deno.test(
  "a save goes through a link, and never replaces what is not a plain file",
  { ignore: Deno.build.os === "windows" },
  withFolder(async (folder) => {
    Deno.writeTextFileSync(`${folder}/real`, "");
    Deno.symlinkSync("real", `${folder}/link`);
    Deno.mkdirSync(`${folder}/inner`);
    const { stdout } = await solo(folder, "workbench.z5", "save\nlink\nsave\ninner\n");
    assertMatch(stdout, /Done[^]*inner is not a plain file/);
    assertMatch(Deno.readTextFileSync(`${folder}/real`), /^FORM/);
  }),
);

for (const story of ["workbench.z3", "workbench.z4", "workbench.z8"]) {
  Deno.test(
    `saves of ${story} pass to dfrotz and back`,
    { ignore: !DFROTZ },
    withFolder(async (folder) => {
      await solo(folder, story, "count\nsave\n\n");
      const pipes = { stdin: "piped", stdout: "piped", stderr: "piped" };
      const options = { args: ["-m", `${STORIES}/${story}`], cwd: folder, ...pipes };
      const dfrotz = new Deno.Command(DFROTZ, options).spawn();
      const theirs = await feed(dfrotz, "restore\nworkbench.qzl\ncount\nsave\nback.qzl\nquit\n");
      assertMatch(theirs.stdout, /Done, with 11 and 22[^]*Count 2/);
      const ours = await solo(folder, story, "restore\nback.qzl\ncount\n");
      assertMatch(ours.stdout, /Done, with 11 and 22[^]*Count 3/);
    }),
  );
}
