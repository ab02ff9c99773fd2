import { assert, assertEquals, assertMatch, assertStringIncludes } from "@std/assert";
import { withFolder } from "../../die/folder_testing.ts";
import { runServer, Server } from "./server_testing.ts";

function namesIn(folder) {
  return [...Deno.readDirSync(folder)].map(({ name }) => name).sort();
}

Deno.test(
  "history, checkpoints and notes outlast kill -9, in one folder beside the save",
  withFolder(async (folder) => {
    {
      await using server = await Server.start(folder, ["--world", "empty"]);
      const [builder, ann] = [await server.connect("Builder"), await server.connect("Ann")];
      await ann.ask("quit");
      for (const line of ["room Cellar", "checkpoint a/b", "destroy room 1", "note Ann sorry"]) {
        await builder.ask(line);
      }
    }
    await using server = await Server.start(folder, ["--resume"]);
    const builder = await server.connect("Builder");
    assertMatch(await builder.ask("history"), /^#1 .* room Cellar\n#2 .* destroy room 1$/);
    assertMatch(await builder.ask("rewind a/b"), /rewind before 3$/);
    assertStringIncludes(await builder.ask("rooms"), "Cellar");
    assertMatch(await (await server.connect()).ask("player Ann"), /Builder left you a note.*sorry/);
    assertEquals(namesIn(folder), [
      "game.txt",
      "game.txt.history",
      "game.txt.keys",
      "game.txt.lock",
    ]);
  }),
);

Deno.test(
  "kill -9 amid checkpoints and rewinds leaves every answered room within reach",
  withFolder(async (folder) => {
    const answered = [];
    for (const delay of [60, 95, 130]) {
      await using server = await Server.start(folder, ["--world", "empty", "--resume"]);
      const builder = await server.connect("Builder");
      const ask = async (line) => {
        await builder.send(`${line}\n`).catch(() => {});
        return await builder.upTo("\n> ");
      };
      const killed = new Promise((resolve) => setTimeout(resolve, delay))
        .then(() => server.stop("SIGKILL"));
      for (let count = 0; count < 15; count++) {
        const name = `R${delay}x${count}`;
        if (await ask(`room ${name}`) === undefined) break;
        answered.push(name);
        if (await ask(`checkpoint ${name}`) === undefined) break;
        if (await ask("rewind auto-1") === undefined) break;
      }
      await killed;
    }
    await using server = await Server.start(folder, ["--resume"]);
    const builder = await server.connect("Builder");
    let history = "";
    for (let ask = "history"; ask; ask = /^For earlier ones: (.*)/.exec(history)?.[1]) {
      history = `${await builder.ask(ask)}\n${history}`;
    }
    for (const name of answered) {
      await builder.ask(`rewind ${new RegExp(`^(#\\d+) .*room ${name}$`, "m").exec(history)[1]}`);
      assertStringIncludes(await builder.ask("rooms"), name);
    }
  }),
);

Deno.test(
  "a game that replaces another is marked in the history, and can be rewound to it",
  withFolder(async (folder) => {
    {
      await using server = await Server.start(folder, ["--world", "empty"]);
      await (await server.connect("Builder")).ask("room Cellar");
    }
    await using server = await Server.start(folder, ["--world", "hall"]);
    const builder = await server.connect("Builder");
    assertMatch(await builder.ask("history"), /\n#2 .* \[Server\]: started a new game from /);
    await builder.ask("rewind 1");
    assertStringIncludes(await builder.ask("rooms"), "Cellar");
  }),
);

Deno.test(
  "with no save, or no room for the folder, the history is kept in memory",
  withFolder(async (folder) => {
    Deno.writeTextFileSync(`${folder}/blocked.txt.history`, "mine");
    for (const save of ["NUL", "blocked.txt"]) {
      await using server = await Server.start(folder, ["--world", "empty", "--save", save]);
      const builder = await server.connect("Builder");
      await builder.ask("room Cellar");
      assertStringIncludes(await builder.ask("rewind before 1"), "Rewound the game");
      const { stderr } = await server.stop();
      assertEquals(stderr.includes("History will last only until"), save !== "NUL");
    }
    assertEquals(namesIn(folder), ["blocked.txt", "blocked.txt.history", "blocked.txt.lock"]);
  }),
);

Deno.test(
  "--transcripts keeps a private file for each player, whatever their name",
  withFolder(async (folder) => {
    await using server = await Server.start(folder, ["--transcripts", "logs/today"]);
    for (const name of ["Con", "a..b", "é".repeat(300), `${"é".repeat(300)}x`]) {
      const player = await server.connect(name);
      for (const line of ["pasword hunter2", "say hello", "quit"]) await player.ask(line);
    }
    await server.stop();
    const names = namesIn(`${folder}/logs/today`);
    assertEquals(names.slice(0, 2), ["transcript-a%2e%2eb.txt", "transcript-con.txt"]);
    assertEquals(names.length, 4);
    for (const path of names.map((name) => `${folder}/logs/today/${name}`)) {
      const text = Deno.readTextFileSync(path);
      assert(text.includes('> say hello\nYou say, "hello"') && !text.includes("hunter2"), text);
      if (Deno.build.os !== "windows") assertEquals(Deno.statSync(path).mode & 0o077, 0);
    }
    const { code, stderr } = await runServer(folder, ["--port", "0", "--transcripts", "game.txt"]);
    assertEquals(code, 1);
    assertStringIncludes(stderr, "cannot keep transcripts in game.txt");
  }),
);

Deno.test(
  "if the folder is removed while the server runs, the history starts again",
  { ignore: Deno.build.os === "windows" },
  withFolder(async (folder) => {
    await using server = await Server.start(folder, ["--world", "empty"]);
    const builder = await server.connect("Builder");
    await builder.ask("room Cellar");
    Deno.removeSync(`${folder}/game.txt.history`, { recursive: true });
    assertMatch(await builder.ask("rewind auto-1"), /is missing/);
    assertMatch(await builder.ask("checkpoint again"), /^Made/);
    await builder.ask("room Shed");
    assertMatch(await builder.ask("history"), /^#2 .*room Shed$/);
    assertStringIncludes(await builder.ask("rewind again"), "Rewound the game");
  }),
);
