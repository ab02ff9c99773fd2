// No command and no rule of one builder changes what is another's. The lines are drawn from the
// forms of every verb, event, condition and effect, so the test grows with the engine.
import { assert, assertEquals } from "@std/assert";
import { Table } from "../game_testing.ts";
import { Random } from "../../die/random.ts";
import { BUILDING } from "../core/verb.ts";

/** Stands for a future mechanic that knows nothing of areas. */
const CARELESS = {
  name: "careless",
  verbs: [{
    ...BUILDING,
    name: "tarnish",
    usage: ["tarnish ID"],
    help: "Halves any item's worth.",
    run: ({ world }, id) => tarnish(world, Number(id)),
  }],
  effects: [{
    name: "tarnish",
    forms: ["tarnish PERCENT"],
    help: "Halves any item's worth.",
    run: ({ world }, [id]) => tarnish(world, Number(id)),
  }],
};

function tarnish(world, id) {
  const item = world.item(id);
  if (item) world.change(item, { ...item, value: item.value - 1 });
}

const AREA = `dig north south Cellar
  label cellar
  item box
  label box
  set box container
  item rat
  label rat
  set rat health 3
  set rat wander 50
  item key
  label key
  quest main A quest
  spell zap 1
  countdown world fuse 900`;
const WORLD = `item ball\nlabel ball\nset world fuse 1\narea ana for Ana\narea ben for Ben
  ben\n${AREA}\nout\nana\n${AREA}\nout`;

function lineMaker(random: Random, { rulebook }) {
  const pick = (list: string) => random.choose(list.split(","));
  const id = () => String(random.below(9));
  const [room, item] = [
    () => pick(`here,cellar,${id()}`),
    () => pick(`box,rat,key,key,ball,${id()}`),
  ];
  const player = () => pick("Ana,Ben,Cy,Builder,Dee");
  const place = () => pick(`here,cellar,box,rat,room ${id()},item ${id()}`);
  const property = () => random.choose(rulebook.values).name.replace(/:$/, ":ben");
  const number = () => pick("0,1,2,3,5");
  const slots = {
    ROOM: room,
    FROM: room,
    TO: room,
    ITEM: item,
    THING: item,
    LABEL: item,
    ID: id,
    PLACE: place,
    SUBJECT: () => pick(`my,world,${place()},${place()},player ${player()},exit out ${room()}`),
    PLAYER: player,
    AREA: () => pick("ana,ben,all"),
    EXIT: () => pick("north,south,out,ben,up"),
    BACK: () => pick("south,out,down"),
    NAME: () => pick(`fuse,main,${player()},${property()},${property()}`),
    PROPERTY: property,
    QUEST: () => "main",
    SPELL: () => "zap",
    N: number,
    AMOUNT: number,
    PERCENT: id,
    MANA: number,
    VALUE: number,
    TEXT: () => pick(`${id()},${place()},if has key`),
    '"TEXT"': () => '"Text"',
    WORD: () => pick("zap,anything,ball"),
    COMMAND: () => command(),
    CONDITION: () => phrase(rulebook.conditions),
    EFFECT: () => phrase(rulebook.effects),
  };
  const fill = (form: string) =>
    form.replace(/\[([^\]]*)\]/g, (_, part) => pick(`${part.replaceAll(",", "")},`)).split(" ")
      .map((word) => random.choose(word.split("|")))
      .map((word) => slots[word]?.() ?? (/^[A-Z]/.test(word) ? item() : word)).join(" ").trim();
  const phrase = (table) => fill(random.choose(random.choose([...table.values()]).forms));
  const command = (verbs = rulebook.dispatcher.verbs) =>
    fill(random.choose(random.choose(verbs).usage));
  const playing = rulebook.dispatcher.verbs.filter((verb) => !verb.builderOnly);
  const rule = () => {
    const event = random.below(2) === 0 ? phrase(rulebook.events) : pick("turn here,use key,join");
    const condition = random.below(4) === 0 ? ` if ${phrase(rulebook.conditions)}` : "";
    return `when ${event}${condition} then ${phrase(rulebook.effects)} and continue`;
  };
  return {
    building: () => random.below(2) === 0 ? rule() : command(),
    playing: () =>
      random.below(2) === 0 ? command(playing) : pick("wait,use key,north,south,pick all"),
  };
}

function rowsOf(entries) {
  return entries.map((entry) => JSON.stringify(Object.entries(entry).sort())).sort();
}

/** All that is not Ana's, but for where she and Cy stand and the maps that they keep. */
function othersRecords({ game: { world } }: Table) {
  const isTheirs = ({ key, name }) =>
    key === "ana" || key === "cy" || /^(?:found:|mapping$)/.test(name);
  return rowsOf([
    ...world.entriesIn("ben"),
    ...world.entriesIn(undefined).filter((it) => !isTheirs(it)),
  ]);
}

function seated(seed: number) {
  const table = new Table(WORLD, seed, [CARELESS]);
  table.join("Builder");
  table.seat("Ben")("ben", "pick key", "set player Ben score 4");
  for (const name of ["Ana", "Cy"]) table.seat(name)("ana");
  return table;
}

/** Types a line from inside Ana's area, and says whether it changed anything. */
function typeInside(table: Table, name: string, line: string) {
  const { world } = table.game;
  if (world.areaOf(`player ${name.toLowerCase()}`) !== "ana") table.type(name, "/visit ana");
  const saved = table.save.length;
  table.type(name, line);
  return table.save.length > saved;
}

Deno.test("nothing that one builder types, and no rule of theirs, changes what is another's", () => {
  let changes = 0;
  for (let seed = 1; seed <= 8; seed++) {
    const [table, random] = [seated(seed), new Random(seed)];
    const make = lineMaker(random, table.game.world);
    const others = othersRecords(table);
    for (let step = 0; step < 500; step++) {
      const name = random.below(5) === 0 ? "Cy" : "Ana";
      const line = random.below(3) === 0 ? make.playing() : make.building();
      if (!typeInside(table, name, line)) continue;
      changes++;
      assertEquals(othersRecords(table), others, `seed ${seed}, step ${step}: ${name}: ${line}`);
    }
    table.assertSaved();
  }
  assert(changes > 800, `only ${changes} lines did anything`);
});

Deno.test("a verb and an effect that know nothing of areas are confined too", () => {
  const table = seated(1);
  const worths = () => [0, 1, 4].map((id) => table.game.world.item(id).value);
  table.type("Ana", "tarnish 0", "tarnish 1", "tarnish 4");
  assertEquals(worths(), [0, 0, -1]);
  table.type("Ana", "when use key then tarnish 0 and tarnish 4 and tarnish 1", "use key");
  assertEquals(worths(), [0, 0, -2]);
});

Deno.test("reset takes back whatever play can do", () => {
  for (let seed = 1; seed <= 12; seed++) {
    const [table, random] = [seated(seed), new Random(seed)];
    const [{ world }, make] = [table.game, lineMaker(random, table.game.world)];
    for (let step = 0; step < 200; step++) typeInside(table, "Ana", make.building());
    // Those who stay would join again, which is play.
    const reset = () => {
      for (const name of ["Ana", "Cy"]) table.leave(name);
      table.type("Builder", "reset ana");
    };
    reset();
    const built = rowsOf(world.entriesIn("ana"));
    for (const name of ["Ana", "Cy"]) table.join(name);
    for (let step = 0; step < 100; step++) typeInside(table, "Cy", make.playing());
    assert(rowsOf(world.entriesIn("ana")).join() !== built.join(), `seed ${seed} played nothing`);
    reset();
    assertEquals(rowsOf(world.entriesIn("ana")), built, `seed ${seed}`);
    table.assertSaved();
  }
});
