import { assertEquals, assertMatch } from "@std/assert";
import { TestServer } from "../session/hub_testing.ts";
import { isLoopback } from "../session/limits.ts";
import { guardBuilder } from "./builder_password.ts";

Deno.test("a public server makes up Builder's password once, and Builder then needs it", async () => {
  const server = new TestServer({ isPublic: true });
  const { passwords, accounts: keys } = server.hub.session;
  const generated = await guardBuilder(passwords, keys, " ", true);
  assertMatch(generated ?? "", /^\w{16}$/);
  assertEquals(await guardBuilder(passwords, keys, undefined, true), undefined);
  const client = await server.connect();
  assertMatch(await client.ask("player BUILDER"), /has a password/);
  assertEquals(await client.answerTo(`player Builder ${generated}`), "Your name is  Builder");
});

Deno.test("none is made up on loopback, or when the environment gives one", async () => {
  const { passwords, accounts: keys } = new TestServer().hub.session;
  assertEquals(await guardBuilder(passwords, keys, undefined, false), undefined);
  assertEquals([await guardBuilder(passwords, keys, "chosen", true), keys.lines], [
    undefined,
    [],
  ]);
});

Deno.test("only this machine's own addresses count as loopback", () => {
  const own = ["127.0.0.1", "127.8.9.1", "localhost", "::1", "::ffff:127.0.0.1"];
  const others = ["0.0.0.0", "::", "192.0.2.1", "127.0.0.1.example.org", "localhost.example.org"];
  assertEquals([...own, ...others].filter(isLoopback), own);
});
