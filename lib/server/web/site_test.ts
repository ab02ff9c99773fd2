import { assert, assertEquals, assertMatch, assertStringIncludes } from "@std/assert";
import { joinBytes } from "../../base/bytes.ts";
import { HANDSHAKE_TIME, REQUESTS_PER_ADDRESS, SILENCE_TIME } from "../session/limits.ts";
import { settle, TestServer } from "../session/hub_testing.ts";
import { Opcode } from "./frames.ts";
import { clientFrame, clientHeader, ServerOutput, upgradeRequest } from "./frames_testing.ts";
import { Site } from "./site.ts";

const OWN = "127.0.0.1:8080";

function setUp(publicUrl?: string) {
  const server = new TestServer();
  const names = { host: "127.0.0.1", publicUrl: publicUrl ? new URL(publicUrl) : undefined };
  const site = new Site(server.hub, { ...names, port: 8080 });
  const connect = (request = upgradeRequest(OWN), peer = "127.0.0.1") => {
    const output = new ServerOutput();
    const close = () => Promise.resolve(void (client.isClosed = true));
    const client = {
      output,
      isClosed: false,
      stall: Promise.resolve(),
      push: (bytes: Uint8Array) => receiver.push(bytes),
      async messages() {
        await settle();
        return output.takeTexts().map((it) => JSON.parse(it)).filter((it) => it.type !== "state");
      },
      async ask(line: string) {
        await client.messages();
        client.push(clientFrame(line));
        return (await client.messages()).at(-1);
      },
    };
    const write = (bytes: Uint8Array) => (output.push(bytes), client.stall);
    const receiver = site.accept({ write, close, destroy: close }, peer);
    if (request) client.push(new TextEncoder().encode(request));
    return client;
  };
  const tickAt = (time: number) => {
    server.clock.time = time;
    site.tick();
    return settle();
  };
  return { server, connect, tickAt };
}

Deno.test("the handshake is RFC 6455's, and a frame may come with it", async () => {
  const client = setUp().connect("");
  client.push(joinBytes([new TextEncoder().encode(upgradeRequest(OWN)), clientFrame("quit")]));
  assertStringIncludes(client.output.head, "sec-websocket-accept: s3pPLMBiTxaQ9kYGzzhZRbK+xOo=");
  const [greeting, goodbye] = await client.messages();
  assertEquals([greeting.about.kind, goodbye.about, goodbye.lines], ["world", undefined, [
    "Goodbye.",
  ]]);
});

Deno.test("a message holds one line or several, and an endless one is refused when it ends", async () => {
  const ann = setUp().connect();
  await ann.ask("player Ann");
  for (const text of ["say a\r\nsay b\n", "", "say c\n\n"]) ann.push(clientFrame(text));
  assertEquals((await ann.messages()).map(({ lines }) => lines.join()), [
    ...['You say, "a"', 'You say, "b"', "", 'You say, "c"', ""],
  ]);
  const piece = clientFrame("x".repeat(100_000), Opcode.CONTINUATION, false);
  ann.push(clientFrame("say ", Opcode.TEXT, false));
  for (let count = 0; count < 50; count++) ann.push(piece.slice());
  assertEquals(await ann.messages(), []);
  ann.push(clientHeader(0, Opcode.CONTINUATION));
  assertMatch((await ann.messages())[0].lines[0], /longer than 2048/);
});

Deno.test("refusals are flagged, the game's and the session's alike", async () => {
  const ann = setUp().connect();
  const flagged = [];
  const lines = ["look", "player Ann", "pick moon", "pick lamp", "say", "say hi", "tell Zed hi"];
  for (const line of [...lines, "kick Ann"]) if ((await ann.ask(line)).refused) flagged.push(line);
  assertEquals(flagged, ["look", "pick moon", "say", "tell Zed hi", "kick Ann"]);
});

Deno.test("a client that does not read is not read, and its pings do not pile up", async () => {
  const ann = setUp().connect();
  await ann.ask("player Ann");
  const reading = Promise.withResolvers<void>();
  ann.stall = reading.promise;
  for (let count = 0; count < 1000; count++) ann.push(clientFrame(`${count}`, Opcode.PING));
  assert(ann.push(clientFrame("look\n".repeat(1000))) instanceof Promise);
  reading.resolve();
  await settle();
  const pongs = ann.output.frames.filter(({ opcode }) => opcode === Opcode.PONG);
  assertEquals(pongs.map(({ payload }) => new TextDecoder().decode(payload)), ["0", "999"]);
});

Deno.test("a broken frame closes with code 1002, and a close is answered", async () => {
  const { connect, server } = setUp();
  for (const [frame, code] of [[clientFrame("", 3), 1002], [clientFrame("", 8), 1000]] as const) {
    const ann = connect();
    await ann.ask("player Ann");
    ann.push(frame);
    await settle();
    const codes = ann.output.frames.map(({ payload }) => payload[0] * 256 + payload[1]);
    assertEquals([codes, ann.isClosed, server.hub.session.online.size], [[code], true, 0]);
  }
});

Deno.test("a request that is not finished in time is closed, however it trickles", async () => {
  const { connect, tickAt } = setUp();
  const clients = [connect(""), connect("GET / HT")];
  await tickAt(HANDSHAKE_TIME - 1);
  clients[1].push(Uint8Array.of(84));
  assertEquals(clients.map((it) => it.isClosed), [false, false]);
  await tickAt(HANDSHAKE_TIME);
  assertEquals(clients.map((it) => it.isClosed), [true, true]);
});

Deno.test("a remote address holds only so many unfinished requests", async () => {
  const { connect, tickAt } = setUp();
  const refused = (peer: string) =>
    Array.from({ length: REQUESTS_PER_ADDRESS + 2 }, () => connect("", peer))
      .filter(({ output }) => output.status === 429).length;
  assertEquals([refused("192.0.2.1"), refused("192.0.2.2"), refused("127.0.0.1")], [2, 2, 0]);
  await tickAt(HANDSHAKE_TIME);
  assertEquals(refused("192.0.2.1"), 2);
});

Deno.test("a silent WebSocket is pinged and then dropped, and one that answers stays", async () => {
  const { connect, tickAt, server } = setUp();
  const [ann, bob] = [connect(), connect()];
  await ann.ask("player Ann");
  await bob.ask("player Bob");
  await tickAt(SILENCE_TIME / 2);
  assert(ann.output.frames.some(({ opcode }) => opcode === Opcode.PING));
  ann.push(clientFrame("", Opcode.PONG));
  await tickAt(SILENCE_TIME);
  assertEquals([...server.hub.session.online.keys()], ["ann"]);
  assertEquals([ann.isClosed, bob.isClosed], [false, true]);
});

Deno.test("only a client that asks gets a heartbeat", async () => {
  const { connect, tickAt } = setUp();
  const clients = [connect(upgradeRequest(OWN, "/ws?heartbeat")), connect()];
  for (const client of clients) await client.messages();
  await tickAt(4000);
  assertEquals(await Promise.all(clients.map((it) => it.messages())), [[{ type: "beat" }], []]);
});

Deno.test("a tab that connects again frees its own name, and no other tab's", async () => {
  const { connect } = setUp();
  const inTab = (tab: string) => connect(upgradeRequest(OWN, `/ws?tab=${tab}`));
  await inTab("a").ask("player Ann");
  assertEquals((await inTab("b").ask("player Ann")).login.kind, "name-in-use");
  assertEquals((await inTab("a").ask("player Ann")).lines, ["Your name is  Ann"]);
});

Deno.test("with any sign of a proxy, Builder needs a password, and the log names the flag", async () => {
  const headers = ["X-Forwarded-For: 192.0.2.1", "X-Forwarded-Proto: https", "Forwarded: for=a"];
  const requests = [
    ...[...headers, "X-Real-IP: 192.0.2.1", "Via: 1.1 a", "CF-Connecting-IP: 192.0.2.1"]
      .map((header) => upgradeRequest(OWN, "/ws", header)),
    upgradeRequest("localhost"),
    upgradeRequest(OWN).replace("HTTP/1.1", "HTTP/1.0"),
    upgradeRequest(OWN).replace(/(Host.*\r\n)(.*\r\n.*\r\n)/, "$2$1"),
  ];
  for (const request of requests) {
    const { connect, server } = setUp();
    assertEquals((await connect(request).ask("player BUILDER")).login?.kind, "proxied", request);
    assertStringIncludes(server.logged.join(), "--public-url");
    assertEquals((await connect(request).ask("player Ann")).refused, undefined);
    assertEquals((await connect().ask("player Builder")).refused, undefined);
  }
});

Deno.test("the public name and origin are accepted only with a public URL", () => {
  const statuses = (publicUrl?: string) =>
    [
      upgradeRequest("mug.example", "/ws", "Origin: https://mug.example"),
      upgradeRequest(OWN, "/ws", "Origin: https://mug.example"),
      upgradeRequest(OWN, "/game/ws"),
      upgradeRequest("mug.example", "/ws", "Origin: https://other.example"),
      upgradeRequest("other.example"),
    ].map((request) => setUp(publicUrl).connect(request).output.status);
  assertEquals(statuses(), [403, 403, 404, 403, 403]);
  assertEquals(statuses("https://mug.example/game/"), [101, 101, 101, 403, 403]);
});

Deno.test("a player's address is the last one forwarded, and only from the host's own proxy", async () => {
  const seenAs = async (forwarded: string, publicUrl?: string, peer?: string) => {
    const { connect, server } = setUp(publicUrl);
    await connect(upgradeRequest(OWN, "/ws", `X-Forwarded-For: ${forwarded}`), peer)
      .ask("player Ann");
    return server.activity.join().replace(": Ann logged in", "");
  };
  const url = "https://mug.example";
  assertEquals(await seenAs("203.0.113.9, 192.0.2.1", url), "192.0.2.1");
  assertEquals(await seenAs("192.0.2.1:5000", url), "192.0.2.1");
  assertEquals(await seenAs("::FFFF:192.0.2.1", url), "192.0.2.1");
  assertEquals(await seenAs("[2001:DB8::1]:5000", url), "2001:db8::1");
  assertEquals(await seenAs("192.0.2.1 ban ann", url), "127.0.0.1");
  assertEquals(await seenAs("192.0.2.1"), "127.0.0.1");
  assertEquals(await seenAs("192.0.2.1", url, "198.51.100.1"), "198.51.100.1");
});

Deno.test("a request waits its turn among the lines, and only a builder's may be long", async () => {
  const { connect } = setUp();
  const [builder, ann] = [connect(), connect()];
  await builder.ask("player Builder");
  await ann.ask("player Ann");
  await builder.messages();
  const scene = (size) =>
    `\x1e${JSON.stringify({ ask: "run", line: `scene 0 ${"é".repeat(size)}` })}`;
  for (const text of ["item vase", '\x1e{"ask":\n"facts","subject":"it"}', scene(9000), "say hi"]) {
    builder.push(clientFrame(text));
  }
  const replies = await builder.messages();
  assertEquals(replies.map(({ data, lines }) => data?.name ?? lines[0]), [
    ...["Created item 1", "vase", "Described room 0", 'You say, "hi"'],
  ]);
  assertMatch((await builder.ask(scene(300_000))).lines[0], /at most 32000/);
  assertEquals((await builder.ask(scene(1))).lines, ["Described room 0"]);
  assertEquals((await ann.ask(scene(9000))).lines, ["The workshop is for builders."]);
});

Deno.test("a link to a trial that has ended is told so, and joins nothing", async () => {
  const { server, connect } = setUp();
  const page = connect(upgradeRequest(OWN).replace("/ws", "/ws?trial=gone"));
  page.push(clientFrame("player Tester"));
  assertEquals((await page.messages()).at(-1).closed, "removed");
  assertEquals(server.hub.session.game.nameOf("tester"), undefined);
});

Deno.test("another version of WebSocket is told which one will do, and a bad key is refused", () => {
  const answerTo = (old, text) => setUp().connect(upgradeRequest(OWN).replace(old, text)).output;
  for (const line of ["Sec-WebSocket-Version: 8\r\n", ""]) {
    const { head } = answerTo("Sec-WebSocket-Version: 13\r\n", line);
    assertMatch(head, /^HTTP\/1.1 426 .*sec-websocket-version: 13\r/s);
  }
  assertEquals(answerTo("dGhl", "").status, 400);
  assertEquals(answerTo("/ws", `http://${OWN}/ws`).status, 101);
  assertEquals(answerTo("/ws", "http://elsewhere.example/ws").status, 403);
});
