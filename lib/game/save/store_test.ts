import { assert, assertEquals, assertMatch, assertRejects } from "@std/assert";
import { gameFrom, stateOf } from "../../world/game_testing.ts";
import { WorldGame } from "../../world/world_game.ts";
import { Random } from "../../die/random.ts";
import { MemoryDisk } from "./disk_testing.ts";
import { loadFile } from "./loader.ts";
import { openStore } from "./store.ts";

const OLD_SAVE = "# mug save 2\n# begin\nroom Old\n# end\n";
const keysOf = (...lines) => ({
  header: "# keys",
  guarded: [],
  remarks: [],
  snapshot: () => lines,
});
const OPTIONS = { keys: keysOf(), isContinued: false, slack: 100, log: (_line: string) => {} };
/** Commands of several lines each, and enough of them for several compactions. */
const COMMANDS = Array.from(
  { length: 8 },
  (_, n) => [`dig e${n} w Room é${n}`, `item t${n}`, "undo"],
).flat();

function stateOn(disk: MemoryDisk, path = "save") {
  const game = new WorldGame();
  assertEquals(loadFile(game, disk.read(path) ?? new Uint8Array(), path).faults, []);
  return JSON.stringify(stateOf(game));
}

/** Plays COMMANDS, keeping `allowed` to the states that a crash may leave: answered, or in flight. */
async function play(disk: MemoryDisk, allowed: string[], log = OPTIONS.log) {
  const game = gameFrom([]);
  game.join("Builder");
  const save = async <T>(work: () => Promise<T>) => {
    allowed.push(JSON.stringify(stateOf(game)));
    const result = await work();
    allowed.shift();
    return result;
  };
  const { store } = await save(() => openStore(disk, "save", game, { ...OPTIONS, log }));
  try {
    for (const command of COMMANDS) {
      const step = game.run("builder", command);
      await save(() => store.commit(step.save, undefined));
    }
  } finally {
    await store.close();
  }
}

Deno.test("a power cut at any step keeps every answered command, and each whole or not at all", async () => {
  const random = new Random(5);
  const disk = new MemoryDisk({ save: OLD_SAVE });
  const allowed = [stateOn(disk)];
  const cuts: [MemoryDisk, string[]][] = [];
  let renames = 0;
  disk.beforeStep = (operation) => {
    if (operation === "rename") renames++;
    for (const chance of [undefined, random, random, random]) {
      cuts.push([disk.afterPowerCut(chance), [...allowed]]);
    }
  };
  await play(disk, allowed);
  assert(renames >= 4, "a backup, a snapshot and compactions");
  for (const [left, states] of cuts) {
    assert(states.includes(stateOn(left)));
    assert([left.text("save"), left.text("save.1")].includes(OLD_SAVE), "the old game is kept");
  }
});

for (const isForGood of [false, true]) {
  Deno.test(`a disk that fails ${isForGood ? "from" : "at"} any step leaves the last good save`, async () => {
    const outcomes = new Set<string>();
    for (let failing = 1; !outcomes.has("no failure"); failing++) {
      const disk = new MemoryDisk({ save: OLD_SAVE });
      const allowed = [stateOn(disk)];
      let steps = 0;
      disk.beforeStep = () => {
        if (++steps === failing || (isForGood && steps > failing)) throw new Error("disk full");
      };
      const logged: string[] = [];
      const error = await play(disk, allowed, (line) => logged.push(line)).catch((error) =>
        error.message
      );
      outcomes.add(error ?? (logged.length > 0 ? "logged" : "no failure"));
      for (const left of [disk, disk.afterPowerCut()]) {
        assert(allowed.includes(stateOn(left)), `step ${failing}`);
      }
    }
    assert(
      outcomes.has("disk full") && (isForGood || outcomes.has("logged")),
    );
  });
}

Deno.test("a save's size follows the world, not its history", async () => {
  const disk = new MemoryDisk();
  const game = gameFrom(["item lamp"]);
  game.join("Builder");
  const { store } = await openStore(disk, "save", game, OPTIONS);
  for (let n = 0; n < 1000; n++) {
    await store.commit(game.run("builder", n % 2 ? "drop lamp" : "pick lamp").save, undefined);
  }
  await store.close();
  assert(disk.text("save").length < 1000);
  assertEquals([stateOn(disk), disk.names], [JSON.stringify(stateOf(game)), ["save"]]);
});

Deno.test("commits go on while a compaction is stuck, and it catches up with them", async () => {
  const disk = new MemoryDisk();
  const game = gameFrom([]);
  game.join("Builder");
  const { store } = await openStore(disk, "save", game, OPTIONS);
  const stuck = Promise.withResolvers<void>();
  disk.beforeStep = (operation) => operation === "create" ? stuck.promise : undefined;
  for (const command of COMMANDS) await store.commit(game.run("builder", command).save, undefined);
  const uncompacted = disk.text("save");
  stuck.resolve();
  await store.close();
  assert(disk.text("save").length < uncompacted.length);
  assertEquals(stateOn(disk.afterPowerCut()), JSON.stringify(stateOf(game)));
});

Deno.test("the old save goes to the next unused number, and its keys go with it", async () => {
  const disk = new MemoryDisk({
    save: OLD_SAVE,
    "save.keys": "old keys",
    "save.1": "",
    "save.2.keys": "",
  });
  const { backup } = await openStore(disk, "save", gameFrom([]), OPTIONS);
  assertEquals([backup, disk.text("save.3"), disk.text("save.3.keys")], [
    "save.3",
    OLD_SAVE,
    "old keys",
  ]);
  assertEquals(disk.isSecret("save.3.keys"), true);
});

Deno.test("no backup is made of a save that is continued, or equals the snapshot", async () => {
  for (const [lines, isContinued] of [[["room Old"], false], [["room New"], true]] as const) {
    const disk = new MemoryDisk({ save: OLD_SAVE });
    await openStore(disk, "save", gameFrom(lines), {
      ...OPTIONS,
      isContinued,
      keys: keysOf("key"),
    });
    assertEquals([disk.names, disk.isSecret("save.keys")], [["save", "save.keys"], true]);
  }
});

Deno.test("a commit that cannot write the keys fails, and the old keys stay", async () => {
  const disk = new MemoryDisk();
  const { store } = await openStore(disk, "save", gameFrom([]), {
    ...OPTIONS,
    keys: keysOf("old"),
  });
  const old = disk.text("save.keys");
  disk.beforeStep = (operation) =>
    operation === "sync" ? Promise.reject(new Error("disk full")) : undefined;
  assertMatch(
    (await assertRejects(() => store.commit([], { lines: ["new"], guarded: [] }), Error)).message,
    /disk full/,
  );
  assertEquals([disk.text("save.keys"), disk.names], [old, ["save", "save.keys"]]);
});

Deno.test("keys without a save that others replace are kept under a number, with a note", async () => {
  const disk = new MemoryDisk({ "save.keys": "old keys" });
  const logged: string[] = [];
  await openStore(disk, "save", gameFrom([]), {
    ...OPTIONS,
    replacesKeys: true,
    log: (line) => logged.push(line),
  });
  assertEquals([disk.exists("save.1"), disk.text("save.1.keys")], [false, "old keys"]);
  assertMatch(logged.join(), /save.1.keys/);
});

Deno.test("a save that is replaced at any step is written again, and the other version kept", async () => {
  for (let edited = 0; edited < COMMANDS.length; edited++) {
    const disk = new MemoryDisk();
    const game = gameFrom([]);
    game.join("Builder");
    const { store } = await openStore(disk, "save", game, OPTIONS);
    for (const [step, command] of COMMANDS.entries()) {
      await store.commit(game.run("builder", command).save, undefined);
      assertEquals(stateOn(disk.afterPowerCut()), JSON.stringify(stateOf(game)));
      if (step === edited) disk.put("save", OLD_SAVE);
    }
    await store.close();
    assertEquals(stateOn(disk), JSON.stringify(stateOf(game)));
    assertEquals(disk.text("save.1"), OLD_SAVE, `step ${edited}`);
  }
});
