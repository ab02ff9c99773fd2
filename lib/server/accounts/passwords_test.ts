import { assert, assertEquals, assertNotEquals } from "@std/assert";
import { quickPasswords, TestClock } from "../session/hub_testing.ts";

async function setUp() {
  const clock = new TestClock();
  const passwords = quickPasswords(clock);
  const hash = await passwords.hash("café");
  const guess = (secret: string, player = "ann", address = "a", isAwaited = () => true) =>
    passwords.verify({ player, address, secret, hash, isAwaited });
  return { clock, passwords, hash, guess };
}

Deno.test("a hash is salted, and matches its secret in any normal form", async () => {
  const { passwords, hash, guess } = await setUp();
  assertNotEquals(await passwords.hash("café"), hash);
  assertEquals([await guess("cafe\u0301"), await guess("cafe"), await guess("Café")], [
    true,
    false,
    false,
  ]);
});

Deno.test("hashes are standard PBKDF2-HMAC-SHA256, as RFC 7914 gives it", async () => {
  const hash =
    "pbkdf2-sha256:1:73616c74:55ac046e56e3089fec1691c22544b605f94185216dde0465e68b9d57c20dacbc";
  const guess = { player: "ann", address: "a", secret: "passwd", hash, isAwaited: () => true };
  assert(await quickPasswords(new TestClock()).verify(guess));
});

Deno.test("guesses at one name are slowed, from however many addresses at once", async () => {
  const { clock, guess } = await setUp();
  await Promise.all(Array.from({ length: 20 }, (_, n) => guess("no", "ann", `address ${n}`)));
  assert(clock.time > 100_000);
});

Deno.test("guesses from one address are slowed, at however many names at once", async () => {
  const { clock, guess } = await setUp();
  await Promise.all(Array.from({ length: 30 }, (_, n) => guess("no", `name ${n}`)));
  assert(clock.time > 100_000);
});

Deno.test("right passwords, and guesses whose connection has gone, cost no delay", async () => {
  const { clock, guess } = await setUp();
  await Promise.all(Array.from({ length: 30 }, () => guess("café")));
  assertEquals([await guess("no", "ann", "a", () => false), clock.time], [false, 0]);
});
