import { assertEquals, assertMatch } from "@std/assert";
import { gameFrom, playerIn, stateOf } from "../../game_testing.ts";

const HALL = [
  "room Attic",
  "connect north 0 1",
  "connect s 1 0",
  "item basketball",
  "describe 0 20 Leather ball",
];

Deno.test("the assignment's commands give the assignment's responses", () => {
  const george = playerIn(gameFrom(HALL), "George");
  assertEquals(george("pick basketball"), "Picked  basketball");
  assertEquals(george("examine george"), "Player  George is carrying:\nA basketball : 20");
  assertEquals(george("examine basketball"), "Leather ball: 20");
  assertEquals(george("north"), "");
  assertEquals(george("drop basketball"), "Dropped  basketball");
});

Deno.test("the nine commands and look show the view, on refusals too, and others do not", () => {
  const game = gameFrom(HALL);
  game.join("Ann");
  const shows = (line: string) => game.run("ann", line).view !== "none";
  const shown = [
    "pick x",
    "drop",
    "examine x",
    "room x",
    "connect",
    "item x",
    "describe",
    "look",
    "xyzzy",
    "go x",
  ];
  assertEquals(shown.filter((line) => !shows(line)), []);
  assertEquals(["", "inventory", "give x to y", "place", "dig", "goto 1"].filter(shows), []);
});

Deno.test("players' usual ways to say things all work", () => {
  const forms = [
    "get basketball",
    "TAKE Basketball",
    "pick up the basketball",
    "pick basketball up",
    "pick all",
    "/pick #0",
  ];
  for (const line of forms) {
    assertEquals(playerIn(gameFrom(HALL), "Ann")(line), "Picked  basketball", line);
  }
  const game = gameFrom(HALL);
  const ann = playerIn(game, "Ann");
  assertEquals(["x basketball", "look at the basketball"].map(ann), [
    "Leather ball: 20",
    "Leather ball: 20",
  ]);
  assertEquals(["n", "south", "go NORTH", "S"].map((line) => (ann(line), game.whereIs("ann"))), [
    1,
    0,
    1,
    0,
  ]);
});

Deno.test("an item's own name wins over the words that verbs understand", () => {
  const game = gameFrom(["item up arrow", "item arrow", "item all", "item map to treasure"]);
  const ann = playerIn(game, "Ann");
  assertEquals(["pick up arrow", "pick all"].map(ann), ["Picked  up arrow", "Picked  all"]);
  ann("pick map");
  assertEquals(ann("give map to treasure to Builder"), "You give the map to treasure to Builder.");
});

Deno.test("one word of a name picks, examines and drops it", () => {
  const ann = playerIn(gameFrom(["item bread knife"]), "Ann");
  assertEquals(["pick knife", "examine knife", "drop knife"].map(ann), [
    "Picked  bread knife",
    "bread knife: 0",
    "Dropped  bread knife",
  ]);
});

Deno.test('each choice of a "which one?" picks the item shown, alone or after the verb', () => {
  const items = ["item red box", "item red block", "item red block"];
  const choices = playerIn(gameFrom(items), "Ann")("pick red").split("\n").slice(1).map((line) =>
    line.trim()
  );
  assertEquals(choices, ["#0 red box", "#1 red block", "#2 red block"]);
  for (const [id, choice] of choices.entries()) {
    for (const line of [choice, `pick ${choice}`, `#${id}`, `${id}`]) {
      const game = gameFrom(items);
      ["pick red", line].forEach(playerIn(game, "Ann"));
      assertEquals(game.status("ann").inventory.map((item) => item.handle), [`#${id}`]);
    }
  }
});

Deno.test("an answer that fits several choices narrows the question", () => {
  const ann = playerIn(
    gameFrom(["item red box", "item big red block", "item small red block"]),
    "Ann",
  );
  ann("pick red");
  assertEquals(["block", "small"].map(ann), [
    "Which one?\n #1 big red block\n #2 small red block",
    "Picked  small red block",
  ]);
});

Deno.test("items that nobody could tell apart are not asked about", () => {
  const ann = playerIn(gameFrom(["item coin", "item coin"]), "Ann");
  assertEquals(["pick coin", "pick coin"].map(ann), ["Picked  coin", "Picked  coin"]);
});

Deno.test("a player and an item of one name can both be examined", () => {
  const ann = playerIn(gameFrom(["item Ann"]), "Ann");
  assertEquals(ann("examine Ann"), "Which one?\n @Ann\n #0 Ann");
  assertEquals(["@Ann", "examine #0 Ann"].map(ann), ["Player  Ann is carrying:", "Ann: 0"]);
});

Deno.test("picking a player and giving to oneself are plain refusals, and nothing moves", () => {
  const game = gameFrom(["item lamp", "place player Away room 0"]);
  const ann = playerIn(game, "Ann");
  ann("pick lamp");
  const before = stateOf(game);
  assertEquals(["pick Ann", "give lamp to Ann", "give lamp to Away", "pick lamp"].map(ann), [
    "You can't pick up a player.",
    "You can't give things to yourself.",
    "Away is away.",
    "You already have the lamp.",
  ]);
  assertEquals(stateOf(game), before);
});

Deno.test("an absent player is not listed but can be examined; Builder is always listed", () => {
  const game = gameFrom(HALL);
  playerIn(game, "Bob")("pick basketball");
  game.leave("bob");
  assertEquals(playerIn(game, "Ann")("examine bob"), "Player  Bob is carrying:\nA basketball : 20");
  assertEquals(game.view("ann").players, ["Ann", "Builder"]);
});

Deno.test("an unknown word is a refused exit, with the nearest verb or exit as a suggestion", () => {
  const ann = playerIn(gameFrom(HALL), "Ann");
  assertEquals(ann("nroth"), 'You can\'t go that way.\nDid you mean "north"?');
  assertMatch(ann("pikc ball"), /Did you mean "pick"/);
  assertEquals(
    ["east", "constructor", "__proto__"].map(ann),
    Array(3).fill("You can't go that way."),
  );
});

Deno.test("both rooms hear a player walk, and only the others", () => {
  const game = gameFrom([...HALL, "place player Cy room 1"]);
  ["Ann", "Bob", "Cy"].forEach((name) => game.join(name));
  assertEquals(game.run("ann", "n").notices, [
    { to: ["bob"], text: "Ann goes north." },
    { to: ["cy"], text: "Ann arrives." },
  ]);
});
