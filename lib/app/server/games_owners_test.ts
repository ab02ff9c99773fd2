// What stays an account's own on a server with several games: its work, name, disk and shelf.
import { assertStringIncludes } from "@std/assert";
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
