import { assertEquals } from "@std/assert";
import { ProgressLine } from "./simulation_progress.ts";

function written(...updates: [milliseconds: number, done: number][]): string[] {
  const texts: string[] = [];
  let now = 0;
  const progress = new ProgressLine((text) => texts.push(text), () => now);
  for (const [milliseconds, done] of updates) {
    now = milliseconds;
    progress.update(done);
  }
  progress.erase();
  return texts;
}

Deno.test("a short run shows no progress", () => {
  assertEquals(written([400, 0.5], [800, 1]), []);
});

Deno.test("a long run redraws one line now and then, and erases it", () => {
  assertEquals(written([60_000, 0.25], [60_050, 0.26], [61_000, 0.5]), [
    "\rSimulating [#######.......................] 25%, about 3 min left",
    "\rSimulating [###############...............] 50%, about 61 s left ",
    `\r${" ".repeat(64)}\r`,
  ]);
});
