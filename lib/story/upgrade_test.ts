import { assertEquals } from "@std/assert";
import { storyUpgrader } from "./upgrade.ts";

Deno.test("an old story's save loses the retired field, and gains scratch memory once", () => {
  let probes = 0;
  const upgrader = storyUpgrader(() => (probes++, { scratch: [1, 2], scratchAttributes: [3] }));
  const { rewrite } = upgrader.begin({ files: [], kept: () => undefined }).rewriter();
  const lines = {
    'story {"body":21}': 'story {"body":21,"scratch":[1,2],"scratchAttributes":[3]}',
    'story {"body":22,"scratch":[]}': 'story {"body":22,"scratch":[1,2],"scratchAttributes":[3]}',
    'story {"body":21,"scratch":[5,6]}': 'story {"body":21,"scratch":[5,6]}',
    'story {"body":0}': 'story {"body":0}',
    'position a character ann {"involved":[1],"pc":2}': 'position a character ann {"pc":2}',
    'character ann {"lastCommand":"involved"}': 'character ann {"lastCommand":"involved"}',
    'character ann {"involved"}': 'character ann {"involved"}',
  };
  for (const [text, now] of Object.entries(lines)) assertEquals(rewrite({ text, block: 1 }), [now]);
  assertEquals(probes, 1);
});
