import { assert, assertEquals, assertRejects } from "@std/assert";
import { Random } from "../../die/random.ts";
import { WorldGame } from "../../world/world_game.ts";
import { MemoryDisk } from "./disk_testing.ts";
import { upgradeStored } from "./upgrade_stored.ts";

const SAMPLE = `${import.meta.dirname}/../../../testdata/saves/release_2`;
const HISTORY = [...Deno.readDirSync(`${SAMPLE}/game.txt.history`)]
  .map(({ name }) => `game.txt.history/${name}`);
const GAME = new WorldGame();

function sample(names) {
  return Object.fromEntries(
    names.map((name) => [name, Deno.readTextFileSync(`${SAMPLE}/${name}`)]),
  );
}

function upgrade(disk) {
  const historyOf = (save) => ({ disk, path: `${save}.history` });
  return upgradeStored({ disk, path: "game.txt", historyOf }, GAME, disk.read("game.txt"));
}

function filesOn(disk) {
  return Object.fromEntries(disk.names.map((name) => [name, disk.text(name)]));
}

for (
  const [what, files] of [
    ["a save and its history", sample(["game.txt", "game.txt.keys", ...HISTORY])],
    ["a history that has lost its save", sample(HISTORY)],
  ]
) {
  Deno.test(`after a crash at any step, the next start upgrades ${what} just the same`, async () => {
    const [whole, random] = [new MemoryDisk(files), new Random(1)];
    const wrecks = [];
    whole.beforeStep = () => {
      wrecks.push(
        new MemoryDisk(filesOn(whole)),
        whole.afterPowerCut(),
        whole.afterPowerCut(random),
      );
    };
    assertEquals(await upgrade(whole), "game.txt.1");
    for (const [name, text] of Object.entries(files)) {
      assertEquals(whole.text(name.replace("game.txt", "game.txt.1")), text);
    }
    assert(wrecks.length > 300);
    for (const [index, disk] of wrecks.entries()) {
      await upgrade(disk);
      assertEquals(filesOn(disk), filesOn(whole), `crash ${index}`);
    }
  });
}

Deno.test("a failure at any step leaves the old game whole, or the new one to be finished", async () => {
  const files = sample(["game.txt", "game.txt.keys", ...HISTORY]);
  const [whole, steps] = [new MemoryDisk(files), []];
  whole.beforeStep = (step) => void steps.push(step);
  await upgrade(whole);
  for (const failing of steps.keys()) {
    const disk = new MemoryDisk(files);
    let count = 0;
    disk.beforeStep = () =>
      count++ === failing ? Promise.reject(new Error("disk full")) : undefined;
    await assertRejects(() => upgrade(disk), Error, "disk full");
    if (disk.text("game.txt") === files["game.txt"]) {
      const own = Object.entries(filesOn(disk)).filter(([name]) => !name.startsWith("game.txt.1"));
      assertEquals(Object.fromEntries(own), files, `step ${failing}`);
    }
    await upgrade(disk);
    assertEquals(filesOn(disk), filesOn(whole), `step ${failing}`);
  }
});

Deno.test("an earlier backup is not written over, and a second upgrade does nothing", async () => {
  const disk = new MemoryDisk({ ...sample(["game.txt"]), "game.txt.1": "room Mine\n" });
  assertEquals([await upgrade(disk), disk.text("game.txt.1")], ["game.txt.2", "room Mine\n"]);
  disk.beforeStep = () => Promise.reject(new Error("written to"));
  assertEquals(await upgrade(disk), undefined);
});

Deno.test("damage in a history stays damage, and spoils nothing else", async () => {
  const files = sample(["game.txt", ...HISTORY]);
  files["game.txt.history/changes-3.txt"] =
    "# mug changes 1\nitem rope\nplace item 4 room 1\nset it";
  files["game.txt.history/entries-1.txt"] += '{"id":6,"ti\n';
  const disk = new MemoryDisk(files);
  await upgrade(disk);
  const count = disk.text("game.txt.history/changes-3.txt").trim().split("\n").length - 1;
  const entries = disk.text("game.txt.history/entries-1.txt").trim().split("\n");
  assertEquals(entries.pop(), '{"id":6,"ti');
  const reached = entries.slice(1).map((it) => JSON.parse(it))
    .filter(({ base, to }) => base === 3 && to <= count);
  assertEquals(reached.map(({ command }) => command), ["item rope"]);
});
