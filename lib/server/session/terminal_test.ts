import {
  assert,
  assertEquals,
  assertMatch,
  assertNotMatch,
  assertStringIncludes,
} from "@std/assert";
import { utf8 } from "../../base/decode_testing.ts";
import { gameFrom } from "../../world/game_testing.ts";
import { Random } from "../../die/random.ts";
import { gmcpFrame } from "../telnet/gmcp.ts";
import {
  AYT,
  DO,
  DONT,
  EC,
  EL,
  IAC,
  Option,
  SB,
  SE,
  subnegotiation,
  WILL,
} from "../telnet/telnet.ts";
import { TestClient, TestServer } from "./hub_testing.ts";

const GA = "\xff\xf9";

Deno.test("the greeting and every line, blank or refused, get exactly one prompt", async () => {
  const client = new TestClient(new TestServer().hub, "127.0.0.1");
  assertEquals(await client.raw(), "Type: player NAME\n\n> ");
  client.send(`look\n\nplayer Ann\n\n   \nxyzzy\nsay > hi\n${"x".repeat(2049)}\n`);
  const output = await client.heard();
  assertEquals(output.split("\n> ").length - 1, 8);
  assertMatch(output, /^Type: player NAME\n\n> Type: player NAME\n\n> Welcome/);
  assertMatch(output, /longer than 2048 characters.*\n\n> $/);
});

Deno.test("the view has the sample's layout, with a scene under the name", async () => {
  const game = gameFrom([
    "scene 0 Quiet.\\nVery.",
    "item ball",
    "item apple",
    "connect up 0 0",
    "connect Down 0 0",
  ]);
  const zoe = await new TestServer({ game }).connect();
  zoe.send("player zoe\n");
  assertEquals(
    await zoe.raw(),
    "Welcome to the reception hall...\nQuiet.\nVery.\n\nYou can see:\n Builder\n zoe\n An apple\n" +
      " A ball\n\nAvailable exits:\nDown\nup\n\nYour name is  zoe\n\n> ",
  );
});

Deno.test("unasked lines are whole lines without a prompt, the first on a new line", async () => {
  const server = new TestServer();
  const [ann, bob] = [await server.connect("Ann"), await server.connect("Bob")];
  await ann.ask("say one");
  await ann.ask("say two");
  assertEquals(await bob.raw(), '\nAnn says, "one"\nAnn says, "two"\n');
});

Deno.test("a name that starts with > cannot pass for a prompt, and a long line is wrapped", async () => {
  const game = gameFrom(["rename room 0 > trap", `scene 0 ${"> ".repeat(3000)}`, "connect > 0 0"]);
  const ann = await new TestServer({ game }).connect("Ann");
  ann.send("look\n");
  const lines = (await ann.heard()).split("\n");
  assertEquals(lines.filter((line) => line.startsWith(">")), ["> "]);
  assert(lines.every((line) => line.length <= 2048));
});

Deno.test("a line of 2048 characters works", async () => {
  const builder = await new TestServer().connect("Builder");
  assertEquals(await builder.answerTo(`room ${"é".repeat(2043)}`), "Created room 2");
  assertStringIncludes(await builder.ask("goto 2"), "é".repeat(2043));
});

Deno.test("the last line may end with the connection, and is still answered", async () => {
  const ann = await new TestServer().connect("Ann");
  ann.send("say bye");
  ann.terminal.end();
  assertEquals([await ann.raw(), ann.isClosed], ['You say, "bye"\n\n> ', true]);
});

Deno.test("a line cut off by a broken link is not run", async () => {
  const server = new TestServer();
  const [ann, bob] = [await server.connect("Ann"), await server.connect("Bob")];
  ann.send("say whole\nsay cut sh");
  ann.terminal.abort();
  assertEquals(await bob.heard(), '\nAnn says, "whole"\nAnn has left the game.\n');
});

Deno.test("a CRLF brings CRLF and one offer of options, and nothing waits for an answer", async () => {
  const ann = await new TestServer().connect("Ann");
  ann.send("say a\r\nsay b\r\n");
  assertEquals(
    await ann.raw(),
    '\xff\xfb\xc9\xff\xfb\x46\xff\xfd\x1f\xff\xfd\x18You say, "a"\r\n\r\n> You say, "b"\r\n\r\n> ',
  );
});

Deno.test("a telnet client has every prompt marked, the one it is showing too", async () => {
  const client = await new TestServer().connect();
  client.send([IAC, DO, Option.SGA]);
  assertStringIncludes(await client.raw(), GA);
  client.send("plyer\r\nplayer Ann\r\nlok\r\n\r\n");
  const output = await client.raw();
  assertEquals([output.split("\n> ").length, output.split(`\n> ${GA}`).length], [5, 5]);
});

Deno.test("telnet's Ctrl-C gets the timing mark that it waits for", async () => {
  const ann = await new TestServer().connect("Ann");
  ann.send([0xff, 0xf4, 0xff, 0xfd, 0x06]);
  assertStringIncludes(await ann.raw(), "\xff\xfc\x06");
});

Deno.test("an answer to an offer is not answered, so negotiation cannot loop", async () => {
  const client = await new TestServer().connect();
  client.send("\r\n");
  await client.raw();
  client.send([
    IAC,
    WILL,
    Option.NAWS,
    IAC,
    WILL,
    Option.NAWS,
    IAC,
    DONT,
    Option.GMCP,
    IAC,
    DONT,
    99,
  ]);
  assertEquals(await client.raw(), `${GA}\xff\xfb\x2a`);
});

Deno.test("text is wrapped to the window, whose size may hold a doubled IAC", async () => {
  const ann = await new TestServer().connect("Ann");
  const longest = async (width: number) => {
    ann.send([
      IAC,
      WILL,
      Option.NAWS,
      ...subnegotiation(Option.NAWS, Uint8Array.of(0, width, 0, 24)),
    ]);
    await ann.raw();
    ann.send(`say ${"x".repeat(600)}\n`);
    return Math.max(...(await ann.raw()).split("\n").map((line) => line.length));
  };
  assertEquals([await longest(40), await longest(255)], [40, 255]);
});

Deno.test("colour goes only to a terminal type that has it, and never into the prompt", async () => {
  const lookAs = async (type: string) => {
    const ann = await new TestServer().connect("Ann");
    ann.send([IAC, WILL, Option.TTYPE, ...subnegotiation(Option.TTYPE, utf8(`\0${type}`))]);
    ann.send("look\n");
    return await ann.raw();
  };
  assertStringIncludes(await lookAs("XTERM"), `\x1b[32mup\x1b[0m\n\n> ${GA}`);
  assert(!(await lookAs("dumb")).includes("\x1b"));
});

Deno.test("GMCP reports each room entered, and only changes", async () => {
  const server = new TestServer();
  const [ann, builder] = [await server.connect("Ann"), await server.connect("Builder")];
  const rooms = async () =>
    [...(await ann.raw()).matchAll(/Room\.Info (.*?)\xff\xf0/g)].map(([, json]) =>
      JSON.parse(json)
    );
  ann.send([IAC, DO, Option.GMCP]);
  assertEquals((await rooms()).map(({ num, exits }) => [num, exits]), [[1, { u: 2 }]]);
  ann.send("look\nup\ndown\nup\n");
  assertEquals((await rooms()).map(({ num }) => num), [2, 1, 2]);
  await builder.ask("place player Ann room 0");
  assertEquals((await rooms()).map(({ num }) => num), [1]);
});

Deno.test("a client that asks for words gets what it can complete", async () => {
  const ann = await new TestServer().connect("Ann");
  ann.send([IAC, DO, Option.GMCP, ...gmcpFrame("Core.Supports.Set", ["Mug 1"])]);
  const words = JSON.parse(/Mug\.Words (.*?)\xff\xf0/.exec(await ann.raw())?.[1] ?? "");
  assertEquals([words.exits, words.items, words.players], [["up"], ["lamp"], ["Ann", "Builder"]]);
  assertEquals([words.verbs.includes("say"), words.verbs.includes("dig")], [true, false]);
});

Deno.test("before login, the words are the verbs that work then", async () => {
  const client = await new TestServer().connect();
  client.send([IAC, DO, Option.GMCP, ...gmcpFrame("Core.Supports.Set", ["Mug 1"])]);
  assertStringIncludes(await client.raw(), 'Mug.Words {"verbs":["player","quit","help"]}');
});

Deno.test("MSSP answers before login", async () => {
  const server = new TestServer();
  await server.connect("Ann");
  const crawler = await server.connect();
  crawler.send([IAC, DO, Option.MSSP]);
  assertStringIncludes(await crawler.raw(), "\xff\xfa\x46\x01PLAYERS\x021\xff\xf0");
});

Deno.test("a connection that opens with an HTTP request is dropped unheard", async () => {
  for (const path of ["/", `/${"a".repeat(20_000)}`]) {
    const server = new TestServer();
    const page = await server.connect();
    page.send(`POST ${path} HTTP/1.1\r\nHost: x\r\n\r\nplayer Mallory\r\n`);
    assertEquals([await page.raw(), page.isClosed], ["", true]);
    assertEquals(server.hub.session.game.nameOf("mallory"), undefined);
  }
});

Deno.test("escapes, controls and direction marks reach nobody", async () => {
  const server = new TestServer();
  const [ann, bob] = [await server.connect("Ann"), await server.connect("Bob")];
  await ann.ask("say \x1b[2Ja\x07\u202eb\rc\x1b[A\u009b31m");
  assertEquals(await bob.heard(), '\nAnn says, "abc"\n');
});

Deno.test("random bytes and endless subnegotiations break nothing", async () => {
  const random = new Random(3);
  const server = new TestServer();
  const bob = await server.connect("Bob");
  const parts = ["say ", "emote ", "\n", "\r\n", "\x1b", "\n> "].map((text) => [...utf8(text)]);
  parts.push([IAC], [IAC, SB], [IAC, SE], [IAC, SB, Option.GMCP], [IAC, DO, Option.GMCP], [
    IAC,
    SB,
    Option.NAWS,
  ]);
  for (let trial = 0; trial < 20; trial++) {
    const noisy = await server.connect(`Noisy${trial}`);
    const part = () => random.below(2) ? random.choose(parts) : [random.below(256)];
    noisy.send(Array.from({ length: 3000 }, part).flat());
    noisy.terminal.end();
  }
  const heard = await bob.heard();
  assertStringIncludes(heard, "says,");
  assertNotMatch(heard.replaceAll("\n", ""), /\p{Cc}/u);
  assertNotMatch(heard, /^>/m);
  assertEquals(server.logged, []);
});

const [WILL_ECHO, WONT_ECHO, SEND_TYPE] = [
  "\xff\xfb\x01",
  "\xff\xfc\x01",
  "\xff\xfa\x18\x01\xff\xf0",
];

/** Sends a subnegotiation, and gives what comes back. */
function subnegotiate(client, option, text) {
  client.send(subnegotiation(option, utf8(text)));
  return client.raw();
}

async function negotiated(server, verb, option) {
  const client = await server.connect();
  client.send([IAC, verb, option]);
  return { client, answer: await client.raw() };
}

Deno.test("every way of erasing works, a key at a time", async () => {
  const ann = await new TestServer().connect("Ann");
  for (
    const keys of [
      utf8("\b\x7fsay Zx\bed"),
      utf8("say Z😀é\x7f\x7fed"),
      utf8("say Zx\x1b[A\bed"),
      utf8("drop all\x15say Zed"),
      utf8("oops\x17\x17say wrong  \x17Zed"),
      [...utf8("say Z"), 0xe9, 8, ...utf8("ed")],
      [...utf8("oops"), IAC, EL, ...utf8("say Zx"), IAC, EC, ...utf8("ed")],
    ]
  ) {
    for (const key of keys) ann.send([key]);
    assertEquals(await ann.ask(""), 'You say, "Zed"');
  }
});

Deno.test("a telnet client types a password with its echo off, and a plain one is not asked", async () => {
  const server = new TestServer();
  await (await server.connect("Ann")).ask("password help me");
  const plain = await server.connect();
  plain.send("player Ann\nhelp me\n");
  assertMatch(await plain.raw(), /^Ann has a password. Type: player Ann SECRET\n\n> [^\xff]*$/);

  const client = await server.connect();
  await client.ask("player Ann");
  client.send([IAC, WILL, Option.NAWS]);
  assertMatch(await client.raw(), new RegExp(`just the password.*\\n${WILL_ECHO}$`));
  client.send([IAC, DO, Option.ECHO]);
  assertMatch(await client.ask("wrong"), /^Wrong password/);
  client.send("\n");
  assertEquals(await client.raw(), `\n${WONT_ECHO}Type: player NAME\n\n> ${GA}`);
  client.send("player Ann\nhelp me\n");
  let output = "";
  while (!output.includes("Your name is")) output += await client.raw();
  assertStringIncludes(output, WONT_ECHO);
});

Deno.test("a telnet client sets a password unseen, twice, and no watcher gets it", async () => {
  const server = new TestServer();
  const [builder, ann] = [await server.connect("Builder"), await server.connect("Ann")];
  const hasPassword = () => server.hub.session.accounts.hashOf("ann") !== undefined;
  assertMatch(await ann.ask("password"), /^Type: password SECRET\n.*an empty line to go back/);
  await ann.ask("");
  assertMatch(await ann.ask("i"), /carrying/);

  ann.send([IAC, WILL, Option.NAWS]);
  await builder.ask("watch Ann");
  ann.send("password\n");
  assertStringIncludes(await ann.raw(), WILL_ECHO);
  ann.send([IAC, DO, Option.ECHO]);
  assertMatch(await ann.ask("sesame"), /once more/);
  assertMatch(await ann.ask("sesamr"), /The two differ/);
  for (const line of ["password", "sesame", "", "password"]) await ann.ask(line);
  assertMatch(await ann.ask("sesame"), /once more/);
  assertEquals(hasPassword(), false);
  assertMatch(await ann.ask("password sesame"), /Password set/);

  const watched = await builder.raw();
  assertMatch(watched, /Password set/);
  assertNotMatch(watched, /sesam/);
  assertMatch(await (await server.connect()).ask("player Ann sesame"), /Your name is/);
});

Deno.test("telnet.exe is asked its type once, and sees what it types, but for a password", async () => {
  const server = new TestServer();
  await (await server.connect("Ann")).ask("password sesame");
  const { client } = await negotiated(server, WILL, Option.TTYPE);
  assertEquals(await subnegotiate(client, Option.TTYPE, "\0ANSI"), "");
  const type = async (keys, until = "") => {
    for (const key of keys) client.send(key);
    let output = await client.raw();
    while (!output.includes(until)) output += await client.raw();
    return output;
  };
  assertEquals(await type("px\b"), `${WILL_ECHO}px\b \b`);
  client.send([IAC, DO, Option.ECHO]);
  assertMatch(await type("layer Ann\r\n"), /^layer Ann\r\nAnn has a password/);
  assertNotMatch(await type("sesame\r\n", "Your name is"), /sesame|\xff\xfc/);
  assertEquals(await type("lo"), "lo");
  await server.connect("Bob");
  assertMatch(await client.raw(), /^\r\n.*Bob.*\r\n lo$/);
});

Deno.test("MTTS is asked three times and decides on colour; a repeated type ends the asking", async () => {
  for (const [bits, hasColour] of [[2825, true], [4, false]]) {
    const { client } = await negotiated(new TestServer(), WILL, Option.TTYPE);
    const answers = [];
    for (const type of ["TINTIN++", "XTERM", `MTTS ${bits}`]) {
      answers.push(await subnegotiate(client, Option.TTYPE, `\0${type}`));
    }
    assertEquals(answers, [SEND_TYPE, SEND_TYPE, ""]);
    assertEquals((await client.ask("player Ann")).includes("\x1b["), hasColour);
  }
  const { client } = await negotiated(new TestServer(), WILL, Option.TTYPE);
  await subnegotiate(client, Option.TTYPE, "\0xterm");
  assertEquals(await subnegotiate(client, Option.TTYPE, "\0xterm"), "");
});

Deno.test("CHARSET agrees on UTF-8 and nothing else, whichever side asks", async () => {
  const frame = (text) => `\xff\xfa\x2a${text}\xff\xf0`;
  const asked = await negotiated(new TestServer(), DO, Option.CHARSET);
  assertStringIncludes(asked.answer, `\xff\xfb\x2a${frame("\x01;UTF-8")}`);
  assertEquals(await subnegotiate(asked.client, Option.CHARSET, "\x01;UTF-8"), frame("\x03"));
  const { client, answer } = await negotiated(new TestServer(), WILL, Option.CHARSET);
  assertStringIncludes(answer, "\xff\xfd\x2a");
  for (
    const [request, reply] of [
      [" ASCII utf-8", "\x02utf-8"],
      ["[TTABLE]\x01;UTF-8", "\x02UTF-8"],
      [";ISO-8859-1", "\x03"],
      ["", "\x03"],
    ]
  ) assertEquals(await subnegotiate(client, Option.CHARSET, `\x01${request}`), frame(reply));
});

Deno.test("Core.Ping and Are You There are answered", async () => {
  const { client } = await negotiated(new TestServer(), DO, Option.GMCP);
  const pong = "\xff\xfa\xc9Core.Ping\xff\xf0";
  assertEquals(await subnegotiate(client, Option.GMCP, "core.ping 120"), pong);
  client.send([IAC, AYT]);
  assertMatch(await client.raw(), /^\r\n\[Server\] Yes.*\r\n$/);
});

Deno.test("MSSP-REQUEST gets the plain-text reply, but only before login", async () => {
  const server = new TestServer();
  const [ann, crawler] = [await server.connect("Ann"), await server.connect()];
  assertMatch(
    await crawler.ask("MSSP-REQUEST"),
    /^MSSP-REPLY-START\r\nPLAYERS\t1\r\nMSSP-REPLY-END\r\n/,
  );
  assertNotMatch(await ann.ask("MSSP-REQUEST"), /REPLY/);
});

Deno.test("a line that is not UTF-8 is refused, and nobody hears it", async () => {
  const server = new TestServer();
  const [ann, bob] = [await server.connect("Ann"), await server.connect("Bob")];
  ann.send([...utf8("say caf"), 0xe9]);
  assertMatch(await ann.ask(""), /Set your client to UTF-8/);
  assertEquals(await bob.heard(), "");
});

Deno.test("a password that was stored garbled still opens, but no new one is stored so", async () => {
  const server = new TestServer();
  const { accounts, passwords } = server.hub.session;
  await (await server.connect("Ann")).ask("quit");
  accounts.setHash("ann", await passwords.hash("caf\ufffd"));
  const client = await server.connect();
  assertMatch(await client.ask("player Bob password caf\ufffd"), /not UTF-8/);
  assertEquals(await client.answerTo("player Ann caf\ufffd"), "Your name is  Ann");
  assertMatch(await client.ask("password caf\ufffd"), /not UTF-8/);
});

Deno.test("a screen reader gets no colour, and the map in words", async () => {
  const game = gameFrom(["rename room 0 Hall", "dig up down Loft"]);
  const { client } = await negotiated(new TestServer({ game }), WILL, Option.TTYPE);
  for (const type of ["MUDLET", "ANSI-256COLOR", "MTTS 77"]) {
    await subnegotiate(client, Option.TTYPE, `\0${type}`);
  }
  assertEquals((await client.ask("player Ann")).includes("\x1b["), false);
  assertStringIncludes(await client.ask("map"), "Hall, where you are: up to an unexplored room.");
  await client.ask("up");
  assertMatch(
    await client.ask("map"),
    /^\s*Loft, where you are: down to Hall\.\s+Hall: up to Loft\./,
  );
});

Deno.test("a client that turns GMCP off and on is sent its room again", async () => {
  const ann = await new TestServer().connect("Ann");
  for (const verb of [DO, DONT, DO]) {
    ann.send([IAC, verb, Option.GMCP]);
    assertEquals((await ann.raw()).includes("Room.Info"), verb === DO);
  }
});
