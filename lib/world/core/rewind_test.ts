import { assert, assertEquals, assertStringIncludes } from "@std/assert";
import { Random } from "../../die/random.ts";
import { missingFor } from "../tables/references.ts";
import { loaded, Table } from "../game_testing.ts";

const SCHOOL = `
  dig north south Lane
  item box
  set it container
  item gem
  label gem
  set exit north 0 key gem
  area red for Ann
  area blue for Bob
  ${
  ["red", "blue"].map((area) =>
    `visit ${area}
     dig north south Hall
     item box
     set it container
     item bag
     set it container
     item gem
     label gem
     when pick gem then add my score 1 and set world taken
     leave`
  ).join("\n")
}
  player Cy
`;

const PLAYING = [
  ..."pick T,pick T,pick all,drop T,put T in T,put T in T,give T to P,north,south".split(","),
  ..."visit A,visit,visit,leave".split(","),
];
const BUILDING = [
  ..."item T,item T,set it container,label T,label L,dig north south New,dig up down Loft".split(
    ",",
  ),
  ..."destroy item I,destroy room R,destroy rule N,place item I item I,place item I room R".split(
    ",",
  ),
  ..."connect north R R,set exit north R key I,rename item I T,scene R Text,set my n N".split(","),
  ..."set item I personal,countdown world t N,when use I then give I,undo,redo,reset".split(","),
];
const RULING = [
  ..."unseal A,seal A,demolish A,area A,grant A P,destroy player Cy,goto R,leave".split(","),
  ..."place player Robo room 0,set player Robo computer,place item I player P".split(","),
];

function playOn(table, random, count) {
  const { world } = table.game;
  for (let step = 0; step < count; step++) {
    const name = random.choose(["Builder", "Ann", "Bob", "Cy", "Di"]);
    if (!world.isConnected(name.toLowerCase())) table.join(name);
    const choices = {
      T: ["box", "bag", "gem"],
      L: ["a", "b"],
      A: ["red", "blue"],
      P: ["Ann", "Bob", "Cy"],
      N: [0, 1, 2, 3],
      I: [0, ...world.items().map(({ id }) => id)],
      R: world.rooms().map(({ id }) => id),
    };
    const kind = random.choose([PLAYING, BUILDING, name === "Builder" ? RULING : PLAYING]);
    table.type(
      name,
      random.choose(kind).replace(/\b[A-Z]\b/g, (slot) => random.choose(choices[slot])),
    );
  }
}

/** Rewinds as a session does, calling `meanwhile` between the steps of the preparation. */
function rewind(table, lines, area, meanwhile = () => {}) {
  const rewinding = table.game.rewind({ player: "builder", lines, area, notice: "Rewound." });
  for (const _ of rewinding.preparation) meanwhile();
  const step = rewinding.finish();
  rewinding.close();
  table.keep(step);
  return step;
}

function recordsOf(world) {
  return [undefined, ...world.areas.names()].flatMap((area) => world.entriesIn(area));
}

function rows(entries) {
  return entries.map((entry) =>
    JSON.stringify(Object.entries(entry).filter(([, field]) => field !== undefined).sort())
  ).sort();
}

function assertSound(table, where) {
  const { world } = table.game;
  for (const entry of recordsOf(world)) assertEquals(missingFor(world, entry), undefined, where);
  for (const lines of [table.save, table.game.snapshot()]) {
    const copy = loaded(lines).world;
    assertEquals([rows(recordsOf(copy)), copy.next], [rows(recordsOf(world)), world.next], where);
  }
}

function started(seed) {
  const table = new Table(SCHOOL, seed);
  table.join("Builder");
  return [table, new Random(seed)];
}

Deno.test("a rewind gives exactly the earlier world, whatever is played while it is prepared", () => {
  for (let seed = 0; seed < 15; seed++) {
    const [table, random] = started(seed);
    const { world } = table.game;
    const moments = [];
    for (let round = 0; round < 4; round++) {
      playOn(table, random, 60);
      moments.push([...table.game.snapshot()]);
      playOn(table, random, 60);
      // With so much to take back, the rewind exchanges the tables.
      const isFar = (seed + round) % 3 === 0;
      if (isFar) table.type("Builder", ...Array(1100).fill("room Spare"));
      const [lines, next] = [random.choose(moments), { ...world.next }];
      let people = [];
      const meanwhile = () => {
        if (random.below(isFar ? 80 : 8) === 0) playOn(table, random, 1);
        people = world.connected().filter((key) => key !== "robo");
      };
      const { save } = rewind(table, lines, undefined, meanwhile);
      assertEquals(save[0] === "/clear", isFar);
      assert(people.every((key) => world.isConnected(key)));
      const past = loaded(lines).world;
      const isLatecomer = (entry) => entry.kind === "player" && !past.current(entry);
      const kept = recordsOf(world).filter((entry) => !isLatecomer(entry));
      assertEquals(rows(kept), rows(recordsOf(past)), `seed ${seed}`);
      assert(Object.keys(next).every((kind) => world.next[kind] >= next[kind]));
      assertSound(table, `seed ${seed}`);
    }
  }
});

Deno.test("a rewind of very much tells everyone, can be taken back, and spoils no other under way", () => {
  const table = new Table("item ball\nplace player Ann room 0\nset player Ann computer");
  const { world } = table.game;
  const first = [...table.game.snapshot()];
  table.seat("Builder")("unset player Ann computer", "item cup");
  table.seat("Ann")("pick ball");
  const second = [...table.game.snapshot()];
  table.seat("Bob");
  table.type("Builder", ...Array(1100).fill("room Spare"));
  const [before, lines] = [rows(recordsOf(world)), [...table.game.snapshot()]];
  const other = table.game.rewind({ player: "builder", lines, notice: "Again." });
  Array.from(other.preparation);
  for (const name of ["Ann", "Bob"]) table.heardBy(name);

  const { checkpoint, built } = rewind(table, first);
  assertEquals([table.heardBy("Ann"), table.heardBy("Bob")], ["Rewound.", "Rewound."]);
  assertEquals([table.game.computers(), [...table.game.company("bob")].length], [[], 3]);
  assertEquals([world.counts().rooms, table.carriedBy("Ann"), built?.player], [1, [], "Builder"]);
  assertEquals(rows(recordsOf(loaded(checkpoint).world)), before);
  assertSound(table);

  table.keep(other.finish());
  assertEquals(rows(recordsOf(world)), before);
  rewind(table, second);
  table.type("Builder", "reset");
  assertEquals(table.seenBy("Ann"), ["A ball", "A cup"]);
  assertSound(table);
});

Deno.test("nobody is left following a player whom a rewind has removed", () => {
  for (const spare of [0, 1100]) {
    const table = new Table("item ball");
    const first = [...table.game.snapshot()];
    const rooms = Array(spare).fill("room Spare");
    table.seat("Builder")("place player Robo room 0", "set player Robo computer", ...rooms);
    table.seat("Ann")("follow Robo");
    rewind(table, first);
    assertEquals(table.heardBy("Ann").includes("no longer following"), true);
    assertEquals(table.game.view("ann", true).choices ?? [], []);
  }
});

Deno.test("an area's rewind brings back its building, and no other's is changed or loses an item", () => {
  let rewinds = 0;
  const building = (entries) =>
    rows(
      entries.filter(({ kind }) => kind === "room" || kind === "rule" || kind === "item")
        .map((entry) => ({ ...entry, place: undefined })),
    );
  for (let seed = 100; seed < 160; seed++) {
    const [table, random] = started(seed);
    const { world } = table.game;
    playOn(table, random, 80);
    const lines = [...table.game.snapshot()];
    playOn(table, random, 120);
    const others = () => recordsOf(world).filter(({ area }) => area !== "red");
    const before = building(others());
    if (rewind(table, lines, "Red").refused) continue;
    rewinds++;
    const past = loaded(lines).world;
    assertEquals(building(world.entriesIn("red")), building(past.entriesIn("red")), `seed ${seed}`);
    assertEquals(building(others()), before, `seed ${seed}`);
    const nowhere = (one) => one.items().filter(({ place }) => place === "nowhere");
    const awaited = world.attributes.allValues().filter(({ name }) => name === "kept")
      .flatMap(({ text }) => text.split(" ").map(Number));
    const lost = nowhere(world).filter(({ id, area }) =>
      area === "red" && !awaited.includes(id) && past.item(id).place !== "nowhere"
    );
    assertEquals(lost, [], `seed ${seed}`);
    assertSound(table, `seed ${seed}`);
  }
  assert(rewinds > 40);
});

Deno.test("a game can be rewound to one that has used the same ids for other things", () => {
  for (let seed = 200; seed < 220; seed++) {
    const [[table, random], [other, otherRandom]] = [started(seed), started(seed + 50)];
    playOn(table, random, 150);
    playOn(other, otherRandom, 150);
    rewind(table, other.game.snapshot());
    const things = ({ game }) =>
      rows(recordsOf(game.world).filter(({ kind }) => kind !== "player"));
    assertEquals(things(table), things(other), `seed ${seed}`);
    assertSound(table, `seed ${seed}`);
  }
});

Deno.test("an area's rewind moves and tells only its own players, and keeps others' undo", () => {
  const [table] = started(1);
  const [ann, bob] = [table.seat("Ann"), table.seat("Bob")];
  const lines = [...table.game.snapshot()];
  ann("visit", "dig down up Pit", "down");
  bob("visit", "item rope");
  table.type("Builder", "freeze red");
  table.heardBy("Bob");
  assertEquals(rewind(table, lines, "red").built.areas, ["red"]);
  assertEquals([table.roomOf("Ann"), table.heardBy("Bob")], ["red", ""]);
  assertStringIncludes(table.heardBy("Ann"), "Rewound.");
  assertStringIncludes(ann("item cup"), "frozen");
  assertStringIncludes(bob("undo"), "Undid: item rope");
});

Deno.test("a demolished area comes back with its way in and its builders", () => {
  const [table] = started(1);
  const lines = [...table.game.snapshot()];
  const before = rows(recordsOf(table.game.world));
  table.type("Builder", "demolish red", "area green");
  assertStringIncludes(rewind(table, lines, "green").reply[0], "was made after that");
  assertStringIncludes(rewind(table, lines, "pink").reply[0], "no area called pink");
  table.type("Builder", "demolish green");
  rewind(table, lines, "red");
  assertEquals(rows(recordsOf(table.game.world)), before);
});

Deno.test("after a rewind, reset still knows where things were built", () => {
  const [table] = started(1);
  const ann = table.seat("Ann");
  ann("visit", "pick gem", "north", "drop gem");
  const lines = [...table.game.snapshot()];
  ann("pick gem", "destroy item gem");
  rewind(table, lines, "red");
  assertEquals(table.seenBy("Ann"), ["A gem"]);
  ann("reset");
  assertEquals([table.roomOf("Ann"), table.seenBy("Ann").includes("A gem")], ["red", true]);
});

Deno.test("one who had not begun at the checkpoint is welcomed again, and nobody else is", () => {
  const table = new Table("quest main Win\nwhen join then start main and add my score 1");
  table.join("Ann");
  const lines = [...table.game.snapshot()];
  const names = ["Ann", "Builder", "Bob"];
  for (const name of names.slice(1)) table.join(name);
  const progress = () =>
    names.map((name) => table.type(name, "quests") + table.type(name, "score"));
  const before = progress();
  assertStringIncludes(before[2], "Win");
  rewind(table, lines);
  assertEquals(progress(), before);
  assertSound(table);
});
