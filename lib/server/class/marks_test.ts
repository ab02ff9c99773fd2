import { assertEquals, assertMatch, assertStringIncludes } from "@std/assert";
import { createStoryGame } from "../../story/mod.ts";
import { testStory } from "../../story/probe/probe_testing.ts";
import { gameFrom } from "../../world/game_testing.ts";
import { TestServer } from "../session/hub_testing.ts";
import { Marks } from "./marks.ts";

const GAME = ["visit", "dig down up Cellar", "down", "item ring", "label ring", "item cup"];

/** Ana's area is won by `down` and `take ring`. Ben stands at its start. */
async function lesson() {
  const server = new TestServer();
  const [builder, ana, ben] = [
    await server.connect("Builder"),
    await server.connect("Ana"),
    await server.connect("Ben"),
  ];
  const type = async (client, ...lines) => {
    let reply = "";
    for (const line of lines) reply = await client.ask(line);
    return reply;
  };
  await builder.ask("area ana for Ana");
  await type(ana, ...GAME, "when pick ring then win");
  await ben.ask("visit ana");
  const record = () =>
    server.hub.session.marks.finishesOf("ana").map(({ name, moves }) => `${name} ${moves}`);
  return { server, builder, ana, ben, type, record };
}

Deno.test("a finish has its time and moves, and nothing that a builder does changes it", async () => {
  const { server, builder, ana, ben, type, record } = await lesson();
  await builder.ask("checkpoint before");
  server.clock.time += 60_000;
  await type(ben, "look", "west", "down", "inventory", "take sword", "take cup", "take ring");
  const [finish] = server.hub.session.marks.finishesOf("ana");
  assertEquals([finish.name, finish.moves, finish.time >= 1_800_000_060], ["Ben", 3, true]);
  await type(ana, "unset player Ben won", "undo", "reset");
  await type(ben, "down", "take ring");
  await type(builder, "reset all", "rewind before ana", "rewind before", "destroy player Ben");
  await type(builder, "demolish ana", "undo");
  assertEquals(server.hub.session.marks.finishesOf("ana"), [finish]);
  assertEquals(record(), ["Ben 3"]);
  assertMatch(await builder.ask("areas ana"), /Finished by: Ben\n Ben finished at .*, in 3 moves/);
});

Deno.test("a new area has none of the finishes or moves of an old one of its name", async () => {
  const { builder, ana, ben, type, record } = await lesson();
  await type(ben, "down", "take ring");
  await type(builder, "checkpoint old", "demolish ana", "area ana for Ana");
  assertEquals(record(), []);
  await type(builder, "undo", "undo");
  assertEquals(record(), ["Ben 2"]);

  await type(builder, "demolish ana", "area ana for Ana");
  await type(ana, ...GAME, "when pick ring then win");
  await type(ben, "visit ana", "down", "take cup", "take ring");
  assertEquals(record(), ["Ben 3"]);
  await type(builder, "checkpoint new", "rewind old ana");
  assertEquals(record(), ["Ben 2"]);
  await builder.ask("rewind new");
  assertEquals(record(), ["Ben 3"]);
});

Deno.test("an area of a new game has none of the last game's finishes", async () => {
  const { server, ben, type } = await lesson();
  await type(ben, "down", "take ring");
  const { keys, hub: { session: { game } } } = server;
  const next = gameFrom([]);
  next.join("Builder");
  next.run("builder", "area ana for Ana");
  assertEquals(new Marks(next, keys).countOf("ana"), 0);
  assertEquals(new Marks(gameFrom([...game.snapshot()]), keys).countOf("ana"), 1);
});

Deno.test("a value neither makes a finish nor stands in the way of one", async () => {
  const { builder, ana, ben, type, record } = await lesson();
  assertMatch(await ana.ask("set player Ben won"), /won/);
  assertStringIncludes(await builder.ask("areas"), "Finished by: nobody");
  await type(ben, "down", "take ring");
  assertEquals(record(), ["Ben 2"]);
});

Deno.test("a chain or a list saves no moves, and what follows the win costs none", async () => {
  const { ben, record } = await lesson();
  await ben.ask("down. look. up. down. take cup and ring. up");
  assertEquals(record(), ["Ben 5"]);
});

Deno.test("a reset starts the count again, and leaving does not", async () => {
  const { ana, ben, type, record } = await lesson();
  await type(ben, "down", "up");
  await ana.ask("reset");
  await type(ben, "down", "leave", "up", "down", "visit ana", "down", "take ring");
  assertEquals(record(), ["Ben 4"]);
});

Deno.test("a run in which building had a part is not on record, and the player is told", async () => {
  const { builder, ana, ben, type, record } = await lesson();
  assertStringIncludes(await type(ana, "take ring"), "does not go on record");
  await type(ana, "reset", "goto 3", "take ring");
  assertStringIncludes(await ana.ask("score"), "You have won");
  await type(ana, "reset", "place player Ben room 3");
  assertStringIncludes(await ben.ask("take ring"), "You have won");
  await type(ana, "reset", "when drop ring then win", "place ring in player Ben");
  assertStringIncludes(await ben.ask("drop ring"), "You have won");
  await type(ana, "place ring in room 3", "reset");
  assertStringIncludes(await type(builder, "goto 3", "take ring"), "You have won");
  assertEquals(record(), []);
  await type(ana, "reset", "rules", "check", "down", "take ring");
  assertEquals(record(), ["Ana 2"]);
});

Deno.test("a rule that hands a win to whoever comes in makes no finisher", async () => {
  for (const rule of ["when join then win", "when enter here then win"]) {
    const { server, ana, ben, type, record } = await lesson();
    await type(ben, "down", "leave");
    await type(ana, "up", rule);
    assertStringIncludes(await ben.ask("visit ana"), "You have won");
    await ana.ask("reset");
    await ben.ask("quit");
    await server.connect("Ben");
    assertEquals(record(), [], rule);
  }
});

Deno.test("the main world has a record of its own", async () => {
  const game = gameFrom(["item ring", "label ring", "item cup", "when pick ring then win"]);
  const server = new TestServer({ game });
  const ben = await server.connect("Ben");
  for (const line of ["take cup", "drop cup", "take ring"]) await ben.ask(line);
  const reply = await (await server.connect("Builder")).ask("areas");
  assertMatch(reply, /The main world\. Finished by: Ben\n Ben finished at .*, in 3 moves/);
});

Deno.test("a world that cannot be won counts no moves", () => {
  const game = gameFrom(["item ring"]);
  game.join("Ben");
  assertEquals(game.run("ben", "pick ring").progress, undefined);
});

Deno.test("a story's finisher has their own moves, or everyone's if all steer one character", async () => {
  const walk = Deno.readTextFileSync(
    new URL("../../../testdata/stories/lighthouse.walk", import.meta.url),
  )
    .split("\n").filter((line) => /^\w/.test(line));
  const moves = [];
  for (
    const [together, detour] of [["each", ["east", "west"]], ["one", []], ["one", ["east", "west"]]]
  ) {
    const game = createStoryGame(testStory("lighthouse.z5").bytes, "story", 1, together);
    game.start();
    const server = new TestServer({ game });
    const [ann, bob] = [await server.connect("Ann"), await server.connect("Bob")];
    for (const line of detour) await bob.ask(line);
    for (const line of walk) await ann.ask(line);
    await (await server.connect("Builder")).ask("newgame yes");
    const [finish, ...others] = server.hub.session.marks.finishesOf(undefined);
    assertEquals([finish.name, others], ["Ann", []]);
    moves.push(finish.moves);
  }
  assertEquals(moves, [walk.length, walk.length, walk.length + 2]);
});
