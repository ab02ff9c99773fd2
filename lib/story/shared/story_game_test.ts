import { assert, assertEquals, assertStringIncludes } from "@std/assert";
import { Machine } from "../zcode/machine.ts";
import { Party } from "./party_testing.ts";

/** Makes each run of a story cost so many instructions more, until it is disposed of. */
function heavier(extra) {
  const { run } = Machine.prototype;
  Machine.prototype.run = function (budget) {
    if (budget > 1) this.totalSpent = Math.min(this.totalSpent + extra, this.spendingLimit);
    return run.call(this, budget);
  };
  return { [Symbol.dispose]: () => Machine.prototype.run = run };
}

Deno.test("on a shared thread, a heavy chain is cut short, and its first moves stand", () => {
  const [alone, shared] = [Party.in("ferry.z5", "Ann"), Party.in("ferry.z5", "Ann")];
  shared.game.shareThread();
  const chain = `take candle. ${"look. ".repeat(30)}drop candle`;
  using _ = heavier(1_000_000);
  alone.type("Ann", chain);
  assertEquals(alone.game.effort, 0);
  assert(!alone.type("Ann", "i").includes("candle"));
  assertStringIncludes(shared.type("Ann", chain), "the rest of the line was not used");
  assertStringIncludes(shared.resumed("Ann").type("Ann", "i"), "candle");
});

Deno.test("on a shared thread, a move past the allowance is taken back", () => {
  const party = Party.in("ferry.z5", "Ann");
  party.game.shareThread();
  {
    using _ = heavier(40_000_000);
    assertStringIncludes(party.type("Ann", "take candle"), "so it is taken back");
  }
  assert(!party.type("Ann", "i").includes("candle"));
  party.type("Ann", "take candle");
  assertStringIncludes(party.type("Ann", "i"), "candle");
});
