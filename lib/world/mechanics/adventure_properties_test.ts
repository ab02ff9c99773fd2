import { assert, assertEquals } from "@std/assert";
import { Random } from "../../die/random.ts";
import { warningsFor } from "../authoring/warnings.ts";
import { coinsOf } from "./coins.ts";
import { containerOf } from "../tables/records.ts";
import { missingFor } from "../tables/references.ts";
import { Table } from "../game_testing.ts";

const PEOPLE = ["Ann", "Bob", "Cy"];

/** Nothing here makes or uses up a coin or an item. */
const MARKET = `
  dig north south Lane
  label lane
  item box
  label box
  set box container
  item bag
  set it container
  item key
  label key
  set key home room 0
  item gem
  set exit north 0 key key
  place player Robo room 0
  set player Robo computer
  ${PEOPLE.map((name) => `place player ${name} room 0\nset player ${name} coins 10`).join("\n")}
`;

const DUNGEON = `${MARKET}
  item rat
  label rat
  set rat health 6
  set rat damage 15
  set rat wander 50
  set rat respawn 2
  item Smith
  label smith
  set smith character
  set smith buys
  set smith beetle 3
  item sack
  describe it 1 A sack
  set it container
  set it price 1
  place it in smith
  item cog
  label cog
  set cog personal
  spell zap 1
  quest q Q
  when join then learn zap
  when cast zap if chance 50 then strike 4 and countdown my light 3 and countdown lane dark 2
  when defeat rat then give box and everyone finish q and everyone move lane
  when finish q then add my score 9007199254740991 and add my score 5 and win
  when pick box then remove cog and remove box and place key in box
  when put anything in box then remove box and set my note " two  words\\n" and hurt 12
  when enter lane if chance 20 then place box in box and move 0 and set box key "!"
`;

const THINGS = ["box", "bag", "key", "gem", "cog", "sack", "rat", "all"];
const PLAYING = [
  ...["pick T", "pick T", "pick T from T", "drop T", "put T in T", "give T to P", "use T on T"],
  ...["open T", "north", "south", "wait", "accept", "accept", "accept", "decline", "attack P"],
  ...["trade T for T with P", "trade T, N coins for nothing with P", "beetle P N", "attack"],
  ...[
    "put gem in box",
    "put T in bag",
    "trade gem for N coins with P",
    "pick gem",
    "drop all",
    "follow P",
    "give N coins to P",
  ],
  ...["trade N coins for T with P", "flee", "buy sack", "sell T", "zap", "beetle smith N", "zap P"],
];
const BUILDING = [
  ...["undo", "undo", "undo", "redo", "redo", "destroy item N", "destroy rule N", "destroy room N"],
  ...["place item N item N", "place N nowhere", "place item N player P", "set item N label L"],
  ...["unset item N label", "set item N personal", "set item N copy N", "countdown world t N"],
  ...["set item N visible if not has N", "set player P computer", "unset player P computer"],
  ...["destroy player P", "disconnect north 0", "connect north 0 N", "dig north south New"],
  ...["when use N then give N", "when go north 0 then remove N", 'and "more"', "item box"],
  ...["set item N home item N", "scenery gem, cog: Painted."],
];

function fill(random, template) {
  const choices = { T: THINGS, P: [...PEOPLE, "Robo"], L: THINGS, N: [0, 1, 2, 3, 4, 5, 6, 7] };
  return template.replace(/\b[TPLN]\b/g, (slot) => random.choose(choices[slot]));
}

/** Plays at random, calling `check` after every step. Gives all the responses. */
function romp(table, seed, { builds = false, check = () => {} }) {
  const random = new Random(seed);
  const { world } = table.game;
  table.join("Builder");
  return Array.from({ length: 400 }, () => {
    const name = random.choose(PEOPLE);
    const key = name.toLowerCase();
    let reply;
    if (builds && random.below(4) === 0) {
      reply = table.type("Builder", fill(random, random.choose(BUILDING)));
    } else if (!world.isConnected(key) || world.attributes.value(`player ${key}`, "computer")) {
      reply = table.join(name);
    } else if (random.below(40) === 0) table.leave(name);
    else reply = table.type(name, fill(random, random.choose(PLAYING)));
    check(world);
    return reply;
  }).join("\n");
}

function assertSound(world) {
  const { attributes } = world;
  for (
    const entry of [
      ...world.items(),
      ...world.exits(),
      ...attributes.values(),
      ...attributes.rules(),
    ]
  ) {
    assertEquals(missingFor(world, entry), undefined);
  }
  for (let item of world.items()) {
    for (let depth = 0; item; depth++) {
      assert(depth <= world.counts().items, "a container is inside itself");
      item = world.item(containerOf(item.place));
    }
  }
}

Deno.test("trades, stakes and containers neither lose nor double an item or a coin", () => {
  let story = "";
  const check = (world) => {
    assertSound(world);
    assertEquals(world.items().filter(({ place }) => place !== "nowhere").length, 4);
    assertEquals(world.players().reduce((sum, player) => sum + coinsOf(world, player), 0), 30);
  };
  for (let seed = 1; seed <= 20; seed++) story += romp(new Table(MARKET, seed), seed, { check });
  for (const deed of ["You trade", "You win", "You put"]) {
    assert(story.includes(deed), `no game had "${deed}"`);
  }
});

Deno.test("any mix of playing, building and undoing leaves a sound world that loads again", () => {
  let story = "";
  for (let seed = 1; seed <= 40; seed++) {
    const table = new Table(DUNGEON, seed);
    story += romp(table, seed, { builds: seed % 4 > 0, check: assertSound });
    table.assertSaved();
    assert([...warningsFor(table.game.world)].every((warning) => !warning.includes("undefined")));
  }
  for (const deed of ["is defeated", "You are beaten", "You buy", "Undid", "Redid", "have won"]) {
    assert(story.includes(deed), `no game had "${deed}"`);
  }
});

Deno.test("the seed alone decides a game", () => {
  const story = (seed) => romp(new Table(DUNGEON, seed), 7, {});
  assertEquals(story(1), story(1));
  assert(story(1) !== story(2));
});
