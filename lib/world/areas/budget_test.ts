// What an area's rules and size can cost, and that its players can always get out.
import { assert, assertEquals, assertMatch, assertStringIncludes } from "@std/assert";
import { loadFile } from "../../game/save/loader.ts";
import { stateOf, Table } from "../game_testing.ts";
import { SOURCE, WALK } from "../samples/clockwork_testing.ts";
import { ALLOWANCE } from "../tables/budget.ts";
import { WorldGame } from "../world_game.ts";
import { classroom } from "./areas_testing.ts";

const TOO_MUCH = "That is more than the game can do in one command, so nothing happened.";
const LONG_VALUE = `set world v ${"x".repeat(2000)}`;
const FLOOD = `"${"{world v}".repeat(218)}"`;

function times(count, line) {
  return Array.from({ length: count }, (_, index) => line(index));
}

/** Rules for an event that are too much together. The first is rule 0. */
function heavyRules(event) {
  const gifts = times(180, () => "give x").join(" and ");
  return ["item thing", "label x", ...times(20, () => `when ${event} then ${gifts} and continue`)];
}

Deno.test("a command that does too much is taken back, and the author is told the rule", () => {
  const zap = 'command "zap" in world';
  const printing = [LONG_VALUE, `when ${zap} then add world n 1 and ${FLOOD} and ${FLOOD}`];
  for (const lines of [printing, heavyRules(zap)]) {
    const { table, ana, cy } = classroom();
    ana(...lines);
    cy("visit ana");
    table.heardBy("Ana");
    const before = stateOf(table.game);
    assertEquals(cy("zap"), `${TOO_MUCH} To get out of this area, type: /leave`);
    assertStringIncludes(cy("wait. zap"), TOO_MUCH);
    assertEquals(stateOf(table.game), before);
    const [, id] = /^Warning: in ana, rule (\d+) \(when command "zap" in world\) does or prints too/
      .exec(table.heardBy("Ana"));
    assertStringIncludes(ana("zap"), `rule ${id} (when`);
    assertMatch(ana("check"), new RegExp(`ule ${id} .* too much`));
    ana(`destroy rule ${id}`);
    assert(!new RegExp(`ule ${id} .* too much`).test(ana("check")));
    table.assertSaved();
  }
});

Deno.test("an author who is away is told at their next login", () => {
  const { table, ana, cy } = classroom();
  ana(...heavyRules("say boo in world"));
  table.leave("Ana");
  assertStringIncludes(cy("visit ana", "say boo"), TOO_MUCH);
  assertMatch(table.join("Ana"), /Warning: in ana, rule \d+ \(when say boo in world\)/);
});

Deno.test("no rule keeps a player in, or out of the game, or keeps a builder from mending it", () => {
  const events = ["join", "enter here", "turn world", "go out here", 'command "leave" in world'];
  for (const event of events) {
    const { table, builder, ana, cy } = classroom();
    cy("visit ana");
    ana(...heavyRules(event));
    table.leave("Cy");
    assert(!table.game.join("Cy").refused, event);
    for (const [name, type] of [["cy", cy], ["ana", ana]]) {
      type("leave");
      assertEquals(table.game.whereIs(name), 0, event);
    }
    cy("visit ana");
    assertEquals(table.game.whereIs("cy"), /join|enter/.test(event) ? 0 : 1, event);
    for (const type of [ana, builder]) {
      assertStringIncludes(type("visit ana", "reset"), "Reset the area ana.", event);
    }
    assertEquals([ana("destroy rule 0"), builder("destroy rule 1")], [
      "Destroyed rule 0",
      "Destroyed rule 1",
    ]);
    table.assertSaved();
  }
});

Deno.test("no exit or rule can take the forced way out", () => {
  const { table, ana, cy } = classroom();
  ana("connect leave here here", "connect /leave here here", "connect ／leave here here");
  ana('when type "leave" in world then stop', 'when command "／leave" in world then stop');
  cy("visit ana", "/leave");
  assertEquals(table.game.whereIs("cy"), 0);
});

Deno.test("a view that is too much says so, and tells its author why", () => {
  const hidden = `set it visible if ${times(150, () => "not my a").join(" and ")}`;
  const causes = [
    [/rule 0 \(when look/, LONG_VALUE, `when look here then ${FLOOD} and ${FLOOD}`],
    [/room 1 .* prints too much/, LONG_VALUE, `scene here ${FLOOD}${FLOOD}`],
    [/the value visible of item/, ...times(60, () => ["item thing", hidden]).flat()],
    [/room 1 .* too many things/, ...times(9000, (n) => `item thing ${n}`)],
  ];
  for (const [cause, ...lines] of causes) {
    const { table, ana, cy } = classroom();
    cy("visit ana");
    ana(...lines);
    const text = "There is too much here to show. To get out of this area, type: /leave";
    assertEquals(table.game.view("cy", true).description, text);
    assertMatch(table.game.view("ana").description, cause);
    assertMatch(ana("check"), new RegExp(cause, "i"));
    cy("leave");
    assertEquals(table.game.whereIs("cy"), 0);
  }
});

Deno.test("a room that is too much for a map is drawn without its exits", () => {
  const { table, ana } = classroom();
  ana(...times(2000, (n) => `connect e${n} here here`));
  const atlas = table.game.atlas.seenBy("cy");
  assertEquals([atlas.site(1).exits.length, atlas.site(2).exits.length], [0, 1]);
});

Deno.test("real games stay far below the budget, and the main world may be of any size", () => {
  const lines = SOURCE.split("\n").filter((line) => line !== "set player Pip computer");
  const clockwork = new Table(lines.join("\n"));
  const [ada, { budget }] = [clockwork.seat("Ada"), clockwork.game.world];
  for (const line of WALK) {
    const before = budget.spent;
    ada(line);
    clockwork.game.view("ada", true);
    assert(budget.spent - before < ALLOWANCE / 5, `${line}: ${budget.spent - before}`);
  }
  const { table, ana } = classroom();
  const gift = `everyone "${
    "Hear, hear! ".repeat(20)
  }" and everyone give x and everyone add my score 1`;
  ana("item thing", "label x", `when command "feast" in world then ${gift} and shout "Feast!"`);
  for (let n = 0; n < 1000; n++) table.seat(`P${n}`)("visit ana");
  assertStringIncludes(ana("feast"), "Hear, hear!");
  assertEquals(table.carriedBy("P999"), ["A thing"]);
  const heap = new Table(times(30_000, (n) => `item thing ${n}`).join("\n"));
  heap.seat("Ann")("pick all");
  assertEquals(heap.carriedBy("Ann").length, 30_000);
});

Deno.test("a quota counts text, wherever it is kept", () => {
  const long = "x".repeat(31_000);
  const ways = [
    (n) => ["item thing", `describe it 0 ${n}${long}`],
    (n) => [`item ${n}${long}`],
    (n) => [`room R${n}`, `scene it ${long}`],
    (n) => [`connect e${n}${long} here here`],
    (n) => [`set world v${n}${long} 1`],
    (n) => [`set player Cy v${n} ${long}`],
  ];
  for (const way of ways) {
    const { table, ana } = classroom();
    const full = times(200, way).findIndex((lines) => lines.some((it) => /is full/.test(ana(it))));
    assert(full > 30, `${way(0)[0].slice(0, 20)}: ${full}`);
    assert([...table.game.snapshot()].join("\n").length < 5_000_000);
  }
});

Deno.test("an area that is over its quota can be made smaller, a little at a time", () => {
  const { table, builder, ana } = classroom();
  ana("item thing", `describe it 0 ${"x".repeat(2000)}`, `scene here ${"x".repeat(2000)}`);
  builder("quota ana 3");
  assertStringIncludes(ana(`scene here ${"x".repeat(2400)}`), "is full");
  assert(!ana(`scene here ${"x".repeat(1000)}`).includes("is full"));
  assertEquals(ana("destroy item 1"), "Destroyed item 1");
  table.assertSaved();
});

Deno.test("play cannot fill an area without end, from inside or by coming in", () => {
  const { table, world, builder, ana, cy } = classroom();
  ana("item thing", "label x", "when join then give x and give x");
  builder("quota ana 10");
  for (let n = 0; n < 30; n++) cy("leave", "visit ana");
  assertStringIncludes(cy("visit ana"), "is full");
  assert(world.areas.sizeOf("ana") <= 20);
  table.leave("Ana");
  assert(!table.game.join("Ana").refused);
});

Deno.test("a long rule is saved in step with what was typed, and its export loads", () => {
  const { table, ana } = classroom();
  const lines = ['when join then "a"', ...times(520, (n) => `and "${n}${"x".repeat(2000)}"`)];
  const start = table.save.length;
  assertStringIncludes(ana(...lines), "Rule 0 would be longer than 20000 characters.");
  assert(table.save.slice(start).join("\n").length < 21_000);
  ana("undo", "redo", "rule 0 and stop");
  table.assertSaved();
  const file = (lines) =>
    loadFile(new WorldGame(), new TextEncoder().encode(lines.join("\n")), "f");
  const made = new WorldGame();
  for (const line of lines) made.load(line);
  assertEquals(file([...made.snapshot()]).faults, []);
});

Deno.test("a student's undo reaches far, but not without end", () => {
  const { ana } = classroom();
  ana(...times(3000, (n) => `rename room 1 Room ${n}`));
  const undone = times(3000, () => ana("undo")).filter((it) => it.startsWith("Undid")).length;
  assert(undone >= 2000 && undone <= 2500, `${undone}`);
});

Deno.test("a private copy of an area has a budget, and cannot grow without end", async () => {
  const { table, ana } = classroom();
  ana(...heavyRules('command "zap" in world').slice(0, 3));
  const clock = { now: () => 0, unixTime: () => 0, sleep: () => Promise.resolve() };
  const { data: copy } = await table.game.workshop.copy("ana", 1, clock);
  copy.join("Tester");
  const replies = times(40, () => copy.run("tester", "zap").reply.join());
  assertStringIncludes(replies.at(-1), "This copy of the area is full.");
});

Deno.test("check and solve decline an area that is too bulky to read while others wait", () => {
  const { table, ana } = classroom();
  ana(...times(100, () => `when join if ${times(160, () => "my a").join(" and ")} then win`));
  assertMatch(ana("check"), /^1 warning:\n.*mugServer --check/);
  assertStringIncludes(table.game.solve("ana", "").refusal[0], "mugServer --solve");
});

Deno.test("a rule's describe in a frozen area is play, which reset takes back", () => {
  const { table, world, builder, ana } = classroom();
  ana("scene here As built.", 'when command "paint TEXT" in world then describe here "{my text}"');
  builder("freeze ana");
  const step = table.game.run("ana", "paint Rude words");
  table.keep(step);
  assertEquals([world.room(1).scene, step.built], ["Rude words", undefined]);
  builder("reset ana");
  assertEquals(world.room(1).scene, "As built.");
  table.assertSaved();
});

Deno.test("an open area's things that cost too much elsewhere lose their rules there, and only there", () => {
  const hiding = `set it visible if ${times(140, () => "not my a").join(" and ")}`;
  const [adding, talk] = [times(100, () => "add x n 1").join(" and "), '"Tick." and continue'];
  const tricks = [
    times(80, () => ["item thing", hiding]).flat(),
    ["item thing", "label x", ...times(40, () => `when pick x then ${adding} and ${talk}`)],
  ];
  for (const lines of tricks) {
    const { world, table, builder, ana, cy } = classroom();
    builder("unseal ana", 'when pick item 0 then "Bounce."');
    ana("item bell", 'when pick it then "Ding."', ...lines);
    builder(...world.items().slice(2).map(({ id }) => `place item ${id} room 0`));
    assertMatch(table.game.view("cy").items.map(({ label }) => label).join(), /ball/);
    const reply = cy("pick all");
    assertStringIncludes(reply, "Bounce.");
    assertEquals([reply.includes("Tick."), reply.includes(TOO_MUCH)], [false, false]);
    assertMatch(ana("check"), /too much/);
    assertStringIncludes(ana("pick bell"), "Ding.");
    ana(...world.items().slice(2).map(({ id }) => `destroy item ${id}`), "out", "drop bell");
    assertStringIncludes(cy("pick bell"), "Ding.");
  }
});
