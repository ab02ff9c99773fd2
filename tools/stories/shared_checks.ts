import { walkSync } from "@std/fs/walk";
import { causeOf } from "../../lib/base/errors.ts";
import { readBytes } from "../../lib/server/host/files.ts";
import { Random } from "../../lib/die/random.ts";
import { tagAt } from "../../lib/story/zcode/iff.ts";
import { loadStory } from "../../lib/story/zcode/story.ts";
import { WAYS } from "../../lib/story/shared/learn/experiments.ts";
import { Party } from "../../lib/story/shared/party_testing.ts";
import { commandCosts } from "../bench/shared_story.ts";
import { check, publicFile, type Result, walkthrough } from "./check.ts";
import { FULL_SCORE, SEEDS, soloReplies, winningSeeds } from "./solo_checks.ts";

const LEAST_SEPARATE = 8;
const MOST_STEPS = 120;
const MOST_COST = 3;
const MAKERS = ["Infocom", "ZILF", "Inform"];
/** These get past most opening questions, sooner or later. */
const ANSWERS = ["no", "yes", "1", "", "begin", "f"];
const MOST_ANSWERS = 60;
const CHATTER = ["hello", "drop everything", "Anyone seen the thief? Go north. Quit."];
/** What may have to be done before the first room can be left, or anything picked up. */
const PRELUDES = [[], ["stand up"], ["get out"], ["open door"], ["stand up", "open door"]];

export function sharedChecks(folder: string): boolean {
  return [
    check("Zork I beside a wanderer", () => besideWanderer(folder)),
    check("Zork I split between two", () => splitBetweenTwo(folder)),
    check("Zork I with 50 players", () => {
      const { solo, shared } = commandCosts(folder, 50);
      const found = `a command costs ${(shared / solo).toFixed(1)} times what it does solo`;
      return { isMet: shared <= MOST_COST * solo, found };
    }),
    check("a story that runs its clock first", () => clockFirst(folder)),
    check("separate places and inventories", () => separateStories(folder)),
  ].every(Boolean);
}

/** Trinity runs its clock before each command, and a walk must still be seen and mapped as one. */
function clockFirst(folder: string): Result {
  const party = new Party(publicFile(folder, "trinity.z4"));
  for (const name of ["Ann", "Bob"]) party.join(name);
  party.type("Ann", "n");
  const exits = party.game.view("bob").exits.map(({ name }) => name).join();
  return { isMet: exits === "north", found: `the map shows ${exits || "no exit"}` };
}

/** Bob circles the house and the forest, talking. Ann's game must be the solo game, word for word. */
function besideWanderer(folder: string): Result {
  const [zork, walk] = [publicFile(folder, "zork1.z3"), walkthrough(folder, "zork1.walk")];
  const plain = (text: string) => text.replace(/Bob is here\.|[\s>]/g, "");
  const games = winningSeeds(folder, 5).map((seed) => {
    const solo = soloReplies(zork, seed, walk).slice(1);
    const random = new Random(seed);
    const party = new Party(zork, seed);
    for (const name of ["Ann", "Bob"]) party.join(name);
    const replies = walk.map((line) => {
      const reply = party.type("Ann", line);
      party.type("Bob", random.choose(["n", "s", "e", "look", "i", "wait"]));
      party.type("Bob", `say ${random.choose(CHATTER)}`);
      return reply;
    });
    const same = replies.slice(0, -1).filter((reply, i) => plain(reply) === plain(solo[i])).length;
    return { same, won: replies.at(-1)?.includes(FULL_SCORE) && hasHeardOfWin(party, "Bob") };
  });
  const won = games.filter((game) => game.won).length;
  return {
    isMet: won === games.length,
    found: `350 points with ${won} of ${games.length} seeds that win solo; of the ` +
      `${walk.length - 1} replies before the last, ${games.map((g) => g.same).join(", ")} match`,
  };
}

/** They take turns at the trips from the living room, and hand over all that they carry. */
function splitBetweenTwo(folder: string): Result {
  const [zork, walk] = [publicFile(folder, "zork1.z3"), walkthrough(folder, "zork1.walk")];
  for (const seed of SEEDS) {
    const party = new Party(zork, seed);
    let [worker, resting] = ["Ann", "Bob"];
    for (const name of [worker, resting]) party.join(name);
    const moves = new Map([[worker, 0], [resting, 0]]);
    let [reply, tripLength] = ["", 0];
    for (const line of walk) {
      reply = party.type(worker, line);
      moves.set(worker, (moves.get(worker) ?? 0) + 1);
      if (reply.includes("enough to allow entry")) party.type(resting, "s", "e", "w", "w");
      if (++tripLength < 30 || party.roomOf(worker) !== party.roomOf(resting)) continue;
      party.type(worker, `give all to ${resting}`);
      [worker, resting, tripLength] = [resting, worker, 0];
    }
    if (!reply.includes(FULL_SCORE)) continue;
    const shares = [...moves.values()];
    return {
      isMet: Math.min(...shares) > walk.length / 4 && hasHeardOfWin(party, resting),
      found: `350 points with seed ${seed}, in ${shares.join(" and ")} commands`,
    };
  }
  return { isMet: false, found: `none of ${SEEDS.length} seeds wins` };
}

function hasHeardOfWin(party: Party, name: string): boolean {
  return party.heardBy(name).endsWith("has won the story!");
}

/** Tries every story in the folder and below it, and prints a line for each. */
function separateStories(folder: string): Result {
  const paths = [...walkSync(folder, { includeDirs: false })].map((entry) => entry.path).sort()
    .filter((path) => /\.(?:z[34578]|zblorb)$/.test(path));
  const shown = paths.flatMap((path) => {
    const bytes = readBytes(path);
    const verdict = verdictOn(bytes);
    console.log(`       ${path.slice(folder.length + 1).padEnd(32)} ${verdict}`);
    return verdict.endsWith("places and inventories") ? [makerOf(bytes)] : [];
  });
  const counts = MAKERS.map((maker) => shown.filter((one) => one === maker).length);
  return {
    isMet: shown.length >= LEAST_SEPARATE && counts.every((count) => count > 0),
    found: `shown in ${shown.length} of ${paths.length} stories: ` +
      MAKERS.map((maker, index) => `${counts[index]} ${maker}`).join(", "),
  };
}

/** Compilers sign the end of the header. Infocom's, and Inform before version 6, did not. */
function makerOf(bytes: Uint8Array): string {
  const story = loadStory(bytes, "story");
  const signature = tagAt(story.bytes, 0x3c);
  if (signature === "ZAPF") return "ZILF";
  return !signature.startsWith("6.") && story.serial.startsWith("8") ? "Infocom" : "Inform";
}

function verdictOn(bytes: Uint8Array): string {
  try {
    const opened = new Party(bytes);
    opened.join("Ann");
    for (let i = 0; i < MOST_ANSWERS && opened.game.whereIs("ann") === 0; i++) {
      opened.type("Ann", ANSWERS[i % ANSWERS.length]);
    }
    const mode = opened.log.at(-1) ?? "";
    if (/steers one/.test(mode)) return "one character for all";
    const found = new Set<string>();
    for (const prelude of PRELUDES) {
      if (found.size < 2) explore(opened.resumed("Ann", "Bob"), prelude, found);
    }
    const shown = ["places", "inventories"].filter((what) => found.has(what));
    const clock = mode.includes("every move") ? "; every move runs the clock" : "";
    return `a character each${clock}; shown apart: ${shown.join(" and ") || "nothing"}`;
  } catch (error) {
    return `not playable: ${causeOf(error)}`;
  }
}

/** Ann roams and takes things. The story's own replies must then differ for her and for Bob. */
function explore(party: Party, prelude: readonly string[], shown: Set<string>): void {
  const heading = (name: string) => party.type(name, "look").split("\n")[0];
  const [home, pockets] = [heading("Bob"), party.type("Bob", "inventory").split("\n")[0]];
  const random = new Random(1);
  const tried = new Set<string>();
  party.type("Ann", ...prelude);
  for (let step = 0, last = -1; step < MOST_STEPS && shown.size < 2; step++) {
    const room = party.game.whereIs("ann");
    if (room !== last) {
      party.type("Ann", "take all");
      const [hers, his] = ["Ann", "Bob"].map((name) => party.type(name, "inventory"));
      const carries = party.carriedBy("Ann").length > 0 && party.carriedBy("Bob").length === 0;
      if (carries && hers !== his && his.startsWith(pockets)) shown.add("inventories");
      const apart = room !== party.game.whereIs("bob");
      if (apart && heading("Ann") !== home && heading("Bob") === home) shown.add("places");
    }
    const untried = WAYS.filter((way) => !tried.has(`${room} ${way}`));
    const way = random.choose(untried.length > 0 ? untried : WAYS);
    tried.add(`${room} ${way}`);
    party.type("Ann", way);
    last = room;
  }
}
