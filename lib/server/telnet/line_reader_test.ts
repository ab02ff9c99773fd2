import { assertEquals } from "@std/assert";
import { utf8 } from "../../base/decode_testing.ts";
import { Random } from "../../die/random.ts";
import { LineReader } from "./line_reader.ts";

function linesOf(...chunks: Uint8Array[]) {
  const lines: string[] = [];
  const reader = new LineReader({
    line: (text, tooLong) => lines.push(tooLong ? "TOO LONG" : text),
  });
  for (const chunk of chunks) reader.push(chunk);
  reader.end();
  return lines;
}

Deno.test("a line ends in LF, CRLF, CR NUL, a split CRLF, or the connection's end", () => {
  const chunks = ["a\nb\r\nc\r\0d\r", "\n\n", "e"].map(utf8);
  assertEquals(linesOf(...chunks), ["a", "b", "c", "d", "", "e"]);
});

Deno.test("a lone CR or NUL ends no line", () => {
  assertEquals(linesOf(utf8("a\rb\0c\n")), ["a\rb\0c"]);
});

Deno.test("a character split over two reads arrives whole", () => {
  assertEquals(linesOf(Uint8Array.of(99, 97, 102, 0xc3), Uint8Array.of(0xa9, 10)), ["café"]);
});

Deno.test("the limit is 2048 code points, however many bytes they take", () => {
  for (const character of ["a", "é", "😀"]) {
    const [longest, tooLong] = [character.repeat(2048), character.repeat(2049)];
    assertEquals(linesOf(utf8(`${longest}\r\n${tooLong}\r\nnext\n`)), [
      longest,
      "TOO LONG",
      "next",
    ]);
  }
});

Deno.test("an overlong line is reported once, and no part of it runs", () => {
  const pieces = Array.from({ length: 300 }, () => utf8("drop all ".repeat(1000)));
  assertEquals(linesOf(...pieces, utf8("\nlook\n")), ["TOO LONG", "look"]);
});

Deno.test("any split of a byte stream gives the same lines", () => {
  const random = new Random(1);
  const parts = ["\n", "\r", "\0", "\r\n", "look", "é", "😀".repeat(1024), "x".repeat(2047)].map(
    utf8,
  );
  for (let trial = 0; trial < 300; trial++) {
    const part = () => random.below(8) ? [...random.choose(parts)] : [random.below(256)];
    const stream = Uint8Array.from(Array.from({ length: 25 }, part).flat());
    const chunks = [];
    for (let at = 0; at < stream.length;) {
      chunks.push(stream.subarray(at, at += 1 + random.below(random.choose([2, 50, 9000]))));
    }
    assertEquals(linesOf(...chunks), linesOf(stream));
  }
});
