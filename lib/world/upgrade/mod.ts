// From version 1 of the language to version 2, text to text. Nothing here runs a line, or follows
// the engine's own lists of words, so that later changes to the engine cannot alter an old file.
import type { OldFile, OldFiles, Rewriter, Upgrade, Upgrader } from "../../game/upgrading.ts";
import { Counts } from "./counts.ts";
import { OUTRANKED_VERBS } from "./names.ts";
import { AMENDMENTS, Record } from "./origins.ts";
import { isRetired, Renaming } from "./renaming.ts";
import { Detail } from "./replica.ts";
import { isInert } from "./scan.ts";
import { SignLookout } from "./signs.ts";
import { Survey } from "./survey.ts";
import { Unstated } from "./unstated.ts";

const ESTIMATE_NOTE =
  "It has no record of how the world was built. Reset goes back to the earliest state that it " +
  "shows, with the players' progress removed and what they then carried in the first room.";

class WorldUpgrade implements Upgrade {
  readonly retired = [AMENDMENTS];
  readonly #survey = new Survey();
  readonly #renaming = new Renaming(this.#survey);
  readonly #counts = new Counts();
  readonly #detail = new Detail();
  readonly #record: Record;
  #isEstimated = false;

  constructor(old: OldFiles) {
    for (const file of old.files) {
      for (const { text } of file.lines()) {
        const findings = this.#survey.read(text);
        this.#counts.read(text, findings);
        if (findings.some(({ found }) => found === "value")) this.#detail.read(text);
      }
      this.#counts.endFile();
    }
    this.#detail.hasWording = this.#survey.wordedByRules.size > 0;
    this.#counts.prepare((line, findings) => this.#renaming.rewrite(line, findings));
    this.#record = new Record(old, this.#detail);
  }

  rewriter(file: OldFile): Rewriter {
    const unstated = new Unstated(file, this.#survey, this.#detail, this.#record);
    return {
      rewrite: ({ text, block }) => {
        // A person's lines are run as typed, which itself stores the style and the origins.
        if (block > 0) unstated.read(text, block === 1);
        return this.#rewrite(text);
      },
      settle: () => {
        const lines = unstated.lines().flatMap((line) => this.#rewrite(line));
        this.#isEstimated ||= file.kind === "game" && unstated.isEstimated;
        return lines;
      },
    };
  }

  notes(): string[] {
    const renamed = [...this.#renaming.done].map(([old, now]) => `"${old}" is now "${now}"`).sort();
    const spells = [...this.#survey.spells].filter((spell) => OUTRANKED_VERBS.has(spell));
    return [
      ...renamed.length > 0
        ? [`The engine has taken some of its names: ${renamed.join(", ")}.`]
        : [],
      ...spells.map((spell) =>
        `For those who know the spell ${spell}, that verb is now: /${spell}`
      ),
      ...this.#isEstimated ? [ESTIMATE_NOTE] : [],
    ];
  }

  #rewrite(line: string): readonly string[] {
    const findings = this.#survey.follow(line);
    if (isInert(findings)) return [line];
    if (isRetired(findings)) return [];
    return this.#counts.linesFor(line) ?? [this.#renaming.rewrite(line, findings)];
  }
}

/** How a built world reads old saves and world files. */
export const WORLD_UPGRADER: Upgrader = {
  begin: (old) => new WorldUpgrade(old),
  lookout: () => new SignLookout(),
};
