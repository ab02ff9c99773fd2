import { assertEquals, assertStringIncludes } from "@std/assert";
import { upgradedWorldFiles } from "../../game/save/old_text.ts";
import { linesOf, playerIn } from "../game_testing.ts";
import { loadWorld } from "../mod.ts";
import { WorldGame } from "../world_game.ts";
import { WORLD_UPGRADER } from "./mod.ts";
import { NAMES } from "./names.ts";

const START = ["room Cave", "label cave", "item box", "label box"];

/** Each line is written with `~` where the upgrade puts `own_`, or as `OLD => NEW`. */
function assertRewrites(text) {
  const pairs = linesOf(text).map((line) => line.split(" => "))
    .map(([old, now = old]) => [old.replaceAll("~", ""), now.replaceAll("~", "own_")]);
  const [lines] =
    upgradedWorldFiles(WORLD_UPGRADER, [[...START, ...pairs.map(([old]) => old)]]).files;
  assertEquals(lines.flat().slice(START.length), pairs.map(([, now]) => now));
}

function oldSave(...blocks) {
  const text = blocks.flatMap((block) => ["# begin", ...linesOf(block), "# end"]).join("\n");
  return loadWorld(`# mug save 1\n${text}\n`);
}

/** What the lines that a server would write become, with a stop after each. */
function settled(text) {
  const lines = linesOf(text).map((text) => ({ text, block: 2 }));
  const file = { kind: "checkpoint", lines: () => lines };
  const rewriter = WORLD_UPGRADER.begin({ files: [file], kept: () => undefined }).rewriter(file);
  return lines.map((line) => [...rewriter.rewrite(line), ...rewriter.settle()].join("; "));
}

Deno.test("the table has every value that the engine has, on the same kinds", () => {
  for (const { name, on, options } of new WorldGame().world.rulebook.values) {
    const row = NAMES.get(name);
    assertEquals(on.filter((kind) => !row?.on.includes(kind)), [], name);
    if ((options.takes ?? "flag") === "flag") assertEquals(row.takes, "flag", name);
  }
});

Deno.test("an author's value whose name the engine took is renamed wherever it is used", () => {
  assertRewrites(`
    set box ~open {my ~lost}
    make box open
    /UNSET here ~title
    countdown world ~area:x 3
    set box visible if my ~lost > world ~on or not box is open
    when timeout ~on if box ~open = open and box is on then add my ~lost 1 and "open {box ~open}"
    and everyone set my ~kept to world ~style else unset exit open here ~door
    else make box worn and describe box "{if box ~open = \\"a b\\": {my ~lost}|{box is open}}"
    scene cave Open. {steps: {my ~lost}|{if my ~lost: lost}}
    describe box 5 {box ~open} and {the title} and {world author}
    scenery rock, open: {my ~lost}
    group set box ~proper a;; set box plural; within ana set my ~private
    restore rule 3 once use box then countdown box ~on 2
    rule 3 when use box then set my ~mapping
    make box was:=~open ["{my ~lost}",false]
    make box was:+open null => make box was:=open null
    make cave was:.scene "{my ~lost}"
    say set box open
    room set box open {my lost}`);
});

Deno.test("labels, quests, spells and words that are now keywords are renamed or quoted", () => {
  assertRewrites(`
    room Hall
    label ~or
    item key
    set it label ~is
    connect or ~or cave
    place ~is in ~or
    set exit or ~or key ~is
    set box home ~or
    quest ~else Or else
    spell ~or 2
    set player ann quest:~else done
    when cast ~or on ~is if ~is ~is and in ~or or doing ~else then finish ~else and move ~or
    when command "rub THING" in world if my thing = ~is then "{~is is on}"
    when say or in ~or if my x = else then set my x or => when say "or" in ~or if my x = "else" then set my x "or"`);
});

Deno.test("a library's value is told from the author's own, and its phrases are passed over", () => {
  assertRewrites(`
    make player ann hunger 3
    set player ann ~hunger 9
    when polish box twice if moon is full and my ~hunger then feed 3 "{my ~hunger}" and set my ~lost`);
});

Deno.test("a new name is one that the files do not use", () => {
  assertRewrites("set my open => set my ~~open\nset my own_open");
});

Deno.test("a flag's text becomes 1, and an item loses the verbs that never reached it", () => {
  assertRewrites(`
    set cave dark no => set cave dark 1
    set box dark no
    set cave dark yes
    when use box if here dark = "very much" then set here dark very => when use box if here dark = "1" then set here dark 1
    when use box then make box open no
    set box verbs Take, rub eat => set box verbs rub eat
    set box verbs open => set box verbs use`);
});

Deno.test("a world or an area is an adventure while it has rules and states no style", () => {
  const [on, off] = ["/make world style adventure", "/unmake world style"];
  assertEquals(
    settled(`when join then win
      /within ana when join then win
      /make world style plain
      ${off}
      destroy rule 0
      /within ana destroy rule 1`),
    [
      `when join then win; ${on}`,
      `/within ana when join then win; /within ana ${on}`,
      "/make world style plain",
      `${off}; ${on}`,
      `destroy rule 0; ${off}`,
      `/within ana destroy rule 1; /within ana ${off}`,
    ],
  );
});

Deno.test("the origins that were added give way when the world starts to keep its own", () => {
  const lines = settled(`item ball
    place item 0 room 0
    place item 0 player builder
    /make world resettable 1`);
  assertEquals(lines.slice(2), [
    'place item 0 player builder; /make item 0 was:.place "room 0"',
    "/unmake item 0 was:.place",
  ]);
});

Deno.test("with no record, reset takes back what play could have done, and keeps the rest", () => {
  const game = oldSave(
    `room Cave
    place player Ann room 1
    item key
    place item 0 player ann
    item gem
    place item 1 room 1
    item rock
    place item 2 room 1
    set room 1 dark 1
    set player ann rings 2
    when enter room 1 then unset here dark and add my rings 1`,
    `place item 1 player ann
    place item 2 room 0
    unset room 1 dark
    set room 1 hint Look up`,
  );
  playerIn(game, "Builder")("reset");
  assertEquals(game.world.items().map(({ place }) => place), ["room 0", "room 1", "room 0"]);
  const names = game.world.attributes.allValues().map(({ name }) => name);
  assertEquals(names.sort(), ["dark", "hint", "style"]);
});

Deno.test("a count of varying text goes to each thing that holds the text", () => {
  const scene = "{cycle: Dust.|Cobwebs {if my lost: again|at last}.|Mice.}";
  const ann = playerIn(
    oldSave(`place player Ann room 0
      when join then "Hello."
      item hat
      describe 0 0 ${scene}
      place item 0 room 0
      item cap
      describe 1 0 ${scene}
      place item 1 room 0
      /make player ann told:zhq95o 1`),
    "Ann",
  );
  for (const name of ["hat", "cap"]) {
    assertStringIncludes(ann(`examine ${name}`), "Cobwebs at last");
  }
});
