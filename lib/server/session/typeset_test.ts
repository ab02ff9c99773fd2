import { assertEquals } from "@std/assert";
import { Random } from "../../die/random.ts";
import { LINE_LIMIT } from "../telnet/line_reader.ts";
import { wrap } from "../telnet/wrap.ts";
import { Typesetter } from "./typeset.ts";

Deno.test("a text is set as its lines are, each wrapped and coloured by itself", () => {
  const random = new Random(4);
  for (let trial = 0; trial < 500; trial++) {
    const text = Array.from({ length: random.below(30) }, () => random.choose([..."aab 語語>\n"]));
    const [width, hasColour] = [random.choose([20, 31, Infinity]), random.choose([false, true])];
    const lines = text.join("").split("\n").flatMap((line) => wrap(line, LINE_LIMIT, width));
    assertEquals(
      new Typesetter(width, hasColour).line(text.join(""), "exit"),
      lines.map((line) => hasColour ? `\x1b[32m${line}\x1b[0m\n` : `${line}\n`).join(""),
    );
  }
});

Deno.test("those who hear one notice each get it in their own style", () => {
  const text = "The great bell tolls twice.";
  assertEquals(
    [new Typesetter(), new Typesetter(20), new Typesetter(20, true), new Typesetter()]
      .map((typesetter) => typesetter.notice(text)),
    [
      `${text}\n`,
      "The great bell tolls\n twice.\n",
      "\x1b[36mThe great bell tolls\x1b[0m\n\x1b[36m twice.\x1b[0m\n",
      `${text}\n`,
    ],
  );
});
