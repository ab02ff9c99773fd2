import { assert, assertEquals } from "@std/assert";
import { Random } from "../../die/random.ts";
import { Table } from "../game_testing.ts";
import { sceneSeen } from "./views.ts";

const WORLD = "room Attic\nconnect up 0 1\nconnect down 1 0\nitem lamp\nitem key";
const PLAY = [
  "look",
  "pick lamp",
  "drop lamp",
  "pick key",
  "drop key",
  "up",
  "down",
  "give key to ann",
];
const BUILDING = [
  ...["rename room 0 Hall", "rename room 0 Porch", "rename item 0 lamp oil", "scene 0 Dusty."],
  ...["connect east 0 1", "disconnect east 0", "item cup", "undo", "ids", "goto 1", "goto 0"],
  ...["set world style adventure", "unset world style", "place player Ann room 1"],
];
const RARE = ["set room 0 dark", "set item 0 fixed", "scene 1 {world n}", "set world n 5"];

Deno.test("a view that has been kept is always the one that would be made afresh", () => {
  const random = new Random(19);
  for (let trial = 0; trial < 40; trial++) {
    const { game } = new Table(WORLD);
    for (let step = 0; step < 100; step++) {
      const name = random.choose(["Ann", "Bob", "Builder"]);
      const key = name.toLowerCase();
      const lines = key !== "builder" ? PLAY : random.below(20) > 0 ? BUILDING : RARE;
      if (!game.world.isConnected(key)) game.join(name);
      else if (random.below(8) === 0) game.leave(key);
      else game.run(key, random.choose(lines));
      for (const player of game.world.connected()) {
        const shown = (withChoices: boolean) => {
          const { name, description, players, items, exits, showIds } = game.view(
            player,
            withChoices,
          );
          const things = items.map(({ label, handle, fixed }) => ({ label, handle, fixed }));
          return { name, description, players, things, exits, showIds };
        };
        assertEquals(shown(false), shown(true));
      }
    }
  }
});

Deno.test("a kept view follows every flag of its room and its items, as it goes off and on", () => {
  const { values } = new Table("").game.world.rulebook;
  for (const { name, on } of values.filter(({ options }) => !options.takes)) {
    for (const kind of on.filter((kind) => kind === "item" || kind === "room")) {
      const table = new Table("item lamp");
      const builder = table.seat("Builder");
      for (const verb of ["set", "unset", "set", "undo"]) {
        builder(verb === "undo" ? verb : `${verb} ${kind} 0 ${name}`);
        const fresh = table.game.view("builder", true).items.map(({ label }) => label);
        assertEquals(table.seenBy("Builder"), fresh, `${verb} ${name}`);
      }
    }
  }
});

Deno.test("those in a room share its view until it changes, unless a mechanic has a part in it", () => {
  let hour = 0;
  const clock = { name: "clock", hooks: [sceneSeen.wrap(() => `It is ${++hour}.`)] };
  const [{ game: plain }, { game: timed }] = [new Table(WORLD), new Table(WORLD, 1, [clock])];
  for (const game of [plain, timed]) for (const name of ["Ann", "Bob"]) game.join(name);
  assert(plain.view("ann") === plain.view("bob"));
  assertEquals([timed.view("ann").description, timed.view("ann").description], [
    "It is 1.",
    "It is 2.",
  ]);
});
