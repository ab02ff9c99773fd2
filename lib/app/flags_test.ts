import { assertEquals, assertThrows } from "@std/assert";
import { UsageError } from "../base/errors.ts";
import { Flags, integerArgument } from "./flags.ts";

const parse = (...args: string[]) =>
  new Flags(args, { values: ["seed", "file"], switches: ["json"] });

Deno.test("a value follows its flag after a space or an equals sign", () => {
  assertEquals(parse("--seed", "-5").integer("seed"), -5);
  assertEquals(parse("--seed=0").has("seed"), true);
  assertEquals(parse("--file=a=b").text("file"), "a=b");
  assertEquals(parse("--file", "-").text("file"), "-");
  assertEquals(parse("--file", "007").text("file"), "007");
  assertEquals(parse("--seed", "1", "--seed", "2").integer("seed"), 2);
});

Deno.test("one dash will do, and a value may start with one", () => {
  const flags = parse("-seed", "5", "-json", "-file", "-json");
  assertEquals([flags.integer("seed"), flags.has("json"), flags.text("file")], [5, true, "-json"]);
  assertEquals(parse("--", "-seed=-5", "-").positionals, ["-"]);
});

Deno.test("absent flags are absent", () => {
  const flags = parse();
  assertEquals([flags.has("json"), flags.text("file"), flags.integer("seed")], [
    false,
    undefined,
    undefined,
  ]);
});

Deno.test("positionals stay as typed, wherever they stand", () => {
  assertEquals(parse("007", "--json", "true", "--", "1e3").positionals, ["007", "true", "1e3"]);
});

Deno.test("each mistake in a command line is a usage error that names it", () => {
  assertThrows(() => parse("--seed"), UsageError, "--seed needs a value");
  assertThrows(() => parse("--seed="), UsageError, "--seed needs a value");
  assertThrows(() => parse("--seed", "--json"), UsageError, "--seed needs a value");
  assertThrows(() => parse("--json=no"), UsageError, "--json takes no value");
  assertThrows(() => parse("--sede=1"), UsageError, "unknown flag --sede; did you mean --seed?");
  assertThrows(() => parse("--seed=1", "--seed.x=2"), UsageError, "unknown flag --seed.x");
  const forbidden = () => parse("--json").forbid("play", ["seed", "json"]);
  assertThrows(forbidden, UsageError, "--json does not go with play");
});

Deno.test("a number is whole, decimal and in range", () => {
  assertEquals(integerArgument("n", "+09", 1, 9), 9);
  for (const text of ["0", "10", "1.5", "1e0", "0x1", " 1", "one"]) {
    const message = `n takes a whole number from 1 up to 9, not "${text}"`;
    assertThrows(() => integerArgument("n", text, 1, 9), UsageError, message);
  }
});

Deno.test("a number too large to hold exactly is told the limit", () => {
  assertThrows(
    () => integerArgument("n", "9007199254740992"),
    UsageError,
    "up to 9007199254740991",
  );
  assertThrows(
    () => integerArgument("n", "-9007199254740992"),
    UsageError,
    "from -9007199254740991",
  );
});
