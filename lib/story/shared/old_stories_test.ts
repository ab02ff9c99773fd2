import { assertEquals, assertStringIncludes } from "@std/assert";
import { Party } from "./party_testing.ts";

const oldWays = () => Party.in("old_ways.z5", "Ann", "Bob");

Deno.test("x examines, though the story knows it as the name of a thing", () => {
  const party = oldWays();
  assertEquals(party.type("Ann", "x pebble"), "An ordinary pebble.");
  assertEquals(party.type("Ann", "X x"), "An ordinary chalk cross.");
});

Deno.test("g repeats a player's own last command in a story with no again, even after a crash", () => {
  const party = oldWays();
  assertEquals(party.type("Ann", "g"), "[There is nothing to repeat.]");
  party.type("Ann", "x pebble");
  party.type("Bob", "wait");
  assertEquals(party.type("Ann", "g", "again"), "An ordinary pebble.");
  assertEquals(party.resumed("Bob").type("Bob", "g"), "Time passes.");
});

Deno.test("empty hands get an answer, though the story has none", () => {
  assertEquals(oldWays().type("Bob", "i"), "You are empty-handed.");
});

Deno.test("taking inventory never fetches a thing from another player", () => {
  const party = oldWays();
  party.type("Ann", "wear purse");
  assertEquals(party.type("Bob", "take pebble", "i"), "You are carrying:\n  A pebble");
  assertEquals(party.type("Ann", "i"), "You have a purse.");
  assertEquals(party.heardBy("Ann"), "Bob picks up the pebble.");
});

Deno.test("a win is a win, though a last question follows it", () => {
  const party = oldWays();
  assertStringIncludes(party.type("Ann", "pray", "yes"), "You have won!");
  assertStringIncludes(party.heardBy("Bob"), "Ann has won the story!");
});
