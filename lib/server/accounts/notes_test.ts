import { assert, assertEquals, assertMatch, assertStringIncludes } from "@std/assert";
import { gameFrom } from "../../world/game_testing.ts";
import { TestServer } from "../session/hub_testing.ts";
import { Keys } from "./keys.ts";

/** A server on which Bob is known and away. */
async function withBobAway(keys = new Keys()) {
  const server = new TestServer({ game: gameFrom(["player Bob"]), keys });
  const logIn = async () => await (await server.connect()).ask("player Bob");
  const [builder, ann] = [await server.connect("Builder"), await server.connect("Ann")];
  return { server, keys, builder, ann, logIn };
}

Deno.test("a note waits over a restart, is read once, and leaves the keys as they were", async () => {
  const { keys, ann } = await withBobAway();
  assertEquals(
    await ann.ask("note bob: Meet  at #5?"),
    "Bob will get your note at their next login.",
  );
  const text = keys.snapshot().join("\n");
  assertMatch(text, /^note bob ann \d+ Meet {2}at #5\?$/);
  const later = await withBobAway(Keys.parse(new TextEncoder().encode(text), "keys"));
  assertMatch(await later.logIn(), /\nAnn left you a note \(.*\): "Meet {2}at #5\?"$/);
  assertEquals(later.keys.snapshot(), []);
});

Deno.test("a note for someone who is connected is a tell", async () => {
  const { builder, ann } = await withBobAway();
  await builder.ask("note Ann hello");
  assertStringIncludes(await ann.heard(), 'Builder tells you, "hello"');
});

Deno.test("a mute stops a player's notes, and withdraws those that wait", async () => {
  const { builder, ann, logIn } = await withBobAway();
  await ann.ask("note Bob rude");
  await builder.ask("mute Ann");
  assertMatch(await ann.ask("note Bob ruder"), /You are muted/);
  assert(!(await logIn()).includes("rude"));
});

Deno.test("a player who was muted while away is told why at their next login", async () => {
  const { keys, builder, logIn } = await withBobAway();
  await builder.ask("mute Bob shouting");
  await builder.ask("mute Bob swearing");
  const reply = await logIn();
  assertMatch(reply, /\n\[Server\] While you were away \(.*\): Builder has muted you: swearing$/);
  assert(!reply.includes("shouting"));
  assertEquals(keys.snapshot(), ["mute bob"]);
});

Deno.test("notes have limits, which do not keep Builder out", async () => {
  const { keys, builder, ann } = await withBobAway();
  assertMatch(await ann.ask(`note Bob ${"é".repeat(501)}`), /limit is 500 characters/);
  for (let count = 0; count < 10; count++) await ann.ask(`note Bob ${"é".repeat(500)}`);
  assertMatch(await ann.ask("note Bob more"), /10 unread notes from you/);
  keys.accounts.notes.take("bob");
  for (let count = 0; count < 100; count++) {
    keys.accounts.notes.add("bob", { from: "cy", time: 0, text: "x" });
  }
  assertMatch(await ann.ask("note Bob more"), /limit is 100 a player/);
  assertMatch(await builder.ask("note Bob more"), /will get your note/);
});

Deno.test("whoever takes a destroyed player's name does not get their notes", async () => {
  const { builder, ann, logIn } = await withBobAway();
  await ann.ask("note Bob private");
  await builder.ask("destroy player Bob");
  assert(!(await logIn()).includes("private"));
});
