// The door, across starts, crashes and lost files.
import { assert, assertEquals, assertMatch, assertNotMatch } from "@std/assert";
import { Random } from "../../die/random.ts";
import { MemoryDisk } from "../../game/save/disk_testing.ts";
import { loadFile } from "../../game/save/loader.ts";
import { openStore } from "../../game/save/store.ts";
import { WorldGame } from "../../world/world_game.ts";
import { TestServer } from "../session/hub_testing.ts";
import { guardBuilder } from "./builder_password.ts";
import { openKeys } from "./open_keys.ts";

function load(disk, resumes = true) {
  const [game, logged] = [new WorldGame(), []];
  const files = { path: "save", save: disk.read("save"), keys: disk.read("save.keys") };
  if (resumes && files.save) assertEquals(loadFile(game, files.save, "save").faults, []);
  game.start();
  return { game, logged, keys: openKeys(game, [files], (line) => logged.push(line)) };
}

async function start(disk, { resumes = true, isPublic = false } = {}) {
  const { game, keys, logged } = load(disk, resumes);
  const options = { keys, isContinued: resumes, slack: 300, log() {} };
  const { store } = await openStore(disk, "save", game, options);
  const server = new TestServer({ game, keys, store, disk, isPublic });
  const stop = async () => {
    server.hub.stop();
    assertEquals(await server.failure, undefined);
  };
  const tryAs = async (name) => await (await server.connect()).ask(`player ${name}`);
  return { server, logged, stop, tryAs };
}

/** A class of Ana, who has an area, Bob, who has a password, Cy, who is banned, and plain George. */
async function classOn(disk) {
  const { server, stop } = await start(disk);
  const builder = await server.connect("Builder");
  await builder.ask("area ana for Ana");
  const code = /player Ana (\w+)/.exec(await builder.ask("unpassword Ana"))[1];
  await (await server.connect("Bob")).ask("password sesame");
  await server.connect("Cy");
  await server.connect("George");
  for (const line of ["ban Cy", "checkpoint lesson1"]) await builder.ask(line);
  await stop();
  return code;
}

for (const loss of ["missing", "empty"]) {
  Deno.test(`with the keys ${loss}, those who had a secret or a ban stay locked`, async () => {
    const disk = new MemoryDisk();
    await classOn(disk);
    await (loss === "missing" ? disk.remove("save.keys") : disk.put("save.keys", ""));
    const first = await start(disk);
    assertMatch(
      first.logged.join(),
      /3 players are missing from save.keys.*Marks and full names.*slips all.*unpassword NAME/,
    );
    await first.stop();
    const { server, tryAs, stop } = await start(disk);
    const builder = await server.connect();
    assertMatch(await builder.ask("player Builder"), /locked out.*Ana, Bob, Cy\n.*unpassword/);
    for (const line of ["destroy player Bob", "undo", "rewind lesson1", "destroy player Bob"]) {
      await builder.ask(line);
      for (const name of ["Ana", "Bob", "Cy", "Bob password x"]) {
        assertMatch(await tryAs(name), /locked/);
      }
    }
    assertMatch(await tryAs("George"), /Your name is/);
    const login = /player (Ana \w+)/.exec(await builder.ask("unpassword Ana"))[1];
    assertMatch(await tryAs(login), /Your name is/);
    await stop();
  });
}

Deno.test("a new game keeps accounts and bans, so that a rewind to the old one opens nobody", async () => {
  const disk = new MemoryDisk();
  const code = await classOn(disk);
  const { server, tryAs, stop } = await start(disk, { resumes: false });
  assertMatch(await tryAs("Ana"), /has a password/);
  assertMatch(await (await server.connect("Builder")).ask("rewind lesson1"), /Rewound/);
  assertMatch(await tryAs("Ana"), /has a password/);
  assertMatch(await tryAs("Cy"), /banned/);
  assertMatch(await tryAs(`Ana ${code}`), /Your name is/);
  await stop();
});

Deno.test("a new game without the old one's keys locks its players", async () => {
  const disk = new MemoryDisk();
  await classOn(disk);
  await disk.remove("save.keys");
  assert(load(disk, false).keys.accounts.get("ana").isLocked);
});

Deno.test("a rewind to a start-up checkpoint passes over the save's guards", async () => {
  const disk = new MemoryDisk();
  await classOn(disk);
  const { server, stop } = await start(disk);
  await server.connect("Builder");
  const { history } = server.hub.session;
  await history.begin(disk.read("save"));
  const lines = [...history.linesAt({ checkpoint: history.checkpoints.at(-1), lines: 0 })];
  assertMatch(disk.text("save"), /# guarded ana/);
  assertEquals(lines, [...server.hub.session.game.snapshot()]);
  await stop();
});

Deno.test("a Builder whose password is lost with the keys gets a new one, on any server", async () => {
  const disk = new MemoryDisk();
  const first = await start(disk);
  await (await first.server.connect("Builder")).ask("password lost");
  await first.stop();
  await disk.remove("save.keys");
  const { server, tryAs, stop } = await start(disk);
  const { passwords, accounts } = server.hub.session;
  const made = await guardBuilder(passwords, accounts, undefined, false);
  assertMatch(await tryAs("Builder"), /has a password/);
  assertMatch(await tryAs(`Builder ${made}`), /Your name is/);
  await stop();
});

Deno.test("a power cut at any step leaves a player with their secret, or leaves neither", async () => {
  const [disk, random] = [new MemoryDisk(), new Random(7)];
  const { server, stop } = await start(disk, { isPublic: true });
  const [names, answered, cuts] = [["p1", "p2", "p3", "p4", "p5", "p6", "p7", "p8"], [], []];
  disk.beforeStep = () => {
    for (const chance of [undefined, random]) {
      cuts.push([disk.afterPowerCut(chance), [...answered]]);
    }
  };
  for (const name of names) answered.push(await server.connect(name) && name);
  await stop();
  for (const [left, wanted] of cuts) {
    const { game, keys } = load(left);
    const players = names.filter((name) => game.nameOf(name));
    assertEquals(names.filter((name) => keys.accounts.get(name)), players);
    assertEquals(names.filter((name) => keys.accounts.hashOf(name)), players);
    assertEquals(players.slice(0, wanted.length), wanted);
  }
});

Deno.test("keys that were closed keep their newest account beside an older save", async () => {
  const disk = new MemoryDisk();
  const { server, stop } = await start(disk, { isPublic: true });
  const older = disk.text("save");
  await server.connect("Ann");
  await stop();
  disk.put("save", older);
  assert(load(disk).keys.accounts.hashOf("ann"));
});

Deno.test("a plain game makes no keys file, and its save has no guard", async () => {
  const disk = new MemoryDisk();
  const { server, stop } = await start(disk);
  await server.connect("George");
  await stop();
  assert(!disk.exists("save.keys"));
  assertNotMatch(disk.text("save"), /guarded/);
});

Deno.test("a new player adds to the keys file, which stays secret, and does not rewrite it", async () => {
  const disk = new MemoryDisk();
  const { server, stop } = await start(disk, { isPublic: true });
  await server.connect("Ann");
  const before = disk.text("save.keys");
  await server.connect("Bob");
  assert(disk.text("save.keys").startsWith(before));
  for (let n = 0; n < 20; n++) await server.connect(`P${n}`);
  await stop();
  assert(!disk.text("save.keys").startsWith(before) && disk.isSecret("save.keys"), "compacted");
});
