import { assertEquals, assertThrows } from "@std/assert";
import { savedForms, utf8 } from "../../base/decode_testing.ts";
import { InputError } from "../../base/errors.ts";
import { AccessList } from "./access_list.ts";

const TEXT = `# mug keys 1\npassword ann pbkdf2-sha256:9:00ff:${
  "ab".repeat(32)
}\nmute zoë\nban cy 192.0.2.1\nban di\n`;

Deno.test("a keys file reads back as it was written, however an editor saved it", () => {
  for (const bytes of savedForms(TEXT)) assertEquals(AccessList.parse(bytes, "k").toString(), TEXT);
});

Deno.test("a damaged or newer keys file is refused, since skipping a line would let someone in", () => {
  assertThrows(() => AccessList.parse(utf8(TEXT.slice(0, 60)), "k"), InputError, "k:2:");
  assertThrows(() => AccessList.parse(utf8("# mug keys 3\n"), "k"), InputError, "newer");
});

Deno.test("a change is handed over once", () => {
  const keys = new AccessList();
  assertEquals([keys.lift("mute", "ann"), keys.takeChange()], [false, undefined]);
  keys.mute("ann");
  assertEquals([keys.takeChange(), keys.takeChange()], ["# mug keys 1\nmute ann\n", undefined]);
  assertEquals([keys.lift("mute", "ann"), keys.takeChange()], [true, ""]);
});

Deno.test("the sample of format 2 opens whole", () => {
  const text = Deno.readTextFileSync(
    new URL("../../../testdata/saves/keys_2.txt", import.meta.url),
  );
  assertEquals(AccessList.parse(utf8(text), "k").toString(), text);
});
