import { assertEquals } from "@std/assert";
import { splitHeading } from "./scenes.ts";

Deno.test("what comes before a bold heading, and after it on its line, is dropped", () => {
  assertEquals(splitHeading(["You blink.", "Attic (on the bed)", "Dust."], "Attic"), {
    heading: "Attic",
    body: ["Dust."],
  });
});

Deno.test("without bold, a first line that is no sentence is the heading", () => {
  assertEquals(splitHeading(["", "Attic", "Dust."]), { heading: "Attic", body: ["Dust."] });
  assertEquals(splitHeading(["Dust lies thick."]), { body: ["Dust lies thick."] });
});

Deno.test("narration is no heading, even in bold or broken across lines", () => {
  const wrapped = ["You are in a garden with paths to", "the north."];
  assertEquals(splitHeading(wrapped), { body: wrapped });
  assertEquals(splitHeading(["You are lost."], "You are lost."), { body: ["You are lost."] });
});
