// The shelf stays true while the host's files come and go.
import { assertEquals, assertStringIncludes } from "@std/assert";
import { shelfFor } from "../../server/lobby/shelf.ts";
import { ATTIC, TestGames } from "./games_testing.ts";

const FERRY = Deno.readFileSync("testdata/stories/ferry.z5");

Deno.test("a game stays a world or a story when a file of the other kind takes its name", async () => {
  for (const [was, now] of [["world", "story"], ["story", "world"]]) {
    await using games = await TestGames.start({
      "ferry.z5": FERRY,
      ...was === "world" && { "ferry.mug": ATTIC },
    });
    const kinds = () => {
      const { catalogue, stage } = games.lobby;
      const shown = shelfFor(games.lobby, "ann");
      return [...shown.games, ...shown.yours].flatMap(({ name, about }) => [
        about.kind,
        stage.sessionOf(catalogue.find(name, "ann").id).game.about.kind,
      ]);
    };
    await games.connect("Ann", "play ferry");
    if (was === "world") Deno.removeSync(`${games.folder}/ferry.mug`);
    else games.write("ferry.mug", ATTIC);
    await games.restart();
    assertStringIncludes(games.logged.join(), `now a ${now}. To use that, type as Builder: games`);
    await games.connect("Ann", "play ferry", "/party ferry");
    assertEquals(kinds(), [was, was, was, was]);
    await games.connect("Builder", "games remove ferry", "games open ferry", "play ferry");
    assertEquals(kinds(), [now, now, was, was]);
  }
});

Deno.test("the card of a file that has failed to load says so until the file changes", async () => {
  const files = {
    "README.txt": ["These are our games.", ATTIC],
    "cut.z5": [FERRY.subarray(0, 3000), FERRY],
  };
  for (const [file, [bad, good]] of Object.entries(files)) {
    await using games = await TestGames.start({ [file]: bad });
    const [name] = file.split(".");
    const trouble = () => shelfFor(games.lobby, undefined).games[0].trouble;
    const ann = await games.connect("Ann", `play ${name}`);
    assertEquals(trouble(), `${name} cannot be started. The host's log says why.`);
    games.write(file, good);
    await ann.ask("games");
    assertEquals(trouble(), undefined);
    // A game in progress does not need its file.
    await ann.ask(`play ${name}`);
    games.write(file, bad);
    assertStringIncludes(await ann.ask(`/party ${name}`), "cannot be started");
    assertEquals(trouble(), undefined);
  }
});

Deno.test("a game whose file has gone is the host's to see and close while people are in it", async () => {
  await using games = await TestGames.start({ "attic.txt": ATTIC, "other.txt": "" });
  const ann = await games.connect("Ann", "play attic");
  const [host, bob] = [await games.connect("Builder"), await games.connect("Bob")];
  Deno.removeSync(`${games.folder}/attic.txt`);
  assertStringIncludes(await host.ask("games all"), "1 playing: Ann; Its file has gone");
  assertStringIncludes(await bob.ask("games"), "1 game:\n other");
  assertStringIncludes(await bob.ask("play attic"), "No game has that name");
  await ann.ask("pick lamp");
  assertStringIncludes(await host.ask("games close attic"), "Closed attic");
  assertStringIncludes(await host.ask("games all"), "1 game,");
  games.write("attic.txt", ATTIC);
  await host.ask("games open attic");
  await ann.ask("play attic");
  assertStringIncludes(await ann.ask("inventory"), "lamp");
});

Deno.test("whoever comes into the lobby sees the files as they are now", async () => {
  await using games = await TestGames.start({ "attic.txt": ATTIC });
  const ann = await games.connect("");
  games.write("cave.txt", "");
  assertStringIncludes(await ann.ask("player Ann"), "\n cave ");
  await ann.ask("play attic");
  games.write("den.txt", "");
  assertStringIncludes(await ann.ask("lobby"), "\n den ");
});

Deno.test("the log names each player of a save who becomes one with a player of the server", async () => {
  await using old = await TestGames.start({ "attic.txt": ATTIC });
  for (const name of ["Ann", "Bob", "Cy"]) await old.connect(name, "play attic");
  await old.stop();
  await using games = await TestGames.start({ "other.txt": "" });
  await games.connect("Ann");
  await games.connect("Bob", "password open sesame");
  await games.stop();
  games.write("attic.txt", Deno.readFileSync(`${old.folder}/.mug/public-attic/save.txt`));
  await games.restart();
  assertEquals(games.logged.filter((line) => line.includes("one player")).sort(), [
    "attic: the save's Ann and this server's are now one player.",
    "attic: the save's Bob and this server's are now one player.",
  ]);
});
