// `--upgrade`, `--encoding` and `--output`.
import { assert, assertEquals, assertMatch, assertStringIncludes } from "@std/assert";
import { utf16, utf8 } from "../../base/decode_testing.ts";
import { withFolder } from "../../die/folder_testing.ts";
import { inRepository } from "./program_testing.ts";
import { runServer } from "./server_testing.ts";
import { copyFolder, filesIn, replay, SAVES } from "./upgrade_testing.ts";

const OLD = "# Mine\r\nitem box\r\n  label or\r\nset or open\r\nmake or open\r\n";
const NEW =
  "# mug world 2\r\n# Mine\r\nitem box\r\n  label own_or\r\nset own_or own_open\r\nmake own_or open\r\n";
/** "Зал" in Windows-1251. */
const HALL = [0xc7, 0xe0, 0xeb];

function withFiles(files, test) {
  return withFolder(async (folder) => {
    for (const [name, data] of Object.entries(files)) {
      Deno.writeFileSync(`${folder}/${name}`, typeof data === "string" ? utf8(data) : data);
    }
    await test((...args) => runServer(folder, args), () => filesIn(folder), folder);
  });
}

const MAIN = "include a.txt as a\ninclude b.txt as b\n";

Deno.test(
  "an old world file is refused, and --upgrade rewrites it and what it includes, once",
  withFiles({ "w.txt": MAIN, "a.txt": OLD, "b.txt": "room B\n" }, async (run, files) => {
    const refused = await run("--check", "w.txt");
    assertMatch(
      refused.stderr,
      /^a.txt:3: "or" is now.*mugServer --upgrade a.txt.*# mug world 2\n/,
    );
    assertMatch((await run("--upgrade", "w.txt")).stdout, /a.txt.1\n.*"open" is now "own_open"/);
    const upgraded = { "w.txt": MAIN, "a.txt": NEW, "a.txt.1": OLD, "b.txt": "room B\n" };
    assertEquals(files(), upgraded);
    assertEquals((await run("--check", "w.txt")).code, 0);
    assertEquals((await run("--upgrade", "w.txt")).stdout, "w.txt needs no upgrade.\n");
    assertEquals(files(), upgraded);
  }),
);

Deno.test(
  "a fault in an included file leaves every file as it was",
  withFiles({ "w.txt": OLD + MAIN, "a.txt": OLD }, async (run, files) => {
    const { code, stderr } = await run("--upgrade", "w.txt");
    assertEquals([code, files()], [1, { "w.txt": OLD + MAIN, "a.txt": OLD }]);
    assertStringIncludes(stderr, "cannot read b.txt");
  }),
);

Deno.test(
  "--encoding converts a file once, and leaves today's language alone",
  withFiles(
    { "w.txt": Uint8Array.of(...utf8("item box\nset it closable\nroom "), ...HALL) },
    async (run, files, folder) => {
      for (const flag of ["--check", "--upgrade"]) {
        assertMatch((await run(flag, "w.txt")).stderr, /w.txt:3: this is not UTF-8.*--encoding/);
      }
      assertEquals((await run("--upgrade", "w.txt", "--encoding", "martian")).code, 2);
      assertMatch((await run("--upgrade", "w.txt", "--encoding", "utf-8")).stderr, /is not utf-8/);
      for (const _ of [1, 2]) await run("--upgrade", "w.txt", "--encoding", "windows-1251");
      assertEquals(Object.keys(files()).sort(), ["w.txt", "w.txt.1"]);
      assertEquals(files()["w.txt"], "item box\nset it closable\nroom Зал");
      assertEquals([...Deno.readFileSync(`${folder}/w.txt.1`).slice(-3)], HALL);
    },
  ),
);

Deno.test(
  "--encoding also serves an old world, a dice file and a line added to a save",
  withFiles({
    "w.txt": utf16(OLD, "be"),
    "a.dice": utf16("# é\n1 2\n", "le"),
    "s.txt": Uint8Array.of(...utf8("# mug save 2\n# begin\nroom Café\n# end\nroom "), ...HALL),
  }, async (run, files) => {
    assertMatch((await run("--upgrade", "w.txt", "--encoding", "koi8-r")).stderr, /utf-16be/);
    await run("--upgrade", "w.txt", "--encoding", "utf-16");
    await run("--upgrade", "a.dice", "--encoding", "utf-16le");
    await run("--upgrade", "s.txt", "--encoding", "windows-1251");
    assertEquals([files()["w.txt"], files()["a.dice"]], [NEW, "# é\n1 2\n"]);
    assertMatch(files()["s.txt"], /^# mug save 2\n.*Café.*Зал$/s);
  }),
);

Deno.test(
  "--upgrade gives a file its lines in place of U+2028",
  withFiles({ "w.txt": "room A\u2028room B\u2028" }, async (run, files) => {
    await run("--upgrade", "w.txt");
    assertEquals(files()["w.txt"], "room A\nroom B\n");
  }),
);

Deno.test(
  "--upgrade of a save takes its history along, and of its world file keeps reload in step",
  withFiles({}, async (run, files, folder) => {
    copyFolder(`${SAVES}/release_2`, folder);
    const old = files();
    for (const name of ["game.txt", "init.txt"]) {
      assertEquals((await run("--upgrade", name)).code, 0);
    }
    assertEquals((await run("--upgrade", "game.txt")).stdout, "game.txt needs no upgrade.\n");
    assertEquals(files()["game.txt.1"], old["game.txt"]);
    const script = `${old["afterwards.txt"]}Builder> reload`;
    const [before, after] = (await replay(folder, ["--resume"], script)).text.split(
      "\nBuilder> reload",
    );
    assertEquals(before, old["afterwards.txt"]);
    assertMatch(after, /Reloaded init.txt: nothing/);
  }),
);

Deno.test(
  "--output writes what would be printed, and what is printed loads again",
  withFiles(
    { "w.txt": "room Зал\nconnect in 0 1\nwhen enter 1 then win\n", "old": "mine" },
    async (run, files) => {
      const story = inRepository("testdata/stories/lighthouse.z5");
      const modes = {
        old: ["--export", "commands", "w.txt"],
        played: ["--export", "commands", `${SAVES}/areas_1.txt`],
        story: ["--import", story],
        svg: ["--export", "svg", "--world", "hall"],
        walk: ["--solve", "w.txt"],
      };
      await Promise.all(
        Object.entries(modes).map(async ([name, args]) => {
          const [printed, written] = await Promise.all([
            run(...args),
            run(...args, "--output", name),
          ]);
          assertEquals([written.code, written.stdout], [0, ""]);
          assertEquals(files()[name], printed.stdout);
        }),
      );
      assertEquals(files()["old.1"], "mine");
      for (const name of ["old", "played", "story"]) {
        assert(files()[name].startsWith("# mug world 2\n"));
        assertEquals((await run("--check", name)).code, 0);
      }
    },
  ),
);

Deno.test(
  "--output never replaces an input or a save, and a failure leaves no file",
  withFiles({
    "w.txt": "include a.txt as a\n",
    "a.txt": "room A\n",
    "bad.txt": "rom\n",
    "game.txt": "# mug save 2\n# begin\n# end\n",
  }, async (run, files) => {
    const before = files();
    const runs = await Promise.all([
      ...["./w.txt", "a.txt", "game.txt", "no/such"].map((it) =>
        run("--export", "json", "w.txt", "--output", it)
      ),
      run("--export", "json", "bad.txt", "--output", "out"),
      run("--solve", "a.txt", "--output", "out"),
      run("--check", "w.txt", "--output", "out"),
    ]);
    assertEquals([runs.map(({ code }) => code), files()], [[1, 1, 1, 1, 1, 1, 2], before]);
  }),
);

Deno.test(
  "--encoding refuses UTF-16 in the other byte order, although it has no mark",
  withFiles({ "w.txt": utf16("room Hall\n", "be").subarray(2) }, async (run, files) => {
    assertMatch((await run("--upgrade", "w.txt", "--encoding", "utf-16")).stderr, /utf-16be/);
    await run("--upgrade", "w.txt", "--encoding", "utf-16be");
    assertEquals(files()["w.txt"], "room Hall\n");
  }),
);
