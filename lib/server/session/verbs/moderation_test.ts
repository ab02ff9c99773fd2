import { assert, assertEquals, assertMatch } from "@std/assert";
import { utf8 } from "../../../base/decode_testing.ts";
import { Keys } from "../../accounts/keys.ts";
import { TestServer } from "../hub_testing.ts";

function restarted({ hub: { session }, keys: old }: TestServer) {
  const keys = Keys.parse(utf8(old.snapshot().join("\n")), "keys");
  for (const player of session.online.keys()) session.game.leave(player);
  return new TestServer({ game: session.game, keys });
}

Deno.test("only Builder moderates, and nobody moderates Builder", async () => {
  const server = new TestServer();
  const [builder, ann] = [await server.connect("Builder"), await server.connect("Ann")];
  for (const verb of ["kick", "mute", "ban", "unpassword"]) {
    assertEquals(await ann.ask(`${verb} Ann`), `Only Builder can use "${verb}".`);
    if (verb !== "unpassword") {
      assertEquals(await builder.ask(`${verb} builder`), `You cannot ${verb} Builder.`);
    }
    assertEquals(await builder.ask(`${verb} Zed`), "There is no player called Zed.");
  }
});

Deno.test("a full name never means the classmate whose login is its first word", async () => {
  const server = new TestServer();
  const builder = await server.connect("Builder");
  await builder.ask("enrol Ana Garcia");
  await builder.ask("enrol Ana López, Ben Ng, Ben Okafor");
  const { access, accounts } = server.hub.session;
  const hash = accounts.hashOf("ana");
  for (const verb of ["ban", "mute", "kick", "unpassword"]) {
    assertMatch(await builder.ask(`${verb} Ana Lopez`), /nothing was done.* is Ana-Lopez\.$/);
  }
  assertEquals([access.banned.size, access.muted.size], [0, 0]);
  assertMatch(await builder.ask("slips ana lopez, Ben Ng"), /2 players.*Ana-Lopez.*Ben-Ng/s);
  assertEquals(accounts.hashOf("ana"), hash);

  assertEquals(await builder.ask("ban Ana Garcia was rude"), "Banned Ana.");
  assertEquals(await builder.ask("ban Ben Okafor"), "Banned Ben-Okafor.");
  assertEquals([...access.banned.values()].map(({ reason }) => reason || ""), ["was rude", ""]);
});

Deno.test("a kicked player is told why, and may return", async () => {
  const server = new TestServer();
  const [builder, ann] = [await server.connect("Builder"), await server.connect("Ann")];
  await builder.ask("kick ann calm down");
  assertEquals([await ann.heard(), ann.isClosed], [
    "\n[Server] Builder has kicked you out: calm down\n",
    true,
  ]);
  assertEquals(await (await server.connect()).answerTo("player Ann"), "Your name is  Ann");
});

Deno.test("a mute silences all speech, survives a restart, and can be lifted", async () => {
  const first = new TestServer();
  await first.connect("Ann");
  await (await first.connect("Builder")).ask("mute Ann");
  const server = restarted(first);
  const [ann, builder] = [await server.connect("Ann"), await server.connect("Builder")];
  for (const line of ["say a", "shout a", "emote a", "tell Builder a"]) {
    assertMatch(await ann.ask(line), /muted/);
  }
  assertEquals(await builder.heard(), "");
  assertMatch(await builder.ask("mute"), /So far: Ann/);
  await builder.ask("unmute Ann");
  assertEquals(await ann.ask("say a"), 'You say, "a"');
});

Deno.test("a ban holds the name and its address's new names over a restart, until lifted", async () => {
  const first = new TestServer();
  const ann = await first.connect("Ann", "192.0.2.1");
  await first.connect("Classmate", "192.0.2.1");
  await (await first.connect("Builder")).ask("ban Ann");
  assert(ann.isClosed);
  const server = restarted(first);
  const tryAs = async (name: string, address: string) =>
    await (await server.connect(undefined, address)).answerTo(`player ${name}`);
  assertMatch(await tryAs("ann", "192.0.2.9"), /banned/);
  assertMatch(await tryAs("Ann2", "192.0.2.1"), /banned/);
  assertEquals(await tryAs("Classmate", "192.0.2.1"), "Your name is  Classmate");
  await (await server.connect("Builder")).ask("unban Ann");
  assertEquals(await tryAs("Ann", "192.0.2.1"), "Your name is  Ann");
  assertEquals(await tryAs("Ann2", "192.0.2.1"), "Your name is  Ann2");
});

Deno.test("unpassword gives a new code, puts out whoever got in, and leaves the name shut", async () => {
  const server = new TestServer();
  const [builder, ann] = [await server.connect("Builder"), await server.connect("Ann")];
  await ann.ask("password stolen");
  const [, code] = /player Ann (\w{12})$/.exec(await builder.ask("unpassword Ann"));
  assertMatch(await ann.heard(), /new code/);
  assert(ann.isClosed && !server.activity.join().includes(code));
  const other = await server.connect();
  assertMatch(await other.ask("player Ann"), /has a password.*new code/);
  assertMatch(await other.ask("player Ann stolen"), /^Wrong password. Builder has given Ann a new/);
  assertEquals(await other.answerTo(`player Ann ${code.toUpperCase()}`), "Your name is  Ann");
  assertEquals(
    await (await server.connect()).ask("player Ann stolen"),
    "Wrong password. If it is lost, ask Builder for a new code.",
  );
});

Deno.test("someone banned while away learns why, and a stranger does not", async () => {
  const first = new TestServer();
  const ann = await first.connect("Ann");
  await ann.ask("password hers");
  await ann.ask("quit");
  await (await first.connect("Builder")).ask("ban Ann because of the spam");
  const client = await restarted(first).connect();
  assertEquals(await client.ask("player Ann"), "Ann is banned from this game.");
  assertEquals(await client.ask("player Ann guess"), "Ann is banned from this game.");
  assertMatch(await client.ask("player Ann hers"), /this game: because of the spam$/);
});
