import { assert, assertEquals, assertMatch, assertStringIncludes } from "@std/assert";
import { gameFrom, loaded, stateOf } from "../../../world/game_testing.ts";
import { MemoryDisk } from "../../../game/save/disk_testing.ts";
import { createStoryGame } from "../../../story/mod.ts";
import { testStory } from "../../../story/probe/probe_testing.ts";
import { settle, SMALL_WORLD, TestServer } from "../hub_testing.ts";

async function building(options = {}) {
  const game = gameFrom(SMALL_WORLD);
  const server = new TestServer({ game, ...options });
  const [builder, ann] = [await server.connect("Builder"), await server.connect("Ann")];
  return { game, server, builder, ann, rooms: () => game.world.rooms().map(({ name }) => name) };
}

function withoutTimes(text) {
  return text.replace(/\d{4}-\d\d-\d\d \d\d:\d\d/g, "TIME");
}

Deno.test("the history has building, and neither play nor refusals", async () => {
  const { builder, ann } = await building();
  assertEquals(await builder.ask("history"), "The history has nothing to show.");
  for (const line of ["room Cellar", "goto 1", "down", "pick lamp", "destroy room 99", "undo"]) {
    await builder.ask(line);
  }
  await ann.ask("up");
  const lines = "#1 TIME Builder: room Cellar\n#2 TIME Builder: undo";
  assertEquals(withoutTimes(await builder.ask("history")), lines);
  assertEquals(withoutTimes(await builder.ask("history BUILDER")), lines);
  assertEquals(await builder.ask("history Ann"), 'The history has nothing by or in "Ann".');
  assertMatch(await builder.ask("history a b c"), /^Type: history/);
});

Deno.test("the history comes in pages, and says how to ask for the next", async () => {
  const { builder } = await building();
  for (let count = 1; count <= 25; count++) await builder.ask(`room R${count}`);
  for (const subject of ["", "builder ", "player Builder "]) {
    const [hint, ...page] = (await builder.ask(`history ${subject}`)).split("\n");
    assertEquals([hint, page.length], [`For earlier ones: history ${subject}before 6`, 20]);
    const earlier = await builder.ask(`history ${subject}before 6`);
    assertEquals(earlier.match(/R\d+/g), ["R1", "R2", "R3", "R4", "R5"]);
  }
});

Deno.test("a player's use of these words is the world's to answer", async () => {
  const { builder, ann } = await building();
  for (const line of ["history", "checkpoint a", "checkpoints", "rewind 1", "uncheckpoint a"]) {
    assertStringIncludes(await ann.ask(line), "Only Builder can use");
  }
  await builder.ask('when command "rewind tape" in world then "Whirr."');
  assertStringIncludes(await ann.ask("rewind tape"), "Whirr.");
});

Deno.test("an area's builder sees its history and their own, and cannot rewind", async () => {
  const { builder, ann } = await building();
  for (
    const line of [
      "area red for Ann",
      "area blue",
      "within blue item secret",
      "within red item hint",
    ]
  ) {
    await builder.ask(line);
  }
  await ann.ask("visit");
  await ann.ask("item vase");
  const seen = withoutTimes(await ann.ask("history")).split("\n");
  assertEquals(seen.slice(1), [
    "#4 TIME Builder in red: within red item hint",
    "#5 TIME Ann in red: item vase",
  ]);
  assertMatch(await ann.ask("history blue"), /has nothing.*\nYou see only your own/);
  assertEquals((await builder.ask("history area blue")).match(/^#\d/gm), ["#2", "#3"]);
  assertEquals(await ann.ask("rewind 4"), 'Only Builder can use "rewind".');
});

Deno.test("a rewind brings a checkpoint back, tells the players, and can be taken back", async () => {
  const { game, server, builder, ann } = await building();
  await builder.ask("checkpoint lesson 1");
  const { rows } = stateOf(game);
  await ann.ask("pick lamp");
  await ann.ask("up");
  await builder.ask("dig east west Shed");
  const later = structuredClone(stateOf(game));
  await ann.heard();

  const reply = withoutTimes(await builder.ask("rewind Lesson 1"));
  assertStringIncludes(reply, "Rewound the game to the checkpoint lesson-1 (TIME).");
  assertStringIncludes(reply, "To take this back: rewind before 2");
  assertMatch(await ann.heard(), /\[Server\] Builder has rewound the game to .*A lamp/s);
  assertEquals(stateOf(game), { rows, next: later.next });
  assertMatch(await builder.ask("rewind lesson-1"), /Nothing in the game has changed since/);

  await builder.ask("rewind before 2");
  assertEquals(stateOf(game), later);
  assertEquals(server.logged, []);
});

Deno.test("a rewind goes to just after an entry, or just before it, play included", async () => {
  const { game, builder, ann, rooms } = await building();
  await builder.ask("room Cellar");
  await ann.ask("pick lamp");
  await builder.ask("destroy room 1");
  await builder.ask("room Shed");
  await builder.ask("rewind before #2");
  assertEquals([rooms().slice(1), game.world.item(0).place], [["Attic", "Cellar"], "player ann"]);
  await builder.ask("rewind 1");
  assertEquals([rooms().slice(1), game.world.item(0).place], [["Attic", "Cellar"], "room 0"]);
  await builder.ask("rewind 3");
  assertEquals(rooms().slice(1), ["Cellar", "Shed"]);
  assertStringIncludes(await builder.ask("room New"), "4");
});

Deno.test("a player who came after a checkpoint keeps their name and password", async () => {
  const { game, server, builder } = await building();
  await builder.ask("checkpoint early");
  const bob = await server.connect("Bob");
  for (const line of ["password hunter2", "pick lamp", "up", "quit"]) await bob.ask(line);
  await builder.ask("rewind early");
  assertEquals([game.whereIs("bob"), game.world.item(0).place], [0, "room 0"]);
  const again = await server.connect();
  assertMatch(await again.ask("player Bob"), /has a password/);
  assertMatch(await again.ask("player Bob hunter2"), /Builder has rewound the game/);
});

Deno.test("any name is kept as text, and one that is taken or misleading is refused", async () => {
  const disk = new MemoryDisk();
  const { builder } = await building({ disk });
  const names = ["../../x", "a\\b:c*?", "CON", "größe.txt", "100%", "7", "日本語"];
  for (const name of names) assertMatch(await builder.ask(`checkpoint ${name}`), /^Made/);
  assertEquals(disk.names.filter((path) => !/^history\/\w[\p{L}\w%.-]+$/u.test(path)), []);
  for (
    const name of ["con", "auto-9", "#3", "before", "before 3", "x".repeat(41), "/".repeat(55)]
  ) {
    assertMatch(await builder.ask(`checkpoint ${name}`), /already|another name|too long/);
  }
  const { builder: next } = await building({ disk });
  const listed = (await next.ask("checkpoints")).match(/(?<=:\d\d )\S+/g);
  assertEquals(listed, ["auto-1", ...names, "auto-9"]);
  assertMatch(await next.ask("uncheckpoint con"), /^CON is now auto-4/);
  assertMatch(await next.ask("checkpoint con"), /^Made/);
});

Deno.test("a rewind that cannot be done says why, and changes nothing", async () => {
  const disk = new MemoryDisk();
  const { game, builder } = await building({ disk });
  for (const name of ["cut", "bad", "other", "gone"]) await builder.ask(`checkpoint ${name}`);
  const file = (name) => disk.names.find((path) => path.endsWith(`.${name}.txt`));
  disk.put(file("cut"), disk.text(file("cut")).replace("# end\n", ""));
  disk.put(file("bad"), disk.text(file("bad")).replace("connect up", "conect up"));
  disk.put(file("other"), disk.text(file("other")).replace("save 2", "story 2 0"));
  await builder.ask("room Cellar");
  await disk.remove(file("gone"));
  const before = structuredClone(stateOf(game));
  const causes = {
    "cut": "is cut short",
    "bad": "is damaged",
    "other": "is not of this game",
    "gone": "is missing",
    "1": "is missing",
    "nope": 'no checkpoint called "nope"',
    "99": "no entry #99",
  };
  for (const [name, cause] of Object.entries(causes)) {
    assertMatch(
      await builder.ask(`rewind ${name}`),
      new RegExp(`^Nothing was rewound: .*${cause}`),
    );
  }
  assertEquals(stateOf(game), before);
});

Deno.test("there is a checkpoint for each hour in which something changed", async () => {
  const { server, ann } = await building();
  const pass = async (minutes) => {
    server.clock.time += minutes * 60_000;
    server.hub.sweep();
    await settle();
    return server.hub.session.history.checkpoints.map(({ reason }) => reason).join();
  };
  assertEquals(await pass(59), "start");
  assertEquals(await pass(2), "start,hour");
  assertEquals(await pass(300), "start,hour");
  await ann.ask("up");
  assertEquals(await pass(1), "start,hour,hour");
});

Deno.test("what is built while a checkpoint is written is not in it, and is not lost", async () => {
  const disk = new MemoryDisk();
  const { game, server, builder, ann } = await building({ disk });
  const { promise, resolve } = Promise.withResolvers();
  disk.beforeStep = (step) => step === "rename" ? promise : undefined;
  server.clock.time += 3_600_000;
  server.hub.sweep();
  await builder.ask("room During");
  await ann.ask("pick lamp");
  const during = structuredClone(stateOf(game));
  resolve();
  await builder.ask("room After");
  const { history } = server.hub.session;
  const [first, second] = await history.entries(() => true, Infinity, 2);
  assertEquals([first.base, second.base], [1, 2]);
  assertEquals(stateOf(loaded(history.linesAt(history.momentOf(second, "before")))), during);
  assert(
    ![...history.linesAt({ checkpoint: history.checkpoints[1], lines: 0 })].includes("room During"),
  );
  assert([...history.linesAt(history.momentOf(first, "after"))].includes("room During"));
});

for (const together of ["each", "one"]) {
  Deno.test(`a story played with --together ${together} is rewound for everyone`, async () => {
    const { bytes } = testStory("lighthouse.z5");
    const game = createStoryGame(bytes, "story", 1, together);
    game.start();
    const save = [...game.snapshot()];
    const store = { commit: (lines) => Promise.resolve(void save.push(...lines)), close() {} };
    const server = new TestServer({ game, store });
    const [ann, builder] = [await server.connect("Ann"), await server.connect("Builder")];
    const things = () => ["ann", "builder"].flatMap((key) => game.status(key).inventory);
    const [start, firstThings] = [game.view("ann").name, things()];
    await builder.ask("checkpoint jetty");
    await ann.ask("take all");
    await ann.ask("east");
    const later = [game.view("ann").name, things()];
    assert(later[0] !== start);

    assertStringIncludes(await builder.ask("rewind jetty"), "To take this back: rewind before 1");
    assertMatch(await ann.heard(), new RegExp(`Builder has rewound the game.*${start}`, "s"));
    assertEquals([game.view("ann").name, things()], [start, firstThings]);
    await builder.ask("rewind before 1");
    assertEquals([game.view("ann").name, things()], later);
    // Nobody had joined at start-up.
    await builder.ask("rewind auto-1");
    assertEquals([game.view("ann").name, things()], [start, firstThings]);
    assertMatch(await builder.ask("rewind jetty cellar"), /a story has no area/);

    const resumed = createStoryGame(bytes, "story", 2);
    for (const line of save.filter((it) => it[0] !== "#")) {
      assertEquals(resumed.load(line), undefined);
    }
    assertEquals([...resumed.snapshot()], [...game.snapshot()]);
    assertEquals(server.logged, []);
  });
}

Deno.test("an area's last change is never that of an earlier one of its name", async () => {
  const { builder, ann } = await building();
  const lastChange = async () => /Last change: (.*?)\./.exec(await builder.ask("areas cy"))[1];
  await builder.ask("area cy for Ann");
  for (const line of ["visit cy", "item cup"]) await ann.ask(line);
  for (const line of ["demolish cy", "undo"]) await builder.ask(line);
  assertMatch(await lastChange(), /by Ann$/);
  for (const line of ["demolish cy", "area Cy", "grant cy Ann"]) await builder.ask(line);
  assertEquals(await lastChange(), "none");
  for (const line of ["visit cy", "item hat"]) await ann.ask(line);
  assertMatch(await lastChange(), /by Ann$/);
});

Deno.test("a rewind of an area is told from one of the whole game", async () => {
  const { builder } = await building();
  for (const line of ["area cy", "checkpoint one", "visit cy"]) await builder.ask(line);
  for (const line of ["rewind cy", "rewind Cy one"]) {
    assertStringIncludes(await builder.ask(line), 'cy is an area. Type "rewind NAME cy"');
  }
  for (const line of ["item cup", "rewind one", "visit cy", "item hat", "rewind one Cy"]) {
    await builder.ask(line);
  }
  assertMatch(
    await builder.ask("history cy"),
    /Builder: rewind one\n.*Builder in cy: rewind one Cy$/s,
  );
});
