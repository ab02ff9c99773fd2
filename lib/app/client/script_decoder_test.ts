import { assertEquals, assertRejects } from "@std/assert";
import { savedForms, utf8 } from "../../base/decode_testing.ts";
import { InputError } from "../../base/errors.ts";
import { ScriptDecoder } from "./script_decoder.ts";

async function decode(bytes: Uint8Array, size: number) {
  const chunks = Array.from(
    { length: Math.ceil(bytes.length / size) },
    (_, n) => bytes.subarray(n * size, (n + 1) * size),
  );
  const texts = ReadableStream.from(chunks).pipeThrough(new TransformStream(new ScriptDecoder()));
  return (await Array.fromAsync(texts)).join("").replace(/\r\n?/g, "\n");
}

Deno.test("a script reads the same however it was saved, and wherever it is cut", async () => {
  const script = "say café\nsay Ċਊ🐞\nquit";
  for (const size of [1, 2, 3, 100]) {
    for (const bytes of savedForms(script)) assertEquals(await decode(bytes, size), script);
    const western = Uint8Array.of(...utf8("é\n"), 0xe9);
    await assertRejects(() => decode(western, size), InputError, "stdin:2: this is not UTF-8");
  }
});

Deno.test("an endless line is refused", async () => {
  await assertRejects(() => decode(new Uint8Array(2e6), 65_536), InputError, "limit is 1 MB");
});
