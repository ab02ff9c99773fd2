// What the workshop tells a builder, so that a click does what it says and breaks nothing unseen.
import { assert, assertEquals, assertStringIncludes } from "@std/assert";
import { gameFrom, linesOf, stateOf } from "../../world/game_testing.ts";
import { TestServer } from "../session/hub_testing.ts";
import { TestPage } from "./workshop_testing.ts";

async function setUp(world) {
  const game = gameFrom(linesOf(world));
  const server = new TestServer({ game });
  const page = await TestPage.open(server, "Builder");
  const warnings = async () =>
    (await page.ask("facts", { subject: "world" })).data.warnings.map(({ text }) => text);
  return { game, server, page, warnings };
}

Deno.test("the Door setting makes a real door in one step, and a loose one gets a warning", async () => {
  const { game, server, page, warnings } = await setUp(`
    dig down up Cellar
    item key
    item gate
    set it key item 0
    place it nowhere`);
  const before = stateOf(game);
  await page.edit("exit down 0", await page.field("exit down 0", "door"), "item 1");
  assertEquals(await warnings(), []);
  assertEquals((await page.field("exit up 1", "door")).shown, "gate");
  const ann = await server.connect("Ann");
  await ann.ask("take gate");
  assertStringIncludes(await ann.ask("inventory"), "nothing");
  assertStringIncludes(await ann.ask("down"), "locked");
  await page.send("undo");
  await page.send("destroy player Ann");
  assertEquals(stateOf(game), before);
  await page.send("set exit down 0 door item 1");
  assertEquals(await warnings(), [
    "The value door of the exit down of room 0 (Welcome to the reception hall...) bars nobody: " +
    "item 1 (gate) is not fixed, so players can carry it off.",
  ]);
});

Deno.test("a thing that cannot hold another says how it could, and warns if it does", async () => {
  const { page, warnings } = await setUp(`
    item chest
    item coin
    place it in item 0`);
  assertEquals(await warnings(), [
    "Item 1 (coin) is out of reach: it is inside item 0 (chest), which is no container.",
  ]);
  const maker = async () => (await page.ask("facts", { subject: "item 0" })).data.makeHolder;
  await page.send(await maker());
  assertEquals([await warnings(), await maker()], [[], undefined]);
  await page.send("undo");
  await page.send("when examine item 0 then give item 1");
  assertEquals(await warnings(), []);
});

Deno.test("a deletion is known in advance by name, and so is what it leaves broken", async () => {
  const { page, warnings } = await setUp(`
    item chest
    dig down up Vault
    goto 1
    item key
    set item 0 key item 1
    when enter room 1 then win
    when pick item 1 then "Cold."
    when use item 0 if has item 1 then "Click."`);
  const { gone, dependants } = (await page.ask("losses", { subject: "room 1" })).data;
  const lists = [gone.exits, gone.items, gone.rules, dependants];
  assertEquals(lists.map(({ links }) => links.map(({ name }) => name.slice(0, 17))), [
    ["up", "down"],
    ["key"],
    ["when enter room 1", "when pick item 1 "],
    ["when use item 0 i", "chest"],
  ]);
  assertStringIncludes((await page.send("destroy room 1")).lines.join("\n"), "room 1 then win");
  assertEquals(await warnings(), [
    "The value key of item 0 (chest) names an item that has been destroyed (item 1).",
    "Rule 2 (when use chest) names an item that has been destroyed (item 1).",
  ]);
});

Deno.test("undo names the step that it will take back, also after one is refused", async () => {
  const { game, server } = await setUp("area a for Ana\narea b for Ben\ngrant a Ben");
  const [ana, ben] = [await TestPage.open(server, "Ana", "visit a"), await server.connect("Ben")];
  const named = async () => (await ana.ask("standing", {})).data.undo;
  for (const line of ["item hat", "item box"]) await ana.send(line);
  for (const line of ["visit a", "set item 1 fixed"]) await ben.ask(line);
  assertEquals(await named(), "item box");
  assert((await ana.send("undo")).refused);
  const before = stateOf(game);
  assertEquals([await named(), stateOf(game)], ["item hat", before]);
  await ben.ask("undo");
  assertEquals(await named(), "item box");
  await ben.ask("redo");
  assertEquals([await named(), (await ana.send("undo")).lines], ["item hat", ["Undid: item hat"]]);
});

Deno.test("Builder alone is told whose building a rewind would take back", async () => {
  const { server, page } = await setUp("area a for Ana\narea b for Ben");
  const ana = await TestPage.open(server, "Ana", "visit a", "item early");
  await page.send("checkpoint lesson");
  for (const line of ["item hat", "item box"]) await ana.send(line);
  await TestPage.open(server, "Ben", "visit b", "item cup");
  const [anas, bens] = [["Ana", "a", 2], ["Ben", "b", 1]]
    .map(([player, area, steps]) => ({ player, areas: [area], steps }));
  assertEquals((await page.ask("laterWork", { checkpoint: "lesson" })).data, [anas, bens]);
  const [{ id: step }] = (await page.ask("past", { count: 1 })).data.steps;
  assertEquals((await page.ask("laterWork", { step })).data, [bens]);
  assert((await ana.ask("laterWork", { step })).refused);
});

Deno.test("a door at the edge of an area is fitted to its own side alone", async () => {
  const { server, page } = await setUp("area a for Ana");
  const ana = await TestPage.open(server, "Ana", "visit a", "item gate");
  const reply = await ana.edit("exit out 1", await ana.field("exit out 1", "door"), "item 0");
  assertEquals(reply.lines.at(-1), "The exit out now has a door: item 0 (gate)");
  assertEquals((await page.field("exit a 0", "door")).text, undefined);
});
