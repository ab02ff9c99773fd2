import { SoloGame } from "./solo_game.ts";
import type { Story } from "./story.ts";

/** A solo game whose saved games go to a map. */
export function soloGame(
  story: Story,
  seed = 1,
  files: Map<string, Uint8Array> = new Map(),
  budget?: number,
): SoloGame {
  return new SoloGame(story, seed, {
    defaultName: "story.qzl",
    read: (name) => files.get(name),
    write: (name, bytes) => void files.set(name, bytes),
  }, budget);
}
