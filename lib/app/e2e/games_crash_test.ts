// Restarts from the files that kill -9 would leave at each step, as a game falls asleep and wakes.
import { assert, assertStringIncludes } from "@std/assert";
import { withFolder } from "../../die/folder_testing.ts";
import { ATTIC, TestGames } from "../server/games_testing.ts";
import { copyFolder } from "./upgrade_testing.ts";

/** Every way in which a game's files are changed. */
const CHANGES = [
  [Deno, ["openSync", "rename", "remove"]],
  [Deno.FsFile.prototype, ["write", "writeSync", "truncate"]],
];

function contentsOf(folder) {
  return [...Deno.readDirSync(folder)].map(({ name, isFile }) =>
    name + (isFile ? Deno.statSync(`${folder}/${name}`).size : contentsOf(`${folder}/${name}`))
  ).sort().join();
}

/** Copies a folder before each change that `work` makes: each copy is what kill -9 would leave. */
async function crashesDuring(folder, into, work) {
  const [copies, originals] = [new Map(), []];
  let isCopying = false;
  const copy = () => {
    if (isCopying) return;
    isCopying = true;
    try {
      const [contents, path] = [contentsOf(folder), Deno.makeTempDirSync({ dir: into })];
      if (copies.has(contents)) return;
      copyFolder(folder, path);
      if (contentsOf(folder) === contents) copies.set(contents, path);
    } catch (error) {
      // Another thread was renaming a file. The next copy has the result.
      if (!(error instanceof Deno.errors.NotFound)) throw error;
    } finally {
      isCopying = false;
    }
  };
  for (const [owner, names] of CHANGES) {
    for (const name of names) {
      const original = owner[name];
      originals.push([owner, name, original]);
      owner[name] = function (...args) {
        copy();
        return original.apply(this, args);
      };
    }
  }
  try {
    await work();
  } finally {
    for (const [owner, name, original] of originals) owner[name] = original;
  }
  copy();
  return [...copies.values()];
}

const FILES = { "attic.txt": ATTIC, "ferry.z5": Deno.readFileSync("testdata/stories/ferry.z5") };

for (
  const [kind, moves, name, thing] of [
    ["a public world", ["play attic", "pick lamp"], "attic", "lamp"],
    ["a story's party", ["party ferry", "take candle"], "ferry-party", "candle"],
    ["someone's world", ["create den", "item vase", "pick vase"], "den", "vase"],
  ]
) {
  Deno.test(
    `${kind} keeps its moves through a crash as it falls asleep, sleeps or wakes`,
    withFolder(async (folder) => {
      await using games = await TestGames.start(FILES);
      const ann = await games.connect("Ann", ...moves);
      const crashes = await crashesDuring(games.folder, folder, async () => {
        await games.sleep();
        await ann.ask(`play ${name}`);
      });
      assert(crashes.length >= 4, `only ${crashes.length} states were seen`);
      for (const crash of crashes) {
        await using after = new TestGames();
        copyFolder(crash, after.folder);
        await after.restart();
        const again = await after.connect("Ann", `play ${name}`);
        assertStringIncludes(await again.ask("inventory"), thing, contentsOf(crash));
      }
    }),
  );
}
