import { readBytes } from "../../server/host/files.ts";
import { note, printLines } from "../../server/host/stdio.ts";
import { importStory } from "../../story/import/import_story.ts";
import { loadStory } from "../../story/zcode/story.ts";

/** Prints a story's map as a world file, and a summary on stderr. */
export function printImport(path: string): void {
  const story = loadStory(readBytes(path, "story"), path);
  if (!story.intact) note(`${path} does not match its checksum: it may be damaged.`);
  const { world, summary } = importStory(story, path);
  printLines(world);
  summary.forEach((line) => note(line));
}
