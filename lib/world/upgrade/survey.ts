// What must be known of a game's files as a whole before any line of them can be judged.
import type { Kind } from "./names.ts";
import { type Finding, isInert, scan, type Subject } from "./scan.ts";

export class Survey {
  /** Every label, and every name of a value, a quest or a spell. */
  readonly words = new Set<string>();
  /** The names that `make`, `unmake` or `is` is used with, and those that `set` and its like write. */
  readonly made = new Set<string>();
  readonly written = new Set<string>();
  /** What rules can change: values by name, items by label or id, and the wordings that they give. */
  readonly changedByRules = new Set<string>();
  readonly movedByRules = new Set<string>();
  readonly wordedByRules = new Set<string>();
  readonly spells = new Set<string>();
  /** Areas can each give a label to something of another kind. */
  readonly #labels = new Map<string, readonly Kind[]>();
  #lastMade: readonly Kind[] = ["room", "item"];

  /** Takes in the next line, and gives what it found there. */
  read(line: string): readonly Finding[] {
    const findings = this.follow(line);
    for (const finding of findings) {
      if (finding.found === "value") {
        const { name, isMade, act, within } = finding;
        this.words.add(name);
        if (isMade) this.made.add(name);
        else if (act === "write") this.written.add(name);
        if (within === "rule" && (act === "write" || act === "remove")) {
          this.changedByRules.add(name);
        }
        if (name.startsWith("spell:")) this.spells.add(name.slice("spell:".length));
      } else if (finding.found === "label" && finding.bearer) {
        const kinds = [...this.#labels.get(finding.word) ?? [], ...this.kindsOf(finding.bearer)];
        this.#labels.set(finding.word, [...new Set(kinds)]);
        this.words.add(finding.word);
      } else if (finding.found === "declared") this.words.add(finding.word);
      else if (finding.found === "moved") this.movedByRules.add(finding.word.replace("#", ""));
      else if (finding.found === "worded") this.wordedByRules.add(finding.word);
    }
    return findings;
  }

  /** Gives what is in the next line, and notes only what `it` now stands for. */
  follow(line: string): readonly Finding[] {
    const findings = scan(line);
    if (isInert(findings)) {
      if (findings[0]?.found === "made") this.#lastMade = this.kindsOf(findings[0].subject);
      return findings;
    }
    return findings.map((finding) => {
      if (finding.found === "made") this.#lastMade = this.kindsOf(finding.subject);
      const isIt = finding.found === "value" && finding.subject.word === "it";
      if (!isIt || finding.subject.kind || this.#lastMade.length !== 1) return finding;
      return { ...finding, subject: { word: "it", kind: this.#lastMade[0] } };
    });
  }

  hasLabel(word: string): boolean {
    return this.#labels.has(word);
  }

  /** What a subject may be. A label that nothing has gives no kind. */
  kindsOf({ kind, word }: Subject): readonly Kind[] {
    return kind ? [kind] : word === "it" ? this.#lastMade : this.#labels.get(word) ?? [];
  }
}
