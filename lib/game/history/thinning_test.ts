import { assert, assertEquals } from "@std/assert";
import { automatic } from "./checkpoints.ts";
import { needlessStarts, thinned } from "./thinning.ts";

const [HOUR, DAY] = [3600, 86_400];

/** The ages in days of what is left after a checkpoint of size 1 each hour. The first is named. */
function agesAfter(days, budget) {
  let kept = [automatic(0, 0, "named")];
  for (let hour = 1; hour <= days * 24; hour++) {
    kept.push(automatic(hour, hour * HOUR, "hour"));
    const gone = thinned(kept, () => 1, budget);
    kept = kept.filter((checkpoint) => !gone.includes(checkpoint));
  }
  return kept.map(({ time }) => days - time / DAY).reverse();
}

Deno.test("a year leaves two days of hours, a month of days, half a year of weeks, and the named", () => {
  const ages = agesAfter(365, Infinity);
  assert(ages.length <= 48 + 30 + 26 + 1);
  assertEquals(ages.filter((age) => age < 2).length, 48);
  assertEquals(ages.filter((age) => Number.isInteger(age) && age < 30).length, 30);
  assert(ages.at(-2) >= 175);
  assertEquals(ages.at(-1), 365);
});

Deno.test("a small budget is kept to, and is shared between the new and the old", () => {
  const ages = agesAfter(60, 9).slice(0, -1);
  assertEquals(ages.length, 9);
  assert(ages[0] === 0 && ages.at(-1) > 7);
  assertEquals(agesAfter(3, 0).length, 3);
});

Deno.test("the beginning of the latest game always stays, and an earlier game's does not", () => {
  const all = ["new", "new", "hour", "hour", "hour"].map((reason, at) => automatic(at, at, reason));
  assertEquals(thinned(all, () => 1, 0), [all[0], all[2]]);
});

Deno.test("a game that wakes every ten minutes keeps a start-up checkpoint for each hour", () => {
  const all = Array.from({ length: 15 }, (_, n) => ({ number: n, time: n * 600, reason: "start" }));
  const needless = needlessStarts(all, [new Set([7])]);
  assertEquals(all.filter((it) => !needless.includes(it)).map((it) => it.number), [
    0,
    6,
    7,
    13,
    14,
  ]);
});
