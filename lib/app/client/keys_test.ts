import { assertEquals } from "@std/assert";
import { KeyDecoder } from "./keys.ts";

function keysOf(...chunks) {
  const decoder = new KeyDecoder();
  return chunks.flatMap((chunk) =>
    decoder.push(typeof chunk === "string" ? new TextEncoder().encode(chunk) : chunk)
  );
}

Deno.test("keys that arrive a byte at a time are still whole", () => {
  const bytes = new TextEncoder().encode("é\x1b[1;5D\x1bOA\r\n\x1b[3~界");
  assertEquals(
    keysOf(...Array.from(bytes, (byte) => Uint8Array.of(byte))),
    [{ text: "é" }, "wordLeft", "previous", "enter", "delete", { text: "界" }],
  );
});

Deno.test("function keys and unbound controls type nothing", () => {
  assertEquals(keysOf("\x1bOP\x1b[15~\x1b[[A\x1b[5~\x1bz\x07\0a"), [{ text: "a" }]);
});

Deno.test("the Escape key does not swallow the next letter", () => {
  assertEquals(keysOf("\x1b", "b"), [{ text: "b" }]);
  assertEquals(keysOf("\x1bb"), ["wordLeft"]);
});

Deno.test("in a paste a tab is two spaces, and only line ends act", () => {
  assertEquals(
    keysOf("\x1b[200~a\tb\x04\x1b[A\r\r\x1b[201~\t"),
    [{ text: "a" }, { text: "  " }, { text: "b" }, "enter", "enter", "complete"],
  );
});
