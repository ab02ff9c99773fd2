import { assertEquals, assertStringIncludes } from "@std/assert";
import { gameFrom, linesOf, Table } from "../game_testing.ts";
import { warningsFor } from "../authoring/warnings.ts";
import { BUILT_IN_WORLDS } from "../samples/mod.ts";
import { areaNamed } from "../core/areas.ts";
import { exportedLines, includedLines } from "./copying.ts";

/** A hall whose ids are in use, with a world file as the area `ana`. */
function including(text: string) {
  const table = new Table("room Yard\nroom Shed\nitem ball\nitem bat\narea ana");
  const { game, game: { world } } = table;
  for (const line of includedLines(gameFrom(linesOf(text)).world, world, areaNamed(world, "ana"))) {
    assertEquals(game.load(line, true), undefined, line);
  }
  return table;
}

function exported({ game: { world } }: Table) {
  return exportedLines(world, areaNamed(world, "ana"));
}

const BY_IDS = `rename room 0 Porch
  room Vault
  connect north 0 1
  connect south 1 0
  item key
  item chest
  place item 0 in item 1
  set item 1 container
  item gem
  place item 2 room 1
  set item 2 visible if has 0
  set exit north 0 key #0
  set item 1 turns 3
  scene 1 Turned {item 1 turns} times{if has item 0: , with the key}.
  when pick 2 if in 1 and not has 7 then "Room 1 glows." and move room 0 and win`;

Deno.test("a file that names things by id plays the same as an area, and exported again", () => {
  const area = including(BY_IDS);
  const alone = new Table(exported(including(BY_IDS)).join("\n"));
  area.seat("Ann")("ana");
  alone.join("Ann");
  for (const table of [area, alone]) {
    assertStringIncludes(table.type("Ann", "north"), "locked");
    table.type("Ann", "pick key", "north");
    assertEquals(table.game.view("ann").description, "Turned 3 times, with the key.");
    assertStringIncludes(table.type("Ann", "pick gem"), "Room 1 glows.\n*** You have won! ***");
    assertEquals(table.roomOf("Ann"), "Porch");
  }
});

Deno.test("an export is the area as it was built, whatever has been played", () => {
  const played = including(BY_IDS);
  played.seat("Ann")("ana", "pick key", "north", "pick gem");
  assertEquals(exported(played), exported(including(BY_IDS)));
});

Deno.test("the built-in adventure is whole as an area, and after a second trip", () => {
  const table = including(BUILT_IN_WORLDS.get("clockwork"));
  // Its computer players are left out, and with them the values that only they have.
  const isFault = (text) => text.startsWith("ana:") && !/computer|backstage/.test(text);
  assertEquals(warningsFor(table.game.world).filter(isFault), []);
  const lines = exported(table);
  assertEquals(exported(including(lines.join("\n"))), lines);
});
