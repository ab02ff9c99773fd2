import { assert, assertEquals, assertRejects, assertThrows } from "@std/assert";
import { gameFrom, loaded, stateOf } from "../../world/game_testing.ts";
import { WorldGame } from "../../world/world_game.ts";
import { Random } from "../../die/random.ts";
import { MemoryDisk } from "../save/disk_testing.ts";
import { upgradeStored } from "../save/upgrade_stored.ts";
import { loadFile } from "../save/loader.ts";
import { openStore } from "../save/store.ts";
import { settle, SMALL_WORLD, TestClock, TestServer } from "../../server/session/hub_testing.ts";
import { Keys } from "../../server/accounts/keys.ts";
import { Folder } from "./folder.ts";
import { History } from "./history.ts";
import { VolatileDisk } from "./volatile_disk.ts";

const everything = () => true;

function historyOn(disk, game = gameFrom([]), budget = 50_000_000) {
  const folder = new Folder(disk, "history");
  return new History({ folder, game, clock: new TestClock(), budget, log() {} });
}

/** The records, without the next ids, which a rewind keeps. */
function rowsOf(game) {
  return stateOf(game).rows.join("\n");
}

/** What `kill -9` leaves: all that was written, synced or not. */
function afterCrash(disk) {
  return new MemoryDisk(Object.fromEntries(disk.names.map((name) => [name, disk.read(name)])));
}

const SCRIPT = [
  "room Cellar",
  "pick lamp",
  "checkpoint safe",
  "destroy room 1",
  "drop lamp",
  "rewind safe",
  "item rope",
  "pick rope",
  "reset",
  "rewind before 2",
];

/** Runs the script until the server stops. Gives the state after each line that was answered. */
async function run(disk, arm) {
  const game = gameFrom(SMALL_WORLD);
  const { store } = await openStore(disk, "game", game, {
    keys: new Keys(),
    isContinued: true,
    log() {},
  });
  const server = new TestServer({ game, store, disk });
  const builder = await server.connect("Builder");
  const answered = [{ line: "", reply: "", rows: rowsOf(game) }];
  arm(answered);
  for (const line of SCRIPT) {
    builder.send(`${line}\n`);
    let reply = "";
    while (!reply.includes("\n> ") && !builder.isClosed) reply += await builder.heard();
    if (!reply.includes("\n> ")) break;
    const entry = server.hub.session.history.lastId;
    answered.push({ line, reply, rows: rowsOf(game), entry });
  }
  server.hub.stop();
  await server.failure;
  return { answered, lastRows: rowsOf(game) };
}

/** Holds that a disk has all that was answered. The next line, `unanswered`, may have happened too. */
async function assertKept(disk, answered, unanswered, where, isPowerCut) {
  const game = new WorldGame();
  assertEquals(loadFile(game, disk.read("game"), "game").faults, [], where);
  const last = answered.at(-1);
  assert([last.rows, unanswered].includes(rowsOf(game)), where);

  const history = historyOn(disk, game);
  await history.begin();
  const entries = await history.entries(everything, Infinity, 100);
  const rowsAt = (moment) => rowsOf(loaded(history.linesAt(moment)));
  // A power cut may take the entries since the last checkpoint, rewind or reset.
  const synced = answered.findLastIndex(({ reply }) =>
    /^(?:Made the|To take this back)/m.test(reply)
  );
  for (const [index, { line, reply, rows, entry }] of answered.entries()) {
    if (isPowerCut && index > synced) break;
    if (reply.startsWith("Made the checkpoint")) {
      assertEquals(rowsAt({ checkpoint: history.named("safe"), lines: 0 }), rows, where);
    }
    if (!entry || entry === answered[index - 1].entry) continue;
    assertEquals(entries[entry - 1].command, line, where);
    assertEquals(rowsAt(history.momentOf(entries[entry - 1], "after")), rows, where);
    const before = rowsAt(history.momentOf(entries[entry - 1], "before"));
    assertEquals(before, answered[index - 1].rows, where);
  }
  // A command that discards work can be taken back even if it was never answered.
  if (/^(?:rewind|reset)/.test(SCRIPT[answered.length - 1]) && rowsOf(game) !== last.rows) {
    assertEquals(rowsAt(history.momentOf(entries.at(-1), "before")), last.rows, where);
  }
  assertEquals(disk.names.filter((name) => /^history.*draft$/.test(name)), [], where);
}

Deno.test("a crash or a power cut at any step of a checkpoint, rewind or reset loses nothing that was answered", async () => {
  const [disk, random, cuts] = [new MemoryDisk(), new Random(1), []];
  const { answered } = await run(disk, (soFar) => {
    disk.beforeStep = (step) => {
      const count = soFar.length;
      cuts.push({ step, left: afterCrash(disk), count, isPowerCut: false });
      for (const luck of [undefined, random]) {
        cuts.push({ step, left: disk.afterPowerCut(luck), count, isPowerCut: true });
      }
    };
  });
  assertEquals(answered.length, SCRIPT.length + 1);
  assertEquals(answered.filter(({ reply }) => /^No/m.test(reply)), []);
  for (const [index, { step, left, count, isPowerCut }] of cuts.entries()) {
    await assertKept(
      left,
      answered.slice(0, count),
      answered[count]?.rows,
      `${step} ${index}`,
      isPowerCut,
    );
  }
});

Deno.test("a disk that fails at any step, once or for good, loses nothing that was answered", async () => {
  for (const isForGood of [false, true]) {
    for (let failAt = 0, hasFailed = true; hasFailed; failAt++) {
      const disk = new MemoryDisk();
      let steps = 0;
      const { answered, lastRows } = await run(disk, () => {
        disk.beforeStep = () => {
          if (steps++ === failAt || (isForGood && steps > failAt)) throw new Error("disk full");
        };
      });
      hasFailed = steps > failAt;
      await assertKept(afterCrash(disk), answered, lastRows, `${isForGood} ${failAt}`, false);
    }
  }
});

Deno.test("an entry outlasts a power cut once the host has ticked", async () => {
  const disk = new MemoryDisk();
  const history = historyOn(disk);
  await history.begin();
  history.record({ save: ["room Hut"], built: { player: "Ann", areas: [], command: "room Hut" } });
  await history.commit();
  history.tick();
  await settle();
  const later = historyOn(disk.afterPowerCut());
  const [entry] = await later.entries(everything, Infinity, 1);
  assertEquals([...later.linesAt(later.momentOf(entry, "after"))], ["room Hut"]);
});

Deno.test("the entries stay within their budget, and go on counting after a restart", async () => {
  const disk = new VolatileDisk();
  let history;
  for (let start = 0; start < 3; start++) {
    history = historyOn(disk, gameFrom([]), 20_000_000);
    await history.begin();
    for (let count = 0; count < 1000; count++) {
      history.record({ save: [], built: { player: "Ann", areas: [], command: "x".repeat(2000) } });
      await history.commit();
    }
    await history.close();
  }
  assert(disk.list("history").reduce((sum, { size }) => sum + size, 0) < 2_100_000);
  const ids = (await history.entries(everything, Infinity, Infinity)).map(({ id }) => id);
  assert(ids.length > 450);
  assertEquals(ids, ids.map((_, index) => 3001 - ids.length + index));
});

Deno.test("one builder's flood thins only her own history, and the others can still go back", async () => {
  const disk = new VolatileDisk();
  const history = historyOn(disk, gameFrom([]), 60_000_000);
  const type = async (player, command) => {
    history.record({ save: [command], built: { player, areas: [], command } });
    await history.commit();
  };
  await history.begin();
  await type("Cy", "room Before");
  for (let count = 0; count < 7000; count++) {
    if (count < 600 && count % 100 === 0) await type("Ben", `room ${count}`);
    await type("Ana", `scene 0 ${count}${"🙂".repeat(2000)}`);
    history.tick();
    if (count % 100 === 0) await settle();
  }
  await history.close();
  const entries = await history.entries(everything, Infinity, Infinity);
  const [anas, others] = [true, false].map((is) =>
    entries.filter((it) => is === (it.player === "Ana"))
  );
  assert(anas.length > 500 && anas.length < 800 && anas.at(-1).id === history.lastId);
  assertEquals(others.length, 7);
  for (const entry of others) {
    assertEquals([...history.linesAt(history.momentOf(entry, "after"))].at(-1), entry.command);
  }
  assert(disk.list("history").reduce((sum, { size }) => sum + size, 0) < 66_000_000);
});

Deno.test("endless play makes checkpoints of its own, and leaves no changes behind", async () => {
  const disk = new VolatileDisk();
  const history = historyOn(disk);
  await history.begin();
  for (let count = 0; count < 300; count++) {
    history.record({ save: ["x".repeat(100_000)] });
    await history.commit();
    history.tick();
    if (count % 20 === 0) await settle();
  }
  await history.close();
  assertEquals(history.checkpoints.map(({ reason }) => reason), ["start", "busy", "busy", "busy"]);
  assert(disk.list("history").every(({ size }) => size < 100));
});

Deno.test("there can be 100 named checkpoints", async () => {
  const history = historyOn(new VolatileDisk());
  await Promise.all(Array.from({ length: 100 }, (_, count) => history.checkpoint(`n${count}`)));
  await assertRejects(() => history.checkpoint("more"), Error, "the limit is 100");
  await history.unname(history.named("n7"));
  await history.checkpoint("more");
});

Deno.test("the sample of format 1 still opens, and a newer format is refused", async () => {
  const sample = new URL("../../../testdata/saves/history_1/", import.meta.url);
  const files = Object.fromEntries(
    [...Deno.readDirSync(sample)]
      .map((
        { name },
      ) => [`history/${name}`, Deno.readTextFileSync(new URL(encodeURIComponent(name), sample))]),
  );
  const disk = new MemoryDisk(files);
  const historyOf = (path) => ({ disk, path: path === "game" ? "history" : `${path}.history` });
  await upgradeStored({ disk, path: "game", historyOf }, loaded([]), undefined);
  const history = historyOn(disk);
  assertEquals(history.checkpoints.map(({ name }) => name), ["auto-1", "week-1.5"]);
  const entries = await history.entries(everything, Infinity, 10);
  assertEquals(entries.map(({ command }) => command), ["room Cellar", "destroy room 1"]);
  const { world } = loaded(history.linesAt(history.momentOf(entries[1], "before")));
  assertEquals([world.room(1).name, world.item(0).place], ["Cellar", "player builder"]);

  files["history/entries-1.txt"] = "# mug history 2\n";
  assertThrows(() => historyOn(new MemoryDisk(files)), Error, "format 2 is newer");
});
