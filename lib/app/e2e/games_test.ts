import { assertEquals, assertMatch, assertRejects, assertStringIncludes } from "@std/assert";
import { withFolder } from "../../die/folder_testing.ts";
import { serve } from "../../server/mod.ts";
import { loadWorld } from "../../world/mod.ts";
import { ATTIC, invitationIn } from "../server/games_testing.ts";
import { inRepository } from "./program_testing.ts";
import { Line, runServer, Server } from "./server_testing.ts";

Deno.test(
  "no answered move is lost to kill -9, in any game",
  withFolder(async (folder) => {
    Deno.writeTextFileSync(`${folder}/attic.txt`, ATTIC);
    Deno.copyFileSync(inRepository("testdata/stories/lighthouse.z5"), `${folder}/tale.z5`);
    let invitation;
    {
      await using server = await Server.start(folder, ["--games", "."]);
      const [ann, bob] = [await server.connect("Ann"), await server.connect("Bob")];
      for (const line of ["play tale", "east", "play attic", "up"]) await ann.ask(line);
      invitation = invitationIn(await bob.ask("party attic"));
      for (const line of ["pick lamp", "create den", "item vase"]) await bob.ask(line);
      assertStringIncludes(
        (await runServer(folder, ["--games", ".", "--port", "0"])).stderr,
        "in use",
      );
    }
    await using server = await Server.start(folder, ["--games", "."]);
    const [ann, bob] = [await server.connect("Ann"), await server.connect("Bob")];
    assertStringIncludes(await ann.ask("play tale"), "Shingle Beach");
    assertStringIncludes(await ann.ask("play attic"), "Loft");
    assertStringIncludes(await bob.ask("play den"), "vase");
    await bob.ask(invitation);
    assertStringIncludes(await bob.ask("inventory"), "lamp");
    assertEquals((await server.stop()).code, 0);
  }),
);

Deno.test(
  "serve hosts several games, and carries on from their folder",
  withFolder(async (folder) => {
    const games = new Map([
      ["attic", (save) => loadWorld(save ?? ATTIC)],
      ["cellar", (save) => loadWorld(save ?? "item barrel")],
    ]);
    const visit = async (...lines) => {
      await using server = await serve(games, { port: 0, save: `${folder}/state`, log() {} });
      const line = new Line(await Deno.connect({ hostname: "127.0.0.1", port: server.port }));
      await line.send(["player Ann", ...lines, "quit", ""].join("\n"));
      return await line.rest().finally(() => line.close());
    };
    assertMatch(
      await visit("play cellar", "pick barrel", "party attic", "pick lamp", "create den"),
      /attic +The Attic.*cellar.*Picked {2}barrel.*Picked {2}lamp.*No worlds can be made/s,
    );
    assertMatch(
      await visit("play attic-party", "drop lamp", "play cellar", "drop barrel"),
      /Dropped {2}lamp.*Dropped {2}barrel/s,
    );
    await assertRejects(() => serve(games, { port: 0 }), Error, "need a folder");
  }),
);

Deno.test(
  "a page gets the shelf as fields, and can upload from the lobby",
  withFolder(async (folder) => {
    Deno.writeTextFileSync(`${folder}/attic.txt`, ATTIC);
    await using server = await Server.start(folder, ["--games", ".", "--web", "0"]);
    const socket = new WebSocket(
      `${/http(:\S+)/.exec(server.announcement)[0].replace("http", "ws")}ws`,
    );
    const state = {};
    let answered;
    socket.onmessage = ({ data }) => {
      const message = JSON.parse(data);
      if (message.type === "reply") answered(message);
      Object.assign(state, message.changes);
    };
    const ask = (line) =>
      new Promise((resolve) => {
        answered = resolve;
        if (line) socket.send(line);
      });
    assertEquals((await ask()).data.lobby.games[0].about.title, "The Attic");
    await ask("player Ann");
    assertEquals([state.account, state.game, state.lobby.mayCreate], ["Ann", null, true]);
    const file = `${ATTIC}\n#${"x".repeat(100_000)}`;
    const request = { ask: "upload", name: "den", size: file.length, at: 0, piece: btoa(file) };
    assertEquals((await ask(`\x1e${JSON.stringify(request)}`)).data.card.name, "den");
    await ask("/play attic");
    assertEquals([state.lobby, state.game.players, state.view.items.length], [null, ["Ann"], 1]);
    await ask("/lobby");
    assertEquals([state.lobby.games[0].canContinue, state.lobby.yours[0].name], [true, "den"]);
    await new Promise((resolve) => (socket.onclose = resolve, socket.close()));
  }),
);
