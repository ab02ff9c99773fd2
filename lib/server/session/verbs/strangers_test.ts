// Logging in where a stranger could be on the line.
import { assert, assertEquals, assertMatch, assertNotMatch } from "@std/assert";
import { utf8 } from "../../../base/decode_testing.ts";
import { gameFrom } from "../../../world/game_testing.ts";
import { Keys } from "../../accounts/keys.ts";
import { TestServer } from "../hub_testing.ts";
import { TAKEOVER_TIME } from "../limits.ts";

const AWAY = "192.0.2.1";
const codeIn = (reply) => /player \S+ (\w{12})$/m.exec(reply)?.[1];

async function publicServer(lines = []) {
  const server = new TestServer({ isPublic: true, game: gameFrom(lines) });
  const builder = await server.connect(`Builder ${server.keys.accounts.issueCode("builder")}`);
  const tryAs = async (name, address = AWAY) =>
    await (await server.connect(undefined, address)).ask(`player ${name}`);
  return { server, builder, tryAs };
}

for (
  const [way, isPublic, address, route] of [
    ["from another machine", true, AWAY, "direct"],
    ["from a public server's own machine", true, "127.0.0.1", "direct"],
    ["through a proxy that was not announced", false, "127.0.0.1", "unknown-proxy"],
  ]
) {
  Deno.test(`${way}, a new player gets a code once, and nobody else gets their name`, async () => {
    const server = new TestServer({ isPublic });
    const connect = () => server.connect(undefined, address, route);
    const [ann, other] = [await connect(), await connect()];
    const code = codeIn(await ann.ask("player Ann"));
    assertMatch(await other.ask("player Ann"), /has a password/);
    server.clock.time += TAKEOVER_TIME;
    await ann.ask("quit");
    assertMatch(await other.ask("player Ann"), /has a password/);
    assertEquals(await other.ask("look"), "Type: player NAME");
    assertEquals(await other.answerTo(`player Ann ${code}`), "Your name is  Ann");
    await other.ask("password my own");
    assertEquals(
      await (await connect()).ask(`player Ann ${code}`),
      "Wrong password. If it is lost, ask Builder for a new code.",
    );
    assert(![...server.keys.snapshot(), ...server.activity].join().includes(code));
  });
}

Deno.test("a player from a server's private days is shut to other machines, and Builder hears", async () => {
  const { builder, tryAs } = await publicServer(["player George", "player Hal"]);
  assertMatch(await tryAs("George"), /locked.*ask Builder/);
  assertMatch(await builder.heard(), /unpassword George/);
  await tryAs("George");
  assertEquals(await builder.heard(), "");
  const code = codeIn(await builder.ask("unpassword George"));
  assertMatch(await tryAs(`George ${code}`), /Your name is/);
  assert(codeIn(await tryAs("Hal", "127.0.0.1")));
});

Deno.test("through an unannounced proxy, nobody takes or challenges a local player", async () => {
  const server = new TestServer();
  const george = await server.connect("George");
  const stranger = await server.connect(undefined, "127.0.0.1", "unknown-proxy");
  assertMatch(await stranger.ask("player George"), /locked/);
  assertEquals(await george.heard(), "");
});

Deno.test("a name that has had an area stays shut when its player is destroyed", async () => {
  const { builder, tryAs } = await publicServer();
  for (const line of ["area cave for Ana", "demolish cave", "destroy player Ana"]) {
    await builder.ask(line);
    for (const address of [AWAY, "127.0.0.1"]) assertMatch(await tryAs("Ana", address), /locked/);
  }
});

Deno.test("a misspelt name with a code makes nobody", async () => {
  const { server, tryAs } = await publicServer();
  const code = codeIn(await tryAs("Søren"));
  assertMatch(await tryAs(`Soren ${code}`), /^Nobody is called Soren/);
  assert(!server.hub.session.isKnown("soren"));
});

Deno.test("someone who lost an area while away is told, and told if it came back", async () => {
  const server = new TestServer();
  const builder = await server.connect("Builder");
  for (const name of ["Ana", "Ben"]) await builder.ask(`area ${name} for ${name}`);
  for (const line of ["demolish ana", "demolish ben", "undo"]) await builder.ask(line);
  const news = async (name) => await (await server.connect()).answerTo(`player ${name}`);
  assertMatch(await news("Ana"), /^\[Server\] While you were away.*demolished.* area ana\.$/);
  assertMatch(await news("Ben"), /the area ben back\.$/);
});

Deno.test("an account with the Builder role plays Builder, under a secret of its own", async () => {
  const { server, builder } = await publicServer();
  const { accounts, access } = server.keys;
  access.setBuilder("eve", true);
  const eve = await server.connect(`Eve ${accounts.issueCode("eve")}`, AWAY);
  assert(builder.isClosed);
  assertMatch(await eve.ask("room Cellar"), /Created room/);
  const builders = accounts.hashOf("builder");
  assertMatch(await eve.ask("password hers"), /player eve SECRET/);
  assertEquals(accounts.hashOf("builder"), builders);
  await eve.ask("quit");
  access.setBuilder("eve", false);
  assertMatch(await (await server.connect("Eve hers")).ask("room Loft"), /Only Builder/);
});

Deno.test("no way of typing a password takes it to a game, a watcher or a transcript", async () => {
  const seen = [];
  const transcripts = {
    areForAll: true,
    nameFor: (player) => player,
    hasRoomFor: () => true,
    write: (_player, text) => seen.push(text),
  };
  const game = gameFrom(['when command "relogin TEXT" in world then "Thank you."']);
  const server = new TestServer({ game, transcripts });
  const [builder, ann] = [await server.connect("Builder"), await server.connect("Ann")];
  await builder.ask("watch Ann");
  for (const method of ["run", "hear"]) {
    const real = game[method].bind(game);
    game[method] = (player, line) => (seen.push(line), real(player, line));
  }
  assertMatch(await ann.ask("set password hunter1"), /Nothing was done/);
  await ann.ask("password");
  assertMatch(await ann.ask("hunter2"), /Password set/);
  for (const line of ["hunter2", "relogin Hunter2", "say hunter2!", "tell Builder hunter2"]) {
    assertMatch(await ann.ask(line), /holds your password/);
  }
  assertMatch(await ann.ask("relogin other"), /Thank you/);
  assertMatch(await ann.ask("password hunter2 again"), /Password set/);
  seen.push(await builder.heard(), ...server.activity, ...server.logged);
  assertMatch(seen.join("\n"), /relogin other/);
  assertNotMatch(seen.join("\n"), /hunter/i);
});

Deno.test("after a restart, the password of someone who signs in by token is still held back", async () => {
  const earlier = new Keys();
  earlier.accounts.issueCode("ann");
  const token = earlier.accounts.issueToken("ann", "hunter22");
  const keys = Keys.parse(utf8(earlier.snapshot().join("\n")), "keys");
  const ann = await new TestServer({ keys, isPublic: true }).connect(`Ann ${token}`, AWAY);
  assertMatch(await ann.ask("say it is Hunter22."), /holds your password/);
  assertMatch(await ann.ask("say it is hunter23"), /You say/);
});

Deno.test("a password that is a command's word stops no such command, and is held back elsewhere", async () => {
  const ann = await new TestServer().connect("Ann");
  for (const word of ["look", "North", "get", "say"]) {
    await ann.ask(`password ${word}`);
    for (const line of [word, `/${word} lamp`]) assertNotMatch(await ann.ask(line), /password/);
    for (const line of [`relogin ${word}`, `${word} ${word}`]) {
      assertMatch(await ann.ask(line), /holds your password/);
    }
  }
  await ann.ask("password look sharp");
  assertMatch(await ann.ask("look sharp"), /holds your password/);
});

Deno.test("a new name may not pass for another's, but on a private server", async () => {
  const { tryAs } = await publicServer(["place player Away room 0"]);
  const distinct = ["Dee", "Alice", "Zoë", "Kai", "Kal", "Ian", "राम", "रीमा", "रमा", "Անի", "Արա"];
  for (const name of distinct) assertMatch(await tryAs(name), /Your name is/, name);
  const alike = "Dée Đee Ꭰee AIice A1ice Zoe Z0e ían Áway Buiłder".split(" ");
  for (const name of [...alike, "Dée password sesame"]) {
    assertMatch(await tryAs(name), /looks too like (Dee|Alice|Zoë|Ian|Away|Builder), /, name);
  }
  const home = new TestServer();
  await home.connect("Dee");
  assertMatch(await (await home.connect()).ask("player Dée"), /Your name is {2}Dée/);
});
