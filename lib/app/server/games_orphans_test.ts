import { assert, assertEquals, assertStringIncludes } from "@std/assert";
import { copyFolder } from "../e2e/upgrade_testing.ts";
import { ATTIC, TestGames } from "./games_testing.ts";

const privateFolders = (games) => games.lobby.folders.list().filter((id) => !/^public-/.test(id));

/** Starts a second server on the files that a crash just before `method` would leave. */
async function crashedAt(games, object, method, client, line) {
  const copy = new TestGames();
  const original = object[method];
  object[method] = (...args) => {
    object[method] = original;
    copyFolder(games.folder, copy.folder);
    return original.apply(object, args);
  };
  await client.ask(line);
  await games.lobby.stage.whenIdle();
  const left = [...Deno.readDirSync(`${copy.folder}/.mug`)].map(({ name }) => name);
  assert(left.some((name) => /^(?:party|world)-/.test(name)));
  await copy.restart();
  return copy;
}

Deno.test("the folder of a game that a crash left half made is cleared away", async () => {
  for (const line of ["create den", "party attic"]) {
    await using games = await TestGames.start({ "attic.txt": ATTIC });
    const ann = await games.connect("Ann");
    await using after = await crashedAt(games, games.lobby.catalogue, "put", ann, line);
    assertEquals(privateFolders(after), []);
    await after.restart();
    assertEquals(after.lobby.catalogue.scrap, []);
    await games.restart();
    assertEquals(privateFolders(games).length, 1);
  }
});

Deno.test("a deletion that a crash cut short is finished, and takes no other game", async () => {
  await using games = await TestGames.start({ "attic.txt": ATTIC });
  const ann = await games.connect("Ann", "create den", "item vase", "party attic");
  await using after = await crashedAt(games, games.lobby.folders, "delete", ann, "party end");
  assertEquals(privateFolders(after), [after.lobby.catalogue.find("den", "ann").id]);
  assertStringIncludes(await (await after.connect("Ann")).ask("play den"), "vase");
});

Deno.test("a folder whose record is lost is kept, and the host is told", async () => {
  await using games = await TestGames.start({ "attic.txt": ATTIC });
  await games.connect("Ann", "create den", "item vase");
  const [id] = privateFolders(games);
  await games.stop();
  for (const name of ["lobby.txt", "lobby.txt.keys"]) {
    Deno.removeSync(`${games.folder}/.mug/${name}`);
  }
  await games.restart();
  assertStringIncludes(Deno.readTextFileSync(games.lobby.folders.saveOf(id)), "vase");
  assertStringIncludes(games.logged.join(), `${id} is a game of which the lobby has no record`);
});
