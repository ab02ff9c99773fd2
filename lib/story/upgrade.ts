// From version 1 of a story's save to version 2. Release 1 saved a field that nothing reads, and did
// not look for scratch memory.
import { parsedJson } from "../base/json.ts";
import type { Upgrader } from "../game/upgrading.ts";

/** A line that ends in a record, which may be part of a saved position. */
const RECORD = /^((?:position \S+ )?(story|character \S+) )(\{.*\})$/;

interface Scratch {
  readonly scratch: readonly number[];
  readonly scratchAttributes: readonly number[];
}

/** `probe` looks for the story's scratch memory, which takes a moment. */
export function storyUpgrader(probe: () => Scratch | undefined): Upgrader {
  let found: Scratch | undefined;
  const rewrite = (line: string): string => {
    const [, head, kind, json] = RECORD.exec(line) ?? [];
    const saved = head && (kind === "story" || json.includes('"involved"')) && parsedJson(json);
    // A damaged record is left for the loader to report.
    if (!saved) return line;
    const record: Record<string, unknown> = { ...saved };
    delete record.involved;
    if (
      kind === "story" && record.body &&
      !(Array.isArray(record.scratch) && record.scratch.length > 0)
    ) {
      found ??= probe() ?? { scratch: [], scratchAttributes: [] };
      [record.scratch, record.scratchAttributes] = [found.scratch, found.scratchAttributes];
    }
    return head + JSON.stringify(record);
  };
  const rewriter = { rewrite: ({ text }: { text: string }) => [rewrite(text)], settle: () => [] };
  return { begin: () => ({ rewriter: () => rewriter, notes: () => [] }) };
}
