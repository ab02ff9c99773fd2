import { Machine } from "../zcode/machine.ts";
import { loadStory, type Story } from "../zcode/story.ts";

/** A story from testdata/stories. */
export function testStory(name: string): Story {
  const path = new URL(`../../../testdata/stories/${name}`, import.meta.url);
  return loadStory(Deno.readFileSync(path), name);
}

export function machineFor(name: string): Machine {
  return new Machine(testStory(name), 1);
}
