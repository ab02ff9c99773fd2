import { assertEquals } from "@std/assert";
import { utf8 } from "../../base/decode_testing.ts";
import { Random } from "../../die/random.ts";
import { Outbox } from "./outbox.ts";

Deno.test("text of any length and script comes out as its UTF-8, and stays so while more is packed", () => {
  const random = new Random(8);
  const outbox = new Outbox();
  const packed = Array.from({ length: 400 }, () => {
    const [before, after] = [random.choose([0, 5, 199, 200, 6000]), random.below(3)];
    const text = "a".repeat(before) + random.choose(["", "\x7f", "\x80", "é", "😀"]) +
      "z".repeat(after);
    outbox.addText(text);
    return { text, bytes: outbox.take() };
  });
  for (const { text, bytes } of packed) assertEquals(bytes, utf8(text));
});
