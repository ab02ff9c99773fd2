import { assertEquals } from "@std/assert";
import { Random } from "../../die/random.ts";
import { IdMap } from "./id_map.ts";

Deno.test("it holds what a Map would, in order of id, however far apart the ids are", () => {
  const random = new Random(3);
  const [table, model] = [new IdMap<{ id: number }>(), new Map<number, { id: number }>()];
  for (let step = 0; step < 3000; step++) {
    const id = random.choose([0, 60, 2 ** 32 - 4, Number.MAX_SAFE_INTEGER - 8]) + random.below(8);
    const isRemoval = random.below(3) > 0;
    for (const map of [table, model]) isRemoval ? map.delete(id) : map.set(id, { id });
    assertEquals([table.get(id), table.size], [model.get(id), model.size]);
    assertEquals(table.toArray(), [...model.values()].sort((a, b) => a.id - b.id));
    table.forEach((value, key) => assertEquals(key, value.id));
  }
  table.set(0, { id: 0 });
  for (const id of [-1, -64, 0.5, NaN, Infinity]) assertEquals(table.get(id), undefined);
});
