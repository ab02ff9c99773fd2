// What stays an account's own on a server with several games: its work, name, disk and shelf.
import { assert, assertEquals, assertStringIncludes, assertThrows } from "@std/assert";
import { LARGEST_SAVE, TRANSCRIPT_BUDGET } from "../../server/lobby/limits.ts";
import { TestPage } from "../../server/workshop/workshop_testing.ts";
import { ATTIC, invitationIn, TestGames } from "./games_testing.ts";

Deno.test("a party of a private world is for that world's people, unless it is the owner's", async () => {
  await using games = await TestGames.start({ "attic.txt": ATTIC });
  const [ana, ben, zed] = await Promise.all(["Ana", "Ben", "Zed"].map((it) => games.connect(it)));
  const ms = await games.connect("Ms", "create 7a", "area ana for Ana", "area ben for Ben");
  for (const line of ["/party 7a", "/party 7a ben"]) {
    const invitation = `/${invitationIn(await ana.ask(line))}`;
    await ana.ask("party add Zed");
    await games.sleep();
    assertStringIncludes(await zed.ask(invitation), "only for those who");
    assertStringIncludes(await ben.ask(invitation), "Your name is  Ben");
  }
  await ms.ask("play 7a");
  await ms.ask("ban Ben");
  assertStringIncludes(await ben.ask("/play 7a-party"), "banned from 7a");
  assertStringIncludes(await zed.ask(invitationIn(await ms.ask("/party 7a"))), "Your name is  Zed");
  await ms.ask("/games remove 7a for good");
  await games.restart();
  assertStringIncludes(await (await games.connect("Zed")).ask("play 7a-party"), "has gone");
  assertStringIncludes(await (await games.connect("Ana")).ask("play 7a-party"), "Your name is");
});

Deno.test("a party of a listed class is only for those who are enrolled", async () => {
  await using games = await TestGames.start({ "attic.txt": ATTIC });
  const [ana, zed] = [await games.connect("Ana"), await games.connect("Zed")];
  await games.connect("Ms", "create 7a", "area ana for Ana", "admit enrolled", "games list 7a");
  assertStringIncludes(await zed.ask(invitationIn(await ana.ask("party 7a"))), "who are enrolled");
});

Deno.test("a teacher cannot make an account whose name passes for another's", async () => {
  await using games = await TestGames.start({ "attic.txt": ATTIC }, true);
  const [ms] = [await games.connect("Ms"), await games.connect("Alice")];
  await games.connect("Builder hosts own", "games allow Ms");
  for (const line of ["create 7a", "area a for BuiIder", "place player AIice room 0"]) {
    await ms.ask(line);
  }
  for (
    const line of [
      "unpassword BuiIder",
      "slips all",
      "unpassword AIice",
      "slips AIice",
      "enrol AIice",
    ]
  ) {
    assertStringIncludes(await ms.ask(line), "looks too like");
  }
  assertStringIncludes(await ms.ask("enrol A1ice Oak"), "player A1ice-Oak");
  for (const key of ["buiider", "aiice", "a1ice"]) assert(!games.lobby.front.isKnown(key), key);

  // Nor can a harmless name be given other capitals at its first login.
  await ms.ask("create 7b");
  for (
    const [line, name] of [["area b for buiider", "BuiIder"], [
      "place player aiice room 0",
      "AIice",
    ]]
  ) {
    await ms.ask(line);
    const [, code] = / (\w{12})$/m.exec(await ms.ask(`unpassword ${name}`));
    await games.connect(`${name} ${code}`);
    assert(games.lobby.front.online.has(name.toLowerCase()));
    assertEquals(games.lobby.front.nameOf(name.toLowerCase()), name.toLowerCase());
  }
});

Deno.test("transcripts count as their game's disk, and cannot fill it", async () => {
  await using games = await TestGames.start({ "attic.txt": ATTIC });
  const ann = await games.connect("Ann", "create den", "script", "look");
  await games.sleep();
  const { catalogue, folders } = games.lobby;
  const { id } = catalogue.find("den", "ann");
  const path = `${folders.saveOf(id)}.history/transcript-builder.txt`;
  Deno.renameSync(path, path.replace("-builder.", "-cy."));
  Deno.truncateSync(path.replace("-builder.", "-cy."), TRANSCRIPT_BUDGET);
  folders.measure(id);
  assertStringIncludes(await ann.ask("games"), "11 of 500 MB");
  for (const line of ["play den", "script", "look"]) await ann.ask(line);
  await games.sleep();
  assertThrows(() => Deno.statSync(path), Deno.errors.NotFound);
});

Deno.test("a world that is too large can be downloaded, and entered to shrink it", async () => {
  await using games = await TestGames.start({ "attic.txt": ATTIC });
  const bob = await games.connect("Bob");
  const ann = await TestPage.open(games.lobby.front, "Ann", "create den", "party add Bob");
  await bob.ask("play den");
  const { catalogue, front, stage } = games.lobby;
  const session = stage.sessionOf(catalogue.find("den", "ann").id);
  const [count, text] = [42, "x".repeat(LARGEST_SAVE / 40)];
  const build = (line) => {
    const step = session.game.run("builder", line);
    assert(!step.refused, step.reply[0]);
    session.apply(step);
  };
  await front.hub.inBatch(() => {
    for (let n = 1; n <= count; n++) {
      build("room Cell");
      build(`set room ${n} description ${n}${text}`);
    }
  });
  await front.hub.inBatch(() => games.lobby.sweep());
  await front.hub.inBatch(() => {});
  assertStringIncludes(await bob.heard(), "larger than 40 MB");
  await games.sleep();
  assert(atob((await ann.ask("download", { name: "den" })).data.file).length > count * text.length);
  assertStringIncludes(await bob.ask("play den"), "larger than 40 MB");
  for (const line of ["play den", "destroy room 1", "destroy room 2", "destroy room 3"]) {
    const { refused, lines } = await ann.send(line);
    assert(!refused, lines[0]);
  }
  await games.sleep();
  assertStringIncludes(await bob.ask("play den"), "Your name is  Bob");
});

Deno.test("waking does not pile up checkpoints, and what was built can still be rewound", async () => {
  await using games = await TestGames.start({ "attic.txt": ATTIC });
  const host = await games.connect("Builder");
  for (const line of ["up", "down", "item vase", "up", "down", "up", "down"]) {
    await host.ask("play attic");
    await host.ask(line);
    await games.sleep();
  }
  await host.ask("play attic");
  const { history } = games.lobby.stage.sessionOf("public-attic");
  assertEquals(history.checkpoints.map(({ number }) => number), [1, 3, 8]);
  await host.ask(`rewind before ${history.lastId}`);
  const seen = await host.ask("look");
  assert(seen.includes("lamp") && !seen.includes("vase"), seen);
});

Deno.test("anyone can take another's game off their shelf, until they enter it again", async () => {
  await using games = await TestGames.start({ "attic.txt": ATTIC });
  const bob = await games.connect("Bob");
  const ann = await games.connect(
    "Ann",
    "party attic",
    "party add Bob",
    "create den",
    "area b for Bob",
  );
  for (const name of ["attic-party", "den"]) {
    assertStringIncludes(await bob.ask("games"), ` ${name} `);
    assertStringIncludes(await bob.ask(`games remove ${name}`), "off your shelf");
    for (const line of [`/play ${name}`, "party remove Bob", "party add Bob"]) await ann.ask(line);
    assert(!(await bob.ask("games")).includes(` ${name} `));
  }
  await games.restart();
  const again = await games.connect("Bob");
  assert(!(await again.ask("games")).includes(" den "));
  assertStringIncludes(await again.ask("play den"), "Your name is  Bob");
  assertStringIncludes(await again.ask("games"), " den ");
});

Deno.test("classmates whose first names look alike are both enrolled", async () => {
  await using games = await TestGames.start({ "attic.txt": ATTIC });
  const ms = await games.connect("Ms", "create 7a");
  const reply = await ms.ask("enrol Ian Oak, Lan Vu");
  for (const login of ["Ian ", "Lan-Vu "]) assertStringIncludes(reply, `player ${login}`);
});
