// The door of a real server, after a kill and after files are lost.
import { assert, assertEquals, assertMatch, assertNotMatch } from "@std/assert";
import { withFolder } from "../../die/folder_testing.ts";
import { Server } from "./server_testing.ts";

/** Whoever connects could be a stranger, though the server listens on this machine alone. */
const PUBLIC = ["--resume", "--web", "0", "--public-url", "https://mug.example/"];
const HOST = { env: { MUG_BUILDER_PASSWORD: "the host's" } };
const BUILDER = "Builder the host's";

const tryAs = async (server, name) => await (await server.connect()).ask(`player ${name}`);

for (const hasList of [true, false]) {
  Deno.test(
    `with only the history left${hasList ? "" : ", and no list in it"}, its builders stay shut`,
    withFolder(async (folder) => {
      {
        await using server = await Server.start(folder, ["--resume"]);
        const builder = await server.connect("Builder");
        for (const line of ["area ana for Ana", "area di for Di"]) await builder.ask(line);
        const ana = await server.connect("Ana");
        for (const line of ["visit", "item cup"]) await ana.ask(line);
        await server.connect("Bob password sesame");
        await server.connect("George");
        for (const line of ["checkpoint lesson1", "password mine"]) await builder.ask(line);
      }
      const lost = ["", ".keys", ...hasList ? [] : [".history/names.txt"]];
      for (const end of lost) Deno.removeSync(`${folder}/game.txt${end}`);
      {
        await using server = await Server.start(folder, ["--resume"]);
        for (const name of ["Builder", "George"]) await server.connect(name);
        assertEquals(/remove .*history too/.test((await server.stop()).stderr), hasList);
      }
      await using server = await Server.start(folder, PUBLIC, HOST);
      const builder = await server.connect(BUILDER);
      for (const line of ["look", "rewind lesson1"]) {
        assertNotMatch(await builder.ask(line), /Nothing was/);
        for (const name of hasList ? ["Ana", "Bob", "Di"] : ["Ana"]) {
          assertMatch(await tryAs(server, name), /locked/);
        }
      }
    }),
  );
}

Deno.test(
  "the builders in an older save that has lost its keys are shut, even once destroyed",
  withFolder(async (folder) => {
    const old = new URL("../../../testdata/saves/areas_1.txt", import.meta.url);
    Deno.copyFileSync(old, `${folder}/game.txt`);
    await using server = await Server.start(folder, PUBLIC, HOST);
    const builder = await server.connect(BUILDER);
    for (const line of ["look", "demolish ana", "destroy player Ana"]) {
      await builder.ask(line);
      assertMatch(await tryAs(server, "Ana"), /locked/);
    }
  }),
);

Deno.test("kill -9 during enrol leaves the whole class with their codes, or nobody", async () => {
  const names = Array.from({ length: 60 }, (_, at) => `Pupil${at} Smith`);
  const enrol = `enrol ${names.join(", ")}`;
  // The kill comes as soon as one of the batch's files, in the order that they are written, has it.
  for (const end of [".history/entries-1.txt", ".keys", ""]) {
    await withFolder(async (folder) => {
      const read = (end) => Deno.readTextFile(`${folder}/game.txt${end}`).catch(() => "");
      {
        await using server = await Server.start(folder, ["--resume"]);
        await (await server.connect("Builder")).send(`${enrol}\n`);
        while (!/pupil0/i.test(await read(end)));
      }
      await using server = await Server.start(folder, ["--resume"]);
      const count = async (end, form) => (await read(end)).match(form)?.length ?? 0;
      const counts = [
        await count("", /area:pupil\d+/g),
        await count(".keys", /^password pupil/gm),
        await count(".keys", /^account pupil/gm),
      ];
      assert([0, names.length].some((all) => counts.every((it) => it === all)), `${counts}`);
      const reply = await (await server.connect("Builder")).ask(enrol);
      assertMatch(reply, counts[0] === 0 ? /^Enrolled 60 .*\n player Pupil0 / : /^Nobody is new/);
    })();
  }
});
