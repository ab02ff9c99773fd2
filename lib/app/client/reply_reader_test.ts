import { assertEquals } from "@std/assert";
import { ReplyReader } from "./reply_reader.ts";

const PROMPT = Symbol("prompt");
const encode = (text) => new TextEncoder().encode(text);

function read(...chunks) {
  const events = [];
  const reader = new ReplyReader({
    line: (text) => events.push(text),
    prompt: () => events.push(PROMPT),
  });
  for (const chunk of chunks) reader.push(chunk);
  reader.end();
  return { events, saidGoodbye: reader.saidGoodbye };
}

Deno.test("replies and speech are read the same with any line end and any split", () => {
  const stream = 'Hall\n\n > sign\n\n> \n> \nAnn says, "café"\nBob left.\nok\n\n> \nbye';
  const expected = ["Hall", "", " > sign", PROMPT, PROMPT, 'Ann says, "café"', "Bob left."];
  expected.push("ok", PROMPT, "bye");
  for (const bytes of [encode(stream), encode(stream.replaceAll("\n", "\r\n"))]) {
    for (let cut = 0; cut <= bytes.length; cut++) {
      assertEquals(read(bytes.slice(0, cut), bytes.slice(cut)).events, expected);
    }
    assertEquals(read(...Array.from(bytes, (byte) => Uint8Array.of(byte))).events, expected);
  }
});

Deno.test("only a last reply of Goodbye counts as a farewell", () => {
  const saidGoodbye = (text) => read(encode(text)).saidGoodbye;
  assertEquals(saidGoodbye("Hi\n\n> Goodbye.\n\n> "), true);
  assertEquals(saidGoodbye("Goodbye.\n\n> Hall\n\n> "), false);
  assertEquals(saidGoodbye("Goodbye.\n\n> \n> "), false);
  assertEquals(saidGoodbye("Goodbye.\n\n> \nThe server is stopping.\n"), false);
});
