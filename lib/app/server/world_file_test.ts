import { assertEquals, assertStringIncludes } from "@std/assert";
import { withFolder } from "../../die/folder_testing.ts";
import { Server } from "../e2e/server_testing.ts";

Deno.test(
  "a resumed game names an edited include, until a reload has read it",
  withFolder(async (folder) => {
    const write = (name, text) => Deno.writeTextFileSync(`${folder}/${name}`, text);
    /** Starts the server, has Builder type some lines, and gives the replies and the notices. */
    async function session(...lines) {
      await using server = await Server.start(folder, ["w.txt", "w.save", "--resume"]);
      const [builder, replies] = [await server.connect("Builder"), []];
      for (const line of lines) replies.push(await builder.ask(line));
      return { replies, notices: (await server.stop()).stderr.match(/\S+(?= has been edited)/g) };
    }
    write("w.txt", "include den.txt as den");
    write("den.txt", "item cup");
    assertEquals((await session()).notices, null);

    write("den.txt", "item cup\nitem jug");
    const edited = await session("reload", "den");
    assertEquals(edited.notices, ["den.txt"]);
    assertStringIncludes(edited.replies[1], "A jug");

    write("w.txt", "# Only a comment is new.\ninclude den.txt as den");
    assertEquals((await session("reload")).notices, ["w.txt"]);
    assertEquals((await session()).notices, null);
  }),
);

Deno.test(
  "a reload knows what the file has lost since this game began, from its first checkpoint alone",
  withFolder(async (folder) => {
    const write = (text) => Deno.writeTextFileSync(`${folder}/w.txt`, text);
    const start = (...flags) => Server.start(folder, ["w.txt", "w.save", ...flags]);
    for (const text of ["item jug", "item cup\nitem pot"]) {
      write(text);
      await (await start()).stop();
    }
    const saves = [...Deno.readDirSync(`${folder}/w.save.history`)]
      .flatMap(({ name }) => /^checkpoint-.*\.(\w+)\.txt$|^world-\d/.exec(name)?.slice(1) ?? []);
    assertEquals(saves.sort(), ["new", "start"]);
    write("item cup");
    await using server = await start("--resume");
    assertStringIncludes(await (await server.connect("Builder")).ask("reload"), ": 1 removed.");
  }),
);
