import { assertEquals, assertMatch, assertThrows } from "@std/assert";
import { decodeText, eachLine, lineAt, splitLines } from "./decode.ts";
import { savedForms, utf16, utf8 } from "./decode_testing.ts";
import { InputError } from "./errors.ts";

Deno.test("text reads the same however it was saved", () => {
  for (const bytes of savedForms("café\n🐞")) {
    assertEquals(splitLines(decodeText(bytes, "a.txt")), ["café", "🐞"]);
  }
});

Deno.test("another encoding is refused with its line and a way to convert it", () => {
  const cyrillic = Uint8Array.from([...utf8("é\n".repeat(50_000)), 0xc7, 0xe0, 0xeb]);
  const refusal = (bytes) => assertThrows(() => decodeText(bytes, "a b.txt"), InputError).message;
  assertMatch(refusal(cyrillic), /^a b.txt:50001: this is not UTF-8\..* --upgrade "a b.txt" --enc/);
  assertMatch(refusal(utf16("é", "le")), /^a b.txt:1: this is UTF-16.* --encoding utf-16le$/);
  assertMatch(refusal(utf16("é", "be")), /^a b.txt:1: this is UTF-16.* --encoding utf-16be$/);
});

Deno.test("a Unicode line separator is refused by name", () => {
  for (const code of ["2028", "2029", "0085"]) {
    const text = `a\n# b${String.fromCharCode(parseInt(code, 16))}c`;
    assertThrows(() => decodeText(utf8(text), "a"), InputError, `a:2: this line holds U+${code}`);
  }
});

Deno.test("a NUL byte is an error that names file and line", () => {
  assertThrows(() => decodeText(utf8("a\r\nb\0"), "a.txt"), InputError, "a.txt:2: a NUL byte");
  const unmarked = utf16("look", "le").subarray(2);
  assertThrows(() => decodeText(unmarked, "a.txt"), InputError, "without a byte order mark");
});

Deno.test("each kind of line end is one break, and blank lines stay", () => {
  assertEquals(splitLines("a\nb\r\nc\rd\r\r\ne\n\nf\r\rg"), [
    "a",
    "b",
    "c",
    "d",
    "e",
    "",
    "f",
    "",
    "g",
  ]);
});

Deno.test("a long text has the same lines when it is read in pieces", () => {
  for (const end of ["\n", "\r\n", "\r", "\r\r\n"]) {
    const text = `é🐞${end}${end}`.repeat(20_000);
    assertEquals([...eachLine(utf8(text))], splitLines(text));
    assertEquals(lineAt(utf8(text), utf8(text).length), 40_001);
    assertEquals(decodeText(utf8(text), "a.txt"), text);
  }
});
