import { assertEquals } from "@std/assert";
import { Random } from "../../die/random.ts";
import { Groups } from "./groups.ts";

Deno.test("groups agree with plain sets as they grow large and shrink again", () => {
  const random = new Random(6);
  const groups = new Groups<number, number, number>((member) => member);
  const model = [new Set<number>(), new Set<number>()];
  for (let step = 0; step < 5000; step++) {
    const [key, member] = [random.below(2), random.below(14)];
    const [listed, before] = [groups.list(key), [...model[key]]];
    if (model[key].delete(member)) groups.remove(key, member);
    else if (step % 1000 < 500) groups.add(key, member), model[key].add(member);
    assertEquals([listed, groups.list(key)], [before, [...model[key]]]);
    assertEquals(groups.find(key, member), model[key].has(member) ? member : undefined);
    assertEquals([groups.count(key), groups.lists().flat().length], [model[key].size, groups.size]);
  }
});

Deno.test("groups that are still in use survive the clearing of emptied ones", () => {
  const groups = new Groups<number, number, number>((member) => member);
  for (let key = 0; key < 10_000; key++) {
    groups.add(key, key);
    if (key % 1000 > 0) groups.remove(key, key);
  }
  assertEquals(groups.lists().flat(), Array.from({ length: 10 }, (_, index) => index * 1000));
});
