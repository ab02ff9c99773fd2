// What one game, account or file must not be able to do to another.
import {
  assert,
  assertEquals,
  assertMatch,
  assertNotEquals,
  assertStringIncludes,
} from "@std/assert";
import { LOADS_AT_ONCE } from "../../server/lobby/limits.ts";
import { TestPage } from "../../server/workshop/workshop_testing.ts";
import { copyFolder } from "../e2e/upgrade_testing.ts";
import { ATTIC, invitationIn, TestGames } from "./games_testing.ts";

Deno.test("a teacher cannot replace a code that opens another teacher's class", async () => {
  await using games = await TestGames.start({ "attic.txt": ATTIC });
  const list = ["enrol", "Name,ID", "Ana Silva,1234", "end"];
  const ms = await games.connect("Ms", "create 7b", ...list, "create 7a", ...list);
  assertStringIncludes(await ms.ask("slips Ana"), "a new code, in place");
  const mr = await games.connect("Mr", "create 8c", ...list);
  for (const teacher of [ms, mr]) {
    for (const line of ["slips Ana", "slips all", "unpassword Ana"]) {
      assertStringIncludes(await teacher.ask(line), "only the host");
    }
  }
  await mr.ask("party remove Ana");
  assertStringIncludes(await ms.ask("slips Ana"), "a new code, in place");
  await mr.ask("party add Ana");
  assertStringIncludes(await ms.ask("slips Ana"), "only the host");
  await mr.ask("games remove 8c for good");
  assertStringIncludes(await ms.ask("slips Ana"), "a new code, in place");
});

Deno.test("a game in progress wakes though its file cannot be read", async () => {
  await using games = await TestGames.start({ "attic.txt": ATTIC });
  const ann = await games.connect("Ann", "play attic", "pick lamp");
  Deno.truncateSync(`${games.folder}/attic.txt`, 300_000_000);
  await games.sleep();
  await ann.ask("play attic");
  assertStringIncludes(await ann.ask("inventory"), "lamp");
});

Deno.test("a save that could not be brought in is tried afresh once it is mended", async () => {
  await using games = await TestGames.start({ "attic.txt": ATTIC });
  await games.stop();
  copyFolder("testdata/saves/release_2_story", games.folder);
  for (const story of ["lighthouse", "ferry"]) {
    games.write("game.z5", Deno.readFileSync(`testdata/stories/${story}.z5`));
    await games.restart();
  }
  assertStringIncludes(games.logged.join(), "another story");
  const host = await games.connect("Builder", "play game");
  assertStringIncludes(await host.ask("checkpoints"), "lit");
});

Deno.test("the host is told of a save that comes after its game has begun", async () => {
  const ferry = Deno.readFileSync("testdata/stories/ferry.z5");
  for (
    const [sample, files] of [["release_2", { "game.txt": ATTIC }], ["release_2_story", {
      "game.z5": ferry,
    }]]
  ) {
    await using games = await TestGames.start(files);
    await games.connect("Zed", "play game");
    await games.stop();
    copyFolder(`testdata/saves/${sample}`, games.folder);
    await games.restart();
    assertStringIncludes(games.logged.join(), "is not brought in");
    await games.connect("Builder", "games remove game", "games open game");
    await games.lobby.stage.whenIdle();
    assertStringIncludes(games.logged.join(), "brought in the save");
  }
});

Deno.test("a world's long blurb does not fill the lobby's own file", async () => {
  await using games = await TestGames.start({ "attic.txt": ATTIC });
  const ann = await TestPage.open(games.lobby.front, "Ann");
  const file = `set world blurb ${"x".repeat(200_000)}`;
  await ann.ask("upload", { name: "den", size: file.length, at: 0, piece: btoa(file) });
  assertStringIncludes((await ann.send("party den")).lines.join(), "your own party");
  assert(Deno.statSync(`${games.folder}/.mug/lobby.txt.keys`).size < 10_000);
});

Deno.test("someone's world gives up its name to a new file of the host's", async () => {
  await using games = await TestGames.start({ "attic.txt": ATTIC });
  const bob = await games.connect("Bob");
  const ann = await games.connect("Ann", "create cave", "item vase", "party add Bob");
  games.write("cave.txt", "item torch");
  assertStringIncludes(await bob.ask("play cave"), "torch");
  assertStringIncludes(await ann.heard(), "is now called cave2");
  assertStringIncludes(await bob.ask("/play cave2"), "vase");
  await games.connect("Builder", "games close cave2");
  assertStringIncludes(await ann.heard(), "closed cave2");
});

Deno.test("a party that would not let its starter in is not kept", async () => {
  await using games = await TestGames.start({ "club.txt": "admit enrolled" });
  const ann = await games.connect("Ann");
  assertMatch(await ann.ask("party club"), /^This game is for enrolled players.*$/);
  assertEquals(games.lobby.catalogue.ownedBy("ann"), []);
});

Deno.test("a game's rules do not hear the code in party CODE", async () => {
  await using games = await TestGames.start({ "a.txt": 'when type party in 0 then "Heard."' });
  const invitation = invitationIn(await (await games.connect("Ann")).ask("create den"));
  const bob = await games.connect("Bob", "play a");
  assertStringIncludes(await bob.ask("party a"), "Heard.");
  assertStringIncludes(await bob.ask(invitation.replace("play", "party")), "your own party");
});

Deno.test("slow loads keep no other game from waking", async () => {
  await using games = await TestGames.start({ "attic.txt": ATTIC });
  const { promise, resolve } = Promise.withResolvers();
  for (let count = 0; count < LOADS_AT_ONCE; count++) games.lobby.stage.asLoad(() => promise);
  assertStringIncludes(await (await games.connect("Ann")).ask("play attic"), "lamp");
  resolve();
});

Deno.test("an account cannot pile up loads by hanging up", async () => {
  await using games = await TestGames.start({ "attic.txt": ATTIC });
  const { supply, stage } = games.lobby;
  const [{ load }, started, slow] = [supply, Promise.withResolvers(), Promise.withResolvers()];
  supply.load = (order) => {
    supply.load = load;
    started.resolve();
    return slow.promise.then(() => load(order));
  };
  (await games.connect("Ann", "password open sesame")).send("party attic\n");
  await started.promise;
  const ann = await games.connect("Ann open sesame");
  const replies = [await ann.ask("party attic"), await ann.ask("create den")];
  slow.resolve();
  for (const reply of replies) assertStringIncludes(reply, "still starting");
  await stage.whenIdle();
  assertStringIncludes(await ann.ask("party attic"), "your own party");
});

Deno.test("with transcripts for all, each game has its own, and watchers still see", async () => {
  await using games = await TestGames.start({ "attic.txt": ATTIC });
  games.transcripts = `${games.folder}/kept`;
  await games.restart();
  const ann = await games.connect("Ann", "play attic");
  const host = await games.connect("Builder", "play attic", "watch Ann");
  await ann.ask("pick lamp");
  assertStringIncludes(await host.heard(), "[watching Ann] > pick lamp");
  await games.stop();
  const text = Deno.readTextFileSync(`${games.transcripts}/public-attic/transcript-ann.txt`);
  assertStringIncludes(text, "> pick lamp");
});

Deno.test("a class list that was cut short does not go on in another class", async () => {
  await using games = await TestGames.start({ "attic.txt": ATTIC });
  const ms = await games.connect("Ms", "create 7b", "create 7a", "enrol", "Ana Silva");
  await games.connect("Builder", "games close 7a");
  await ms.ask("play 7b");
  assertStringIncludes(await ms.ask("look"), "You can see");
});

Deno.test("the Builder of a save that is brought in does not become the host", async () => {
  await using games = await TestGames.start({ "attic.txt": ATTIC }, true);
  await games.stop();
  copyFolder("testdata/saves/release_2", games.folder);
  const keys = Deno.readTextFileSync(`${games.folder}/game.txt.keys`);
  games.write(
    "game.txt.keys",
    keys + /^password ann .*\n/m.exec(keys)[0].replace("ann", "builder"),
  );
  await games.restart(true);
  const { accounts } = games.lobby.front;
  assertMatch(accounts.get("ann").hash, /^pbkdf2/);
  assertNotEquals(accounts.get("builder")?.hash, accounts.get("ann").hash);
});
