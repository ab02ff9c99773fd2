// What one game, account or file must not be able to do to another.
import { assertStringIncludes } from "@std/assert";
import { ATTIC, TestGames } from "./games_testing.ts";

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
