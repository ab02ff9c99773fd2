import { assert, assertEquals, assertStringIncludes } from "@std/assert";
import { gameFrom } from "../game_testing.ts";
import { loadWorld } from "../load_world.ts";
import { Random } from "../../die/random.ts";
import { clockwork, quietClockwork, Visitor, WALK } from "./clockwork_testing.ts";

Deno.test("the walkthrough wins, whatever the dice do", () => {
  for (let seed = 1; seed <= 5; seed++) {
    const ada = new Visitor(clockwork(seed), "Ada");
    assertEquals(ada.hasWon, false);
    assertStringIncludes(ada.type(...WALK), "You have won", `seed ${seed}`);
  }
});

Deno.test("someone who joins after a win has the whole game, and the same score", () => {
  const game = quietClockwork();
  const [first, second] = ["Ada", "Bob"].map((name) => {
    const player = new Visitor(game, name);
    assertStringIncludes(player.type("score"), "Score: 0 of");
    assertStringIncludes(player.type(...WALK), "You have won");
    return player.type("quests");
  });
  assertEquals(second, first);
});

Deno.test("six players who take each step together all win", () => {
  const game = clockwork();
  const party = ["Ada", "Bob", "Cy", "Di", "Ed", "Flo"].map((name) => new Visitor(game, name));
  for (const line of WALK) for (const player of party) player.type(line);
  assertEquals(party.filter((player) => !player.hasWon).map(({ key }) => key), []);
});

Deno.test("a player who leaves with every piece takes nothing from the next", () => {
  const game = clockwork();
  new Visitor(game, "Ada").walkUpTo("use jig");
  game.leave("ada");
  const bob = new Visitor(game, "Bob");
  bob.playOn();
  assert(bob.hasWon);
});

Deno.test("a player who keeps getting rid of everything can still win", () => {
  for (let stop = 20; stop < WALK.length - 10; stop += 35) {
    const game = clockwork();
    const [ada, bob] = [new Visitor(game, "Ada"), new Visitor(game, "Bob")];
    const partWith = (how: (handle: string) => string) =>
      ada.type(...game.status(ada.key).inventory.map(({ handle }) => how(handle)));
    ada.type(...WALK.slice(0, stop));
    bob.type("talk to Wren", "north", "north", "north");
    assert(bob.goTo("The Second Hand") && ada.goTo("The Second Hand"));
    partWith((handle) => stop % 2 ? `sell ${handle}` : `give ${handle} to Bob`);
    partWith((handle) => `drop ${handle}`);
    bob.type("pick all");
    game.leave(bob.key);
    ada.playOn();
    assert(ada.hasWon, `after ${stop} lines`);
  }
});

Deno.test("a player who is beaten until penniless can still win", () => {
  const ada = new Visitor(clockwork(), "Ada");
  ada.walkUpTo("give deadline to Procrastigator");
  for (let defeat = 0; defeat < 5; defeat++) {
    assert(ada.goTo("The Wallow"));
    ada.type("attack Procrastigator");
    assertStringIncludes(ada.type(...Array(20).fill("wait")), "You are beaten");
  }
  assert(ada.goTo("Clock Square"));
  assertStringIncludes(ada.type("drop jar", "borrow coins"), "5 coins");
  ada.playOn();
  assert(ada.hasWon);
});

Deno.test("the walkthrough wins across a save and a restart at any point", () => {
  let ada = new Visitor(clockwork(), "Ada");
  for (const [index, line] of WALK.entries()) {
    ada.type(line);
    const isStep = /^(?:north|south|east|west|up|down)$/.test(line);
    if (!isStep && index % 3 === 0) ada = new Visitor(gameFrom(ada.game.snapshot()), "Ada");
  }
  assert(ada.hasWon);
});

Deno.test("a game that release 1 saved half-way plays on to the win, and takes a newcomer", () => {
  const save = new URL("../../../testdata/saves/clockwork_1.txt", import.meta.url);
  const game = loadWorld(Deno.readTextFileSync(save), { seed: 1 });
  const ada = new Visitor(game, "Ada");
  assertStringIncludes(ada.type("score"), "Score: 39 of 100");
  const rest = WALK.slice(WALK.indexOf("give tea to doctor") + 1);
  assertStringIncludes(ada.type(...rest), "You have won");
  assertStringIncludes(new Visitor(game, "Bob").type(...WALK), "You have won");
});

Deno.test("after random mischief, the culprits and a newcomer can all win", () => {
  for (let seed = 1; seed <= 3; seed++) {
    const [game, random] = [clockwork(seed), new Random(seed)];
    const culprits = ["Bob", "Cy", "Di"].map((name) => new Visitor(game, name));
    for (const culprit of culprits) culprit.type(...WALK.slice(0, random.below(WALK.length - 10)));
    for (let step = 0; step < 1500; step++) random.choose(culprits).meddle(random);
    for (const player of [new Visitor(game, "Ada"), ...culprits]) {
      player.playOn();
      assert(player.hasWon, `${player.key}, with seed ${seed}`);
    }
  }
});
