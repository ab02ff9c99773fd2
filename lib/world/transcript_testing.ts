import { assertEquals } from "@std/assert";
import { linesOf, Table } from "./game_testing.ts";

/**
 * Builds a world, and holds that it answers Ann as the transcript says and is saved whole. A line
 * that starts with `> ` is typed, and those after it are the whole reply.
 */
export function assertPlays(world: string, transcript: string): Table {
  const table = new Table(world);
  const ann = table.seat("Ann");
  const expected = linesOf(transcript);
  const played = expected.filter((line) => line.startsWith("> "))
    .flatMap((line) => [line, ...linesOf(ann(line.slice(2)))]);
  assertEquals(played, expected);
  table.assertSaved();
  return table;
}
