import { assert, assertEquals, assertStringIncludes, assertThrows } from "@std/assert";
import { InputError } from "../../base/errors.ts";
import { Random } from "../../die/random.ts";
import { createStoryGame } from "../mod.ts";
import { testStory } from "../probe/probe_testing.ts";
import { Party } from "./party_testing.ts";

const NAMES = ["Ann", "Bob", "Zoë"];
const LINES = [
  ..."n,s,e,w,e,w,take all,take key,tin,drop all,light candle,roll,again,x it,jump,swim".split(","),
  ..."undo,agree,agree,save,restore,lead,risk swim,x candle,recover,take hat. w".split(","),
  ..."pull lever,yes,enter punt,exit,give all to Bob,join Ann,wait,menu,q,crash,look".split(","),
];

function randomMoves(seed, count) {
  const random = new Random(seed);
  return Array.from({ length: count }, () => [random.choose(NAMES), random.choose(LINES)]);
}

Deno.test("after a crash at any point, every later reply is what it would have been", () => {
  for (let seed = 1; seed <= 8; seed++) {
    const party = Party.in("ferry.z5", ...NAMES);
    for (const [name, line] of randomMoves(seed, 9 * seed)) party.type(name, line);
    // Neither a vote nor the list of moves to undo is saved.
    party.type("Ann", "disagree");
    const resumed = party.resumed(...NAMES);
    assertEquals(resumed.save, [...party.game.snapshot()]);
    const later = (game) =>
      randomMoves(-seed, 30).filter(([, line]) => line !== "undo").map(([name, line]) =>
        game.type(name, line)
      );
    assertEquals(later(resumed), later(party), `seed ${seed}`);
  }
});

Deno.test("the rooms that a player walked, rode or joined to are still theirs after a crash", () => {
  const party = Party.in("ferry.z5", ...NAMES);
  party.type("Ann", "w", "e");
  party.type("Bob", "enter punt");
  party.type("Ann", "enter punt", "push punt", ...Array(6).fill("z"));
  party.type("Zoë", "join Ann");
  const { atlas } = party.resumed(...NAMES).game;
  const visited = (player) =>
    Array.from({ length: 256 }, (_, id) => id).filter(atlas.seenBy(player).hasVisited)
      .map((id) => atlas.site(id).name).sort();
  assertEquals(visited("ann"), ["Far Bank", "Landing", "Lane"]);
  assertEquals(visited("bob"), ["Far Bank", "Landing"]);
  assertEquals(visited("zoë"), ["Far Bank", "Landing"]);
});

Deno.test("no object is ever in two hands, and a long game's snapshot stays small", () => {
  const party = Party.in("ferry.z5", ...NAMES);
  for (const [name, line] of randomMoves(0, 600)) {
    party.type(name, line);
    const carried = NAMES.flatMap((name) => party.carriedBy(name));
    assertEquals(new Set(carried).size, carried.length);
  }
  assert([...party.game.snapshot()].join("\n").length < 40_000);
});

Deno.test("a damaged line of a save is refused with its cause", () => {
  const { game } = Party.in("ferry.z5", "Ann");
  assertStringIncludes(game.load("room Hall"), '"room" is not a line of a story\'s save');
  const damaged = [
    "world ffff:00",
    "memory nobody 0:00",
    "scene {",
    'scene {"round":"1"}',
    'scene {"colour":1}',
    'character ann {"items":["hat"]}',
    'character ann {"stack":[0,0,0,0,0,0,0,10,0,0,0,11]}',
    "character new {}",
  ];
  for (const line of damaged) assertStringIncludes(game.load(line) ?? line, "is damaged");
});

Deno.test("a story that never asks for a command cannot be hosted", () => {
  const { bytes } = testStory("workbench.z5");
  const start = (bytes[6] << 8) | bytes[7];
  const causes = [[[0xba], "ends without"], [[0, 0, 0], "breaks"]];
  for (const [code, cause] of causes) {
    const patched = bytes.slice();
    patched.set(code, start);
    assertThrows(() => createStoryGame(patched, "x", 1), InputError, cause);
  }
});
