// Rewrites a line of version 1 so that it means in version 2 what it meant.
import { fold } from "../../game/names.ts";
import type { Span } from "./grammar.ts";
import {
  engineName,
  familyOf,
  isFlagText,
  isTaken,
  NAMES,
  NEW_KEYWORDS,
  OUTRANKED_VERBS,
  RETIRED_VALUE,
} from "./names.ts";
import type { Finding, Use } from "./scan.ts";
import type { Survey } from "./survey.ts";

type Edit = Span & { readonly text: string };

const PREFIX = "own_";

/** A line with some parts replaced. Of two edits that overlap, the earlier one in the list counts. */
export function edited(line: string, edits: readonly Edit[]): string {
  let [text, done] = ["", 0];
  for (const edit of edits.toSorted((a, b) => a.start - b.start)) {
    if (edit.start < done) continue;
    [text, done] = [text + line.slice(done, edit.start) + edit.text, edit.end];
  }
  return text + line.slice(done);
}

/** Whether a line only sets or removes the value that version 2 has retired. */
export function isRetired(findings: readonly Finding[]): boolean {
  const [use] = findings;
  return findings.length === 1 && use.found === "value" && use.isMade && use.name === RETIRED_VALUE;
}

/** One table of new names, for all of a game's files. */
export class Renaming {
  /** The names that have been changed so far, and what each has become. */
  readonly done = new Map<string, string>();
  readonly #survey: Survey;

  constructor(survey: Survey) {
    this.#survey = survey;
  }

  rewrite(line: string, findings: readonly Finding[]): string {
    // A label that is renamed needs no quotation marks, so its edit must come first.
    const words = findings.filter(({ found }) => found === "word");
    const others = findings.filter((finding, index) => {
      const next = findings[index + 1];
      const isSubject = finding.found === "label" && next?.found === "value" &&
        next.start === finding.end + 1;
      return finding.found !== "word" && !this.#isLiteral(isSubject ? next : finding);
    });
    return edited(line, [...others, ...words].flatMap((finding) => this.#edits(finding, line)));
  }

  #edits(finding: Finding, line: string): Edit[] {
    switch (finding.found) {
      case "value":
        return [...this.#nameEdit(finding), ...this.#textEdit(finding)];
      case "label":
      case "declared":
        if (!NEW_KEYWORDS.has(finding.word)) return [];
        return [{ ...finding, text: this.#newName(finding.word) }];
      case "word": {
        const { word, start, end, mark } = finding;
        const text = mark + line.slice(start, end) + mark;
        return word === "or" || word === "else" ? [{ start, end, text }] : [];
      }
      case "plus":
        return [{ ...finding, text: "=" }];
      default:
        return [];
    }
  }

  #nameEdit(use: Use): Edit[] {
    const { name, isMade } = use;
    const survey = this.#survey;
    const [, family, member] = /^(quest:|spell:)(.+)/.exec(name) ?? [];
    if (NEW_KEYWORDS.has(member)) return [{ ...use, text: family + this.#newName(member) }];
    const isLibrarys = survey.made.has(name) && !NAMES.has(familyOf(name));
    if (isMade || !(isTaken(name) || isLibrarys || NEW_KEYWORDS.has(name))) return [];
    return [{ ...use, text: this.#newName(name) }];
  }

  /** Braces that named nothing were printed as they stood, where a new name would show. */
  #isLiteral(finding: Finding | undefined): boolean {
    if (finding?.found !== "value" || finding.act !== "show" || finding.isMade) return false;
    const [{ name }, kinds] = [finding, this.#survey.kindsOf(finding.subject)];
    const isEngines = name === "name" || (!isTaken(name) && engineName(name, kinds));
    return kinds.length === 0 || !(isEngines || this.#survey.written.has(name));
  }

  #textEdit({ name, subject, isMade, given, act, within }: Use): Edit[] {
    if (!given?.text || (isTaken(name) && !isMade)) return [];
    const takes = engineName(name, this.#survey.kindsOf(subject))?.takes;
    if (takes === "verbs" && act === "write") return withoutOutranked(given);
    // `make` refused these, so an effect that gave one did nothing, as it still does.
    const wasRefused = isTaken(name) && within === "rule" && /^(?:no|false|off)$/i.test(given.text);
    // A spell whose cost was no number cost nothing.
    const isCost = name.startsWith("spell:") && subject.kind === "world";
    return takes !== "flag" || isFlagText(given.text.trim()) || wasRefused
      ? []
      : [{ ...given, text: isCost ? "0" : "1" }];
  }

  #newName(name: string): string {
    let fresh = this.done.get(name);
    if (fresh) return fresh;
    for (fresh = PREFIX + name; this.#survey.words.has(fresh);) fresh = PREFIX + fresh;
    this.done.set(name, fresh);
    return fresh;
  }
}

/** An item's `verbs`, less those that never reached it. An item with any takes only its own. */
function withoutOutranked(given: Edit): Edit[] {
  const words = given.text.split(/[ ,]+/).filter((word) => word !== "");
  const left = words.filter((word) => !OUTRANKED_VERBS.has(fold(word)));
  return left.length === words.length ? [] : [{ ...given, text: left.join(" ") || "use" }];
}
