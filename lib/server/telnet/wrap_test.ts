import { assert, assertEquals } from "@std/assert";
import { Random } from "../../die/random.ts";
import { needsNoWrap, wrap } from "./wrap.ts";

Deno.test("text breaks at spaces, and continues after a space", () => {
  assertEquals(wrap("one two three four", 9), ["one two", " three", " four"]);
  assertEquals(wrap("abcdefghij", 4), ["abcd", " efg", " hij"]);
});

Deno.test("a wide character fills two columns of a window, and an accent none", () => {
  assertEquals(wrap("漢字漢字漢 e\u0301e\u0301", 99, 6), ["漢字漢", " 字漢", " e\u0301e\u0301"]);
});

Deno.test("no line can pass for a prompt", () => {
  assertEquals(wrap("> a\n>b", 20), [" > a", " >b"]);
});

Deno.test("wrapping keeps every character and the width, for any text", () => {
  const random = new Random(2);
  for (let trial = 0; trial < 500; trial++) {
    const length = random.below(80);
    const text = Array.from({ length }, () => random.choose([..."ab >😀\n"])).join("");
    const width = 4 + random.below(30);
    const lines = wrap(text, width);
    assert(
      lines.every((line) => [...line].length <= width && line[0] !== ">" && line.isWellFormed()),
    );
    assertEquals(lines.join("").replace(/ /g, ""), text.replace(/[ \n]/g, ""));
    if (needsNoWrap(text, width)) assertEquals(lines.join("\n"), text);
  }
});
