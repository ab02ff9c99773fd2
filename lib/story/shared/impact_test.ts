import { assertEquals, assertStringIncludes } from "@std/assert";
import { Random } from "../../die/random.ts";
import { Party } from "./party_testing.ts";

const HARMLESS = [
  ..."look,i,wait,z,again,x me,x candle,x gong,score,jump,sing,zzz,,take me,look. i".split(","),
  ..."verbose,say hello,push pillar,open sky,examine,n. s,e,w,w. e".split(","),
];
const WALKS = {
  "ferry.z5": "light candle,roll,again,z,x candle,take key,tin,w,w,pull lever,yes,take pearl,e,e," +
    "enter punt,push punt,z,z,z,roll,x candle,score",
  "saga.z5": "yes,no,hit gong,z,kiss sphinx,river,g,z,z,push pillar,g,turn dial,x dial,e,w,score",
};

const worldOf = (party) => [...party.game.snapshot()].filter((line) => line.startsWith("world"));

function saga(...names) {
  const party = Party.in("saga.z5", ...names);
  party.type(names[0], "yes", "yes");
  return party;
}

Deno.test("a friend who changes nothing changes nothing for anyone else, however busy he is", () => {
  for (const [story, walk] of Object.entries(WALKS)) {
    const alone = Party.in(story, "Ann");
    const expected = walk.split(",").map((line) => alone.type("Ann", line));
    for (let seed = 1; seed <= 5; seed++) {
      const [party, random] = [Party.in(story, "Ann", "Bob"), new Random(seed)];
      const replies = walk.split(",").map((line) => {
        const length = random.choose([0, 1, 2, 9]);
        party.type("Bob", ...Array.from({ length }, () => random.choose(HARMLESS)));
        return party.type("Ann", line).replace("\nBob is here.", "");
      });
      assertEquals(replies, expected, `${story}, seed ${seed}`);
      assertEquals(worldOf(party), worldOf(alone), `${story}, seed ${seed}`);
    }
  }
});

Deno.test("a change to a mere variable is kept, and does not take the lead", () => {
  const party = saga("Ann", "Bob");
  party.type("Bob", "turn dial", "turn dial");
  assertEquals(party.type("Ann", "x dial"), "It points to 2.");
  assertStringIncludes(party.type("Bob", "wait"), "Time follows Ann");
});

Deno.test("starting a timer takes the lead, though it moves nothing", () => {
  const party = saga("Ann", "Bob");
  assertStringIncludes(party.type("Bob", "hit gong", "z", "z", "z"), "The gong falls silent.");
});

Deno.test("a room that only an idle friend has seen is his to remember, even after a crash", () => {
  const party = saga("Ann", "Bob");
  const world = worldOf(party);
  assertStringIncludes(party.type("Bob", "e"), "Hens");
  assertEquals(worldOf(party), world);
  assertEquals(party.resumed("Ann", "Bob").type("Bob", "w", "e").includes("Hens"), false);
});

Deno.test("a question that is asked through the parser is its own player's", () => {
  const party = saga("Ann", "Bob");
  assertStringIncludes(party.type("Ann", "kiss sphinx"), "Your answer:");
  assertEquals(party.type("Bob", "take horn"), "Taken.");
  assertStringIncludes(party.type("Ann", "river"), "The sphinx bows.");
});
