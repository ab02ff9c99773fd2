import {
  assert,
  assertEquals,
  assertMatch,
  assertNotMatch,
  assertStringIncludes,
} from "@std/assert";
import { NO_STORE } from "../../../game/save/store.ts";
import { guardBuilder } from "../../accounts/builder_password.ts";
import { NEW_NAMES_PER_HOUR, TAKEOVER_TIME } from "../limits.ts";
import { settle, TestClient, TestServer } from "../hub_testing.ts";

async function tableWithGuardedAnn() {
  const server = new TestServer();
  const ann = await server.connect("Ann");
  await ann.ask("password open sesame");
  return { server, ann };
}

Deno.test("before player, all but help and quit ask for a name", async () => {
  const client = await new TestServer().connect();
  for (const line of ["look", "say hi", "who", "room x", "password x", "player", ""]) {
    assertEquals(await client.ask(line), "Type: player NAME");
  }
  assertMatch(await client.ask("help"), /pick/);
  assertEquals([await client.ask("quit"), client.isClosed], ["Goodbye.", true]);
});

Deno.test("a player comes back under any letter case, with their things", async () => {
  const server = new TestServer();
  const ann = await server.connect("ann");
  await ann.ask("pick lamp");
  await ann.ask("quit");
  const again = await server.connect();
  assertEquals(await again.answerTo("PLAYER Ann"), "Your name is  ann");
  assertEquals(await again.answerTo("i"), "A lamp : 0");
});

Deno.test("a connection has one player, and is shown the view when it asks for another", async () => {
  const ann = await new TestServer().connect("Ann");
  assertMatch(await ann.ask("player Bob"), /^Welcome.*You are already Ann.*connect again/s);
});

Deno.test("a name that could mislead creates nobody", async () => {
  const server = new TestServer();
  const client = await server.connect();
  for (const name of ["Mary Ann", "[Server]", '"x', "you", "\u0412uilder", "A\u200dnn", "*"]) {
    assertNotMatch(await client.ask(`player ${name}`), /Your name is/);
  }
  assertEquals(server.hub.session.game.nameOf("mary"), undefined);
});

Deno.test("a connected name is refused and its holder warned; 30 s of silence frees it", async () => {
  const server = new TestServer();
  const [ann, rival] = [await server.connect("Ann"), await server.connect()];
  await ann.ask("pick lamp");
  assertMatch(await rival.ask("player Ann"), /already connected.*ask again in 30 s/);
  assertMatch(await ann.heard(), /\[Server\] Someone asked/);
  server.clock.time += TAKEOVER_TIME - 1;
  assertMatch(await rival.ask("player Ann"), /already connected/);
  server.clock.time += 1;
  assertEquals(await rival.answerTo("player Ann"), "Your name is  Ann");
  assert(ann.isClosed);
  assertEquals(await rival.answerTo("drop lamp"), "Dropped  lamp");
});

Deno.test("a warned holder who types anything keeps the name", async () => {
  const server = new TestServer();
  const [ann, rival] = [await server.connect("Ann"), await server.connect()];
  await rival.ask("player Ann");
  await ann.ask("");
  server.clock.time += 10 * TAKEOVER_TIME;
  assertMatch(await rival.ask("player Ann"), /already connected/);
});

Deno.test("only the right password logs in, and it takes over a live connection", async () => {
  const { server, ann } = await tableWithGuardedAnn();
  const other = await server.connect();
  assertMatch(await other.ask("player Ann"), /has a password/);
  server.clock.time += TAKEOVER_TIME;
  assertMatch(await other.ask("player Ann"), /has a password/);
  assertEquals(
    await other.ask("player Ann open Sesame"),
    "Wrong password. If it is lost, ask Builder for a new code.",
  );
  assert(!ann.isClosed);
  assertEquals(await other.answerTo("player ANN open sesame"), "Your name is  Ann");
  assertMatch(await ann.heard(), /another connection/);
  assert(ann.isClosed);
});

Deno.test("lines sent after a password wait for its answer", async () => {
  const { server } = await tableWithGuardedAnn();
  const other = await server.connect();
  other.send("player Ann open sesame\nsay in");
  other.terminal.end();
  let output = "";
  while (!other.isClosed) output += await other.heard();
  assertMatch(output, /Your name is {2}Ann\n\n> You say, "in"\n\n> $/);
});

Deno.test("a secret reaches no save, keys file, log or reply", async () => {
  const written: string[] = [];
  const commit = (lines: readonly string[], keys) =>
    Promise.resolve(void written.push(...lines, ...keys?.lines ?? []));
  const server = new TestServer({ store: { ...NO_STORE, commit } });
  const [ann, bob] = [await server.connect("Ann"), await server.connect("Bob")];
  const seen = [await ann.ask("password hunter2"), await ann.ask("player Ann hunter2")];
  seen.push(await (await server.connect()).ask("player Cy hunter2"), await bob.heard());
  assertStringIncludes(written.join("\n"), "password ann pbkdf2-sha256:");
  assertNotMatch([...written, ...seen, ...server.logged].join("\n"), /hunter2/);
});

Deno.test("a destroyed player's password guards their name, with or without an undo", async () => {
  const { server, ann } = await tableWithGuardedAnn();
  const [builder, other] = [await server.connect("Builder"), await server.connect()];
  await builder.ask("destroy player Ann");
  assertMatch(await ann.heard(), /removed your player/);
  await builder.ask("undo");
  assertMatch(await other.ask("player Ann"), /has a password/);
  await builder.ask("redo");
  assertMatch(await other.ask("player Ann"), /has a password/);
  assertEquals(
    await other.ask("player Ann password mine"),
    "Wrong password. If it is lost, ask Builder for a new code.",
  );
  assertEquals(await other.answerTo("player Ann open sesame"), "Your name is  Ann");
});

Deno.test("a password from the environment overrides Builder's stored one", async () => {
  const server = new TestServer();
  const builder = await server.connect("Builder");
  await builder.ask("password stored");
  await guardBuilder(server.hub.session.passwords, server.keys.accounts, "chosen", false);
  const other = await server.connect();
  assertEquals(
    await other.ask("player Builder stored"),
    "Wrong password. If it is lost, start the server with MUG_BUILDER_PASSWORD set to a new one.",
  );
  assertEquals(await other.answerTo("player Builder chosen"), "Your name is  Builder");
  assertMatch(await other.ask("password third"), /MUG_BUILDER_PASSWORD/);
});

Deno.test("a remote address makes only so many names an hour, and old names still enter", async () => {
  const server = new TestServer();
  for (let n = 0; n < NEW_NAMES_PER_HOUR; n++) {
    new TestClient(server.hub, "192.0.2.1").send(`player P${n}\nquit\n`);
  }
  await settle();
  const [late, old] = [
    await server.connect(undefined, "192.0.2.1"),
    await server.connect(undefined, "192.0.2.1"),
  ];
  assertMatch(await late.ask("player Late"), /Too many new players/);
  assertEquals(await old.answerTo("player P7"), "Your name is  P7");
  server.clock.time += 3_600_000;
  assertEquals(await late.answerTo("player Late"), "Your name is  Late");
});

/** A client that sees only the facts of what it is sent. */
function factsClient(server: TestServer) {
  const facts: unknown[] = [];
  const input = server.hub.open({
    reply: (_view, _lines, _before, { login, closed } = {}) => facts.push(login ?? closed),
    notice: (_text, _view, closed) => facts.push(closed),
    watch() {},
    held: 0,
    discard() {},
    pack: () => () => Promise.resolve(),
    close: () => Promise.resolve(),
  }, "127.0.0.1");
  async function ask(line: string) {
    await settle();
    const count = facts.length;
    input.receive(line);
    while (facts.length === count) await settle();
    return facts.at(-1);
  }
  return { facts, ask };
}

Deno.test("each refused login says its kind", async () => {
  const { server } = await tableWithGuardedAnn();
  const [builder] = [
    await server.connect("Builder"),
    await server.connect("Bob"),
    await server.connect("Cy"),
  ];
  await builder.ask("ban Cy");
  const { ask } = factsClient(server);
  for (
    const [line, kind, seconds] of [
      ["player *", "bad-name"],
      ["player Ann", "needs-password"],
      ["player Ann x", "wrong-password"],
      ["player Bob x", "no-password"],
      ["player Bob password x", "no-password"],
      ["player Builder password x", "no-password"],
      ["player Di x", "new-name"],
      ["player Bob", "name-in-use", 30],
      ["player Cy", "banned"],
    ] as const
  ) assertEquals(await ask(line), { kind, seconds });
});

Deno.test("a closed connection is told why", async () => {
  const server = new TestServer();
  const builder = await server.connect("Builder");
  const causes = {
    kicked: () => builder.ask("kick kicked"),
    banned: () => builder.ask("ban banned"),
    removed: () => builder.ask("destroy player removed"),
    "taken-over": async () => (await server.connect()).ask("player taken-over x"),
  };
  for (const [reason, cause] of Object.entries(causes)) {
    const { facts, ask } = factsClient(server);
    await ask(`player ${reason} password x`);
    await cause();
    assertEquals(facts.at(-1), reason);
  }
  assertEquals(await factsClient(server).ask("quit"), "quit");
});

Deno.test("of two who make the same protected player at once, one gets it", async () => {
  const server = new TestServer();
  const [first, second] = [await server.connect(), await server.connect()];
  const replies = await Promise.all([
    first.answerTo("player Di password open sesame"),
    second.answerTo("player Di password other"),
  ]);
  assertEquals(replies.map((reply) => reply.startsWith("Password set")), [true, false]);
  assertEquals(
    await second.ask("player Di other"),
    "Wrong password. If it is lost, ask Builder for a new code.",
  );
  assertEquals(await second.answerTo("player Di open sesame"), "Your name is  Di");
});

Deno.test("either apostrophe finds a player, and their password", async () => {
  const server = new TestServer();
  await (await server.connect("O'Hara")).ask("password x");
  const phone = await server.connect();
  assertMatch(await phone.ask("player O’Hara"), /has a password/);
  assertEquals(await phone.answerTo("player O’Hara x"), "Your name is  O'Hara");
});

Deno.test("a mistyped password command is not repeated", async () => {
  const ann = await new TestServer().connect("Ann");
  for (const verb of ["pasword", "passwrod", "/Passsword", "passwd", "passwort"]) {
    const reply = await ann.ask(`${verb} swordfish`);
    assertMatch(reply, /Nothing was done/);
    assertNotMatch(reply, /swordfish/);
  }
});
