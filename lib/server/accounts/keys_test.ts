import { assert, assertEquals, assertThrows } from "@std/assert";
import { utf8 } from "../../base/decode_testing.ts";
import { InputError } from "../../base/errors.ts";
import { Random } from "../../die/random.ts";
import { MOST_TOKENS } from "./accounts.ts";
import { matchesCode } from "./codes.ts";
import { Keys } from "./keys.ts";

const sample = (name) =>
  Deno.readTextFileSync(new URL(`../../../testdata/saves/${name}`, import.meta.url));
const parsed = (text) => Keys.parse(utf8(text), "k");

Deno.test("the samples of formats 1 and 2 open whole, with any line ends", () => {
  for (const text of [sample("world_1.txt.keys"), sample("keys_2.txt")]) {
    const lines = text.trim().split("\n").slice(1).sort();
    assertEquals(parsed(text).snapshot().sort(), lines);
    assertEquals(parsed(`\ufeff${text.replaceAll("\n", " \r\n")}`).snapshot().sort(), lines);
  }
});

Deno.test("the sample of format 3 opens whole", () => {
  const { accounts, access, guarded } = parsed(sample("keys_3.txt"));
  const { fullName, id, hash } = accounts.get("ana");
  assertEquals([fullName, id, matchesCode("abcdefgh2345", hash)], ["Ana López", "0042", true]);
  assertEquals([accounts.get("bob").isLocked, accounts.notes.waitingFor("ana").length], [true, 1]);
  assertEquals([...access.banned], [["di", { address: "192.0.2.1", reason: "spam" }]]);
  assertEquals([access.muted.size, access.characterOf("eve")], [0, "builder"]);
  assertEquals([...access.records("finish")], [["ana", { moves: 12 }]]);
  assertEquals([...guarded], ["ana", "bob", "di"]);
});

Deno.test("a damaged or newer keys file is refused, since skipping a line would let someone in", () => {
  assertThrows(() => parsed(sample("keys_2.txt").slice(0, 60)), InputError, "k:2:");
  assertThrows(() => parsed(sample("keys_3.txt").slice(0, 90)), InputError, "cut short");
  assertThrows(() => parsed("record a b {"), InputError, 'k:1: expected "record');
  assertThrows(() => parsed("pasword ann x"), InputError, "k:1:");
  assertThrows(() => parsed("# mug keys 4\n"), InputError, "newer");
});

Deno.test("a change is handed over once, and only a newly guarded name goes to the save", () => {
  const keys = new Keys();
  assertEquals([keys.access.lift("mute", "ann"), keys.takeChange()], [false, undefined]);
  keys.access.mute("ann");
  assertEquals([keys.takeChange(), keys.takeChange()], [
    { lines: ["mute ann"], guarded: [] },
    undefined,
  ]);
  for (const guarded of [["ann"], []]) {
    keys.accounts.issueCode("ann");
    assertEquals(keys.takeChange().guarded, guarded);
  }
});

Deno.test("after any changes, their lines and a snapshot both give the same keys", () => {
  const random = new Random(3);
  const pick = (list) => list[random.below(list.length)];
  const keys = new Keys();
  const { accounts, access } = keys;
  const text = () => pick(['a  "b" \\ {c}', "because x", "é\u2028# end", "#"]);
  const changes = [
    (key) => accounts.describe(key, pick([{}, { fullName: `${text()}\n` }, { id: text() }])),
    (key) => accounts.issueToken(key, accounts.issueCode(key)),
    (key) => accounts.endToken(key, accounts.issueToken(key, "x")),
    (key) => accounts.lock(key),
    (key) => accounts.setReissued(key, pick([true, false])),
    (key) => accounts.notes.add(key, { from: pick(["*", "ann"]), time: 5, text: text() }),
    (key) => accounts.notes.take(key),
    (key) => accounts.notes.withdraw(key),
    (key) => access.ban(key, { address: pick([undefined, "::1"]), reason: pick(["", text()]) }),
    (key) => access.mute(key),
    (key) => access.lift(pick(["ban", "mute"]), key),
    (key) => access.setBuilder(key, pick([true, false])),
    (key) => access.setRecord("mark", key, pick([undefined, null, 0, { text: text() }])),
  ];
  const written = [];
  for (let step = 0; step < 300; step++) {
    pick(changes)(pick(["ann", "zoë", "because", "o’hara"]));
    written.push(...keys.takeChange()?.lines ?? []);
    for (const lines of [written, keys.snapshot()]) {
      assertEquals(parsed(lines.join("\n")).snapshot().sort(), keys.snapshot().sort());
    }
  }
});

Deno.test("a token recognises its secret, stores too little to give it back, and ends with it", () => {
  const keys = new Keys();
  keys.accounts.issueCode("ann");
  const secrets = ["Sésame open", "cat", "long ".repeat(400).trim()];
  const tokens = secrets.map((secret) => keys.accounts.issueToken("ann", secret));
  const text = keys.snapshot().join("\n");
  assert(!tokens.some((token) => text.includes(token)));
  assertEquals(text.match(/^token ann \w{64} \w{12}$/gm).length, 3);
  const { accounts } = parsed(text);
  const lines = ["say xSÉSAME OPENx", "say sésame", "a Cat!", "catalogue", `x ${secrets[2]}`];
  assertEquals(
    tokens.map((token) => lines.filter(accounts.redeem("ann", token))),
    [[lines[0]], [lines[2]], [lines[4]]],
  );
  assertEquals(accounts.redeem("bob", tokens[0]), undefined);
  accounts.issueCode("ann");
  assertEquals(accounts.redeem("ann", tokens[0]), undefined);
});

Deno.test("only an account's newest tokens are kept", () => {
  const { accounts } = new Keys();
  const tokens = Array.from({ length: MOST_TOKENS + 1 }, () => accounts.issueToken("ann", "x"));
  assertEquals(tokens.slice(0, 2).map((token) => !!accounts.redeem("ann", token)), [false, true]);
});

Deno.test("a token lasts while the host gives the same secret, and no longer", () => {
  const { accounts } = new Keys();
  const hosting = (secret) => accounts.override = secret && { key: "builder", secret, hash: "" };
  hosting("one");
  const token = accounts.issueToken("builder", "one");
  const opens = (secret) => (hosting(secret), !!accounts.redeem("builder", token));
  assertEquals(["two", undefined, "one"].map(opens), [false, false, true]);
});
