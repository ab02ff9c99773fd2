import { assertEquals, assertStringIncludes } from "@std/assert";
import { inRepository } from "./program_testing.ts";
import { runServer, Server } from "./server_testing.ts";

const WORLD =
  'dig north south Garden\nitem key\nset exit north here key 0\nwhen say hi in here then "Echo."\n';

async function inFolder(files, work) {
  const folder = Deno.makeTempDirSync();
  try {
    for (const [name, text] of Object.entries(files)) {
      Deno.writeTextFileSync(`${folder}/${name}`, text);
    }
    await work(folder);
  } finally {
    Deno.removeSync(folder, { recursive: true });
  }
}

Deno.test("--test plays several players, and shows the line and the reply of a failure", () =>
  inFolder({
    "w.txt": WORLD,
    "good.test":
      "* friends\n> player Bob\n> player Ann\n> take key\n> say hi\nEcho.\n> player Bob\n" +
      "Ann picks up the key.\n> north\nlocked\n{status} reception\n",
    "bad.test": "* opening\nA key\n* wrong\n> north\nGarden\n",
  }, async (folder) => {
    const good = await runServer(folder, ["--test", "w.txt", "good.test"]);
    assertEquals([good.code, good.stdout], [0, "ok: friends\n1 test: 1 passed, 0 failed\n"]);
    const bad = await runServer(folder, ["--test", "w.txt", "good.test", "bad.test"]);
    assertEquals(bad.code, 1);
    assertStringIncludes(
      bad.stdout,
      'ok: opening\nFAILED: wrong\nbad.test:5: after "> north", this check failed: Garden\n' +
        "    The way north is locked.\n3 tests: 2 passed, 1 failed",
    );
  }));

Deno.test("--test takes a story", () =>
  inFolder(
    { "s.test": "* carrying\n> inventory\n/(?i)carrying|empty\n!zork\n" },
    async (folder) => {
      const story = inRepository("testdata/stories/lighthouse.z5");
      const { code, stdout } = await runServer(folder, ["--test", story, "s.test"]);
      assertEquals(code, 0, stdout);
    },
  ));

Deno.test("a resumed game names reload when its file is newer, and reloads over restarts", () =>
  inFolder({ "init.txt": WORLD }, async (folder) => {
    async function session(text, ...lines) {
      if (text) Deno.writeTextFileSync(`${folder}/init.txt`, text);
      await using server = await Server.start(folder, ["--resume"]);
      const builder = await server.connect("Builder");
      let replies = "";
      for (const line of lines) replies += await builder.ask(line);
      builder.close();
      return { replies, log: (await server.stop()).stderr };
    }
    await session(undefined, "take key", "north");
    const edited = `item cup\n${WORLD.replace("key 0", "key 1").replace("Garden", "Yard")}`;
    const second = await session(edited, "reload", "look", "i");
    assertStringIncludes(second.log, "type as Builder: reload");
    for (const text of ["Reloaded init.txt", "rewind before", "Yard", "A key"]) {
      assertStringIncludes(second.replies, text);
    }
    assertEquals((await session(undefined)).log.includes("reload"), false);
    const third = await session(WORLD, "reload", "items");
    assertStringIncludes(third.replies, "1 item:");
    assertStringIncludes(
      (await session("conect", "reload")).replies,
      "Nothing was changed.\ninit.txt:1:",
    );
  }));
