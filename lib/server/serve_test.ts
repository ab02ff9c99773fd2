import { assertEquals, assertMatch, assertRejects } from "@std/assert";
import { existsSync } from "@std/fs/exists";
import { Line } from "../app/e2e/server_testing.ts";
import { gameFrom } from "../world/game_testing.ts";
import { loadWorld } from "../world/mod.ts";
import { withFolder } from "../die/folder_testing.ts";
import { createStoryGame } from "../story/mod.ts";
import { loadText, serve } from "./mod.ts";

const QUIETLY = { port: 0, log() {} };
const LEAK_CHECKS = { sanitizeOps: true, sanitizeResources: true };

/** Types some lines and then `quit`, and gives all that came back. */
async function play(port: number, ...lines: string[]) {
  const line = new Line(await Deno.connect({ hostname: "127.0.0.1", port }));
  await line.send([...lines, "quit\n"].join("\n"));
  return await line.rest().finally(() => line.close());
}

Deno.test(
  "a stopped server has told its players, and holds nothing open",
  LEAK_CHECKS,
  async () => {
    const server = await serve(gameFrom(["item lamp"]), { ...QUIETLY, webPort: 0 });
    const connect = (port = 0) => Deno.connect({ hostname: "127.0.0.1", port });
    const [ann, idle] = [
      new Line(await connect(server.port)),
      new Line(await connect(server.webPort)),
    ];
    await ann.reply();
    assertMatch(await ann.ask("player Ann"), /lamp/);
    assertMatch(await (await fetch(`http://127.0.0.1:${server.webPort}/`)).text(), /<title>/);
    await server.stop();
    await server.stop();
    assertMatch(await ann.rest(), /The server is stopping/);
    assertEquals(await idle.rest(), "");
    for (const line of [ann, idle]) line.close();
    await assertRejects(() => connect(server.port), Deno.errors.ConnectionRefused);
  },
);

Deno.test(
  "a game loaded from its save carries on, with its passwords",
  LEAK_CHECKS,
  withFolder(async (folder) => {
    const options = { ...QUIETLY, save: `${folder}/game.txt` };
    const first = await serve(gameFrom(["item lamp"]), options);
    await play(first.port, "player Ann", "pick lamp", "password sesame");
    await assertRejects(() => serve(gameFrom([]), options), Error, "in use by another");
    await first.stop();
    await using second = await serve(
      gameFrom(Deno.readTextFileSync(options.save).split("\n")),
      options,
    );
    assertMatch(
      await play(second.port, "player Ann", "player Ann sesame", "drop lamp"),
      /has a password.*Dropped/s,
    );
  }),
);

Deno.test("a port in use is refused, and the others are let go", LEAK_CHECKS, async () => {
  await using first = await serve(gameFrom([]), QUIETLY);
  const options = { ...QUIETLY, webPort: first.port };
  await assertRejects(() => serve(gameFrom([]), options), Error, "already in use");
});

Deno.test("with a public URL, Builder needs a password on the plain port too", async () => {
  const options = { ...QUIETLY, webPort: 0, publicUrl: "https://mug.example" };
  await using server = await serve(gameFrom([]), options);
  assertMatch(
    await play(server.port, "player Builder", `player Builder ${server.generatedPassword}`),
    /has a password.*Your name is/s,
  );
  for (const publicUrl of ["mug.example", "mug.example:8080", "ftp://mug.example", ""]) {
    await assertRejects(() => serve(gameFrom([]), { ...options, publicUrl }), Error, "public URL");
  }
});

Deno.test(
  "a save is backed up only if the game leaves out something that it holds",
  withFolder(async (folder) => {
    const save = `${folder}/game.txt`;
    const isBackedUp = async (text, number, line) => {
      await using server = await serve(loadWorld(text), { ...QUIETLY, save });
      await play(server.port, "player Ann", line);
      return existsSync(`${save}.${number}`);
    };
    const saved = () => Deno.readTextFileSync(save);
    assertEquals(await isBackedUp("item lamp", 1, "pick lamp"), false);
    const older = saved();
    assertEquals(await isBackedUp(older, 1, "drop lamp"), false);
    assertEquals(await isBackedUp(older, 1, "drop lamp"), true);
    Deno.writeTextFileSync(save, "# My own note\n", { append: true });
    assertEquals(await isBackedUp(saved(), 2, "pick lamp"), true);
  }),
);

Deno.test(
  "a story carries on from its save",
  withFolder(async (folder) => {
    const options = { ...QUIETLY, save: `${folder}/game.txt` };
    const bytes = Deno.readFileSync("testdata/stories/lighthouse.z5");
    const [first, second] = [1, 2].map((seed) => createStoryGame(bytes, "lighthouse.z5", seed));
    const before = await serve(first, options);
    await play(before.port, "player Ann", "east");
    await before.stop();
    loadText(second, Deno.readTextFileSync(options.save));
    await using after = await serve(second, options);
    assertMatch(await play(after.port, "player Ann"), /Shingle Beach/);
    assertEquals(existsSync(`${options.save}.1`), false);
  }),
);
