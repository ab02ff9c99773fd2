import { assert, assertEquals, assertMatch, assertStringIncludes } from "@std/assert";
import { gameFrom } from "../../world/game_testing.ts";
import { NO_STORE } from "../../game/save/store.ts";
import { BACKLOG_LIMIT, LOGIN_TIME, STRANGERS_PER_ADDRESS, TOTAL_BACKLOG_LIMIT } from "./limits.ts";
import { settle, SMALL_WORLD, TestClient, TestClock, TestServer } from "./hub_testing.ts";

/** A store whose commits are listed, and wait for `gate` if it is set. */
function gatedStore() {
  const store = {
    ...NO_STORE,
    commits: [] as (readonly string[])[],
    gate: undefined as Promise<void> | undefined,
    commit(lines: readonly string[]) {
      store.commits.push(lines);
      return store.gate ?? Promise.resolve();
    },
  };
  return store;
}

Deno.test("no output, not even another's look, leaves before earlier changes are synced", async () => {
  const store = gatedStore();
  const server = new TestServer({ store });
  const [ann, bob] = [await server.connect("Ann"), await server.connect("Bob")];
  await ann.heard();
  const sync = Promise.withResolvers<void>();
  store.gate = sync.promise;
  ann.send("pick lamp\n");
  await settle();
  bob.send("look\n");
  assertEquals([await ann.heard(), await bob.heard()], ["", ""]);
  sync.resolve();
  assertStringIncludes(await ann.heard(), "Picked  lamp");
  assertMatch(await bob.heard(), /^\nAnn picks up the lamp.\nWelcome/);
});

Deno.test("one sync serves every command that is waiting", async () => {
  const store = gatedStore();
  const server = new TestServer({ store });
  const clients = [await server.connect("A"), await server.connect("B"), await server.connect("C")];
  store.commits.length = 0;
  for (const client of clients) client.send("up\nlook\ndown\n");
  await settle();
  assertEquals(store.commits.map((lines) => lines.length), [6]);
});

Deno.test("when a commit fails, held output is discarded and everyone is told", async () => {
  const store = gatedStore();
  const server = new TestServer({ store });
  const [ann, bob] = [await server.connect("Ann"), await server.connect("Bob")];
  await ann.heard();
  const sync = Promise.withResolvers<void>();
  store.gate = sync.promise;
  ann.send("pick lamp\n");
  await settle();
  sync.reject("disk full");
  assertEquals(await server.failure, "disk full");
  for (const client of [ann, bob]) {
    assertMatch(await client.heard(), /^\n\[Server\] The game cannot be saved.*\n$/);
    assert(client.isClosed);
  }
});

Deno.test("stopping tells the players, and only that", async () => {
  const server = new TestServer();
  const [, bob] = [await server.connect("Ann"), await server.connect("Bob")];
  server.hub.stop();
  assertEquals(await server.failure, undefined);
  assertEquals([await bob.heard(), bob.isClosed], [
    "\n[Server] The server is stopping. Goodbye.\n",
    true,
  ]);
});

Deno.test("a paste of 5,000 lines runs in order, and another player is answered in between", async () => {
  const server = new TestServer();
  const [ann, bob, cy] = [
    await server.connect("Ann"),
    await server.connect("Bob"),
    await server.connect("Cy"),
  ];
  const numbers = Array.from({ length: 5000 }, (_, n) => `${n}`);
  ann.send(numbers.map((n) => `say ${n}\n`).join(""));
  bob.send("say hi\n");
  const said = [...(await cy.heard()).matchAll(/"(.*)"/g)].map(([, text]) => text);
  assert(said.indexOf("hi") < 500);
  assertEquals(said.filter((text) => text !== "hi"), numbers);
});

Deno.test("a connection's lines pause while its replies are unsent, and reading stops", async () => {
  const server = new TestServer();
  const [ann, bob] = [await server.connect("Ann"), await server.connect("Bob")];
  await ann.heard();
  const reading = Promise.withResolvers<void>();
  ann.stall = reading.promise;
  const backpressure = ann.terminal.push(new TextEncoder().encode("say x\n".repeat(2000)));
  const before = (await bob.heard()).split("says").length - 1;
  assert(backpressure && before > 0 && before < 500);
  reading.resolve();
  await backpressure;
  assertEquals(before + (await bob.heard()).split("says").length - 1, 2000);
});

Deno.test("what others say, however slowly it goes out, does not cost a player their turn", async () => {
  const server = new TestServer();
  const [ann, bob] = [await server.connect("Ann"), await server.connect("Bob")];
  ann.stall = new Promise(() => {});
  await bob.ask("say chatter");
  ann.send("say one\nsay two\n");
  assertEquals(await bob.heard(), '\nAnn says, "one"\n');
});

Deno.test("under load, two halves overlap, and no reply leaves before its own sync", async () => {
  const synced = new Set<string>();
  const commit = async (lines: readonly string[]) => {
    await settle();
    for (const line of lines) synced.add(line);
  };
  const server = new TestServer({ store: { ...NO_STORE, commit } });
  const clients = Array.from({ length: 150 }, () => new TestClient(server.hub, "127.0.0.1"));
  clients.forEach((client, n) => client.send(`player P${n}\n`));
  while (synced.size < clients.length) await settle();
  await Promise.all(clients.map((client) => client.ask("brief")));
  await Promise.all(clients.map(async (client, n) => {
    for (const [exit, room] of [["up", 1], ["down", 0], ["up", 1], ["down", 0]]) {
      const line = `place player P${n} room ${room}`;
      synced.delete(line);
      await client.ask(`${exit}`);
      assert(synced.has(line));
    }
  }));
});

Deno.test("a connection is dropped only when unasked output passes the backlog", async () => {
  const server = new TestServer();
  const deaf = await server.connect("Deaf");
  deaf.stall = new Promise(() => {});
  const { session } = server.hub;
  const sendUnasked = async (characters: number) => {
    for (let sent = 0; sent < characters; sent += 1000) session.tell(["deaf"], "x".repeat(1000));
    await settle();
  };
  await sendUnasked(1);
  await sendUnasked(BACKLOG_LIMIT);
  assert(!deaf.isClosed);
  await sendUnasked(1);
  assertEquals([deaf.isClosed, session.online.size], [true, 0]);
});

Deno.test("many connections that do not read share one limit, and a small backlog is safe", async () => {
  const server = new TestServer();
  const names = Array.from({ length: 20 }, (_, n) => `p${n}`);
  for (const name of [...names, "slow"]) (await server.connect(name)).stall = new Promise(() => {});
  const { session } = server.hub;
  const sendToAll = async (characters: number) => {
    session.tell(names, "x".repeat(characters));
    session.tell(["slow"], "x");
    await settle();
  };
  await sendToAll(1);
  await sendToAll(TOTAL_BACKLOG_LIMIT / names.length - 1000);
  assertEquals(session.online.size, 21);
  await sendToAll(100_000);
  assert(session.online.size < 21 && session.online.has("slow"));
});

Deno.test("a fault in a verb gets one reply and changes nothing, and the game goes on", async () => {
  const game = gameFrom(SMALL_WORLD);
  const server = new TestServer({ game });
  const builder = await server.connect("Builder");
  const findExit = game.world.exit;
  game.world.exit = () => {
    throw new Error("broken");
  };
  assertMatch(await builder.ask("/dig east west Cellar"), /fault in the server/);
  game.world.exit = findExit;
  assertMatch(server.logged.join(), /broken/);
  assertEquals(await builder.answerTo("room Cellar"), "Created room 2");
});

Deno.test("a connection that never logs in is closed in the end", async () => {
  const server = new TestServer();
  const [stranger, ann] = [await server.connect(), await server.connect("Ann")];
  const sweepAt = async (time: number) => {
    server.clock.time = time;
    server.hub.sweep();
    await settle();
    return [stranger.isClosed, ann.isClosed];
  };
  assertEquals(await sweepAt(LOGIN_TIME - 1), [false, false]);
  assertEquals(await sweepAt(LOGIN_TIME), [true, false]);
});

Deno.test("a remote address holds only so many strangers, and this machine any number", async () => {
  const { hub } = new TestServer();
  const refused = async (address: string) => {
    const clients = Array.from(
      { length: STRANGERS_PER_ADDRESS + 3 },
      () => new TestClient(hub, address),
    );
    await settle();
    return clients.filter((client) => client.isClosed).length;
  };
  assertEquals(
    [await refused("192.0.2.1"), await refused("192.0.2.2"), await refused("127.0.0.1")],
    [3, 3, 0],
  );
});

Deno.test("above 100 players in a room, arrivals go unannounced but all are listed", async () => {
  const server = new TestServer();
  const first = await server.connect("First");
  for (let n = 2; n <= 120; n++) new TestClient(server.hub, "127.0.0.1").send(`player P${n}\n`);
  assertEquals((await first.heard()).match(/has joined/g)?.length, 99);
  assertEquals((await first.ask("look")).match(/^ P\d+$/gm)?.length, 119);
});

/** Like a busy Deno, it serves 126 sockets at a time, and only when the hub waits or polls. */
class BusyRuntime extends TestClock {
  unheard: TestClient[] = [];

  serveSockets = async () => {
    await settle();
    for (const client of this.unheard.splice(0, 126)) client.send("help\n");
  };
  override sleep = this.serveSockets;
  override pollSockets = this.serveSockets;
}

for (const [cause, atOnce, time] of [["a full turn", 126, 0], ["a flood", 1, 1000]] as const) {
  Deno.test(`after ${cause}, nobody is answered until every socket has been heard`, async () => {
    const clock = new BusyRuntime();
    const { hub } = new TestServer({ clock });
    const clients = Array.from({ length: 500 }, () => new TestClient(hub, "127.0.0.1"));
    await clients[0].heard();
    clock.time = time;
    clock.unheard = clients.slice(atOnce);
    for (const client of clients.slice(0, atOnce)) client.send("help\n");
    while (await clients[0].heard() === "");
    assertEquals(clock.unheard.length, 0);
  });
}
