// The phrases of an author's own commands, such as "set|turn dial to NUMBER, dial NUMBER".
import { memoised } from "../../base/memo.ts";
import { wholeNumber } from "../core/property.ts";
import { fold, withStraightQuotes } from "../../game/names.ts";

export const SLOT_NAMES = ["THING", "OTHER", "NUMBER", "TEXT"] as const;
export type SlotName = typeof SLOT_NAMES[number];

/** Each step is a slot, or the words of which any will do. */
export type Pattern = readonly (SlotName | readonly string[])[];

/** A world cannot take these from its players. */
const KEPT_WORDS = ["player", "password", "help", "quit"];

/** A typed word, and the form in which it is compared. */
export interface Word {
  readonly typed: string;
  readonly key: string;
}

function keyOf(word: string): string {
  return withStraightQuotes(fold(word));
}

function isArticle(key: string): boolean {
  return key === "the" || key === "a" || key === "an";
}

export function wordsOfLine(line: string): Word[] {
  return line.replace(/[.!?]$/, "").split(" ").filter((typed) => typed !== "")
    .map((typed) => ({ typed, key: keyOf(typed) }));
}

export const patternsIn = memoised((text: string): readonly Pattern[] =>
  text.split(",").map((phrase) =>
    wordsOfLine(phrase.trim()).map(({ typed, key }) =>
      SLOT_NAMES.find((name) => name === typed) ?? key.split("|")
    )
  )
);

/** Why a pattern cannot be used, if it cannot. */
export function patternFault(text: string): string | undefined {
  const stray = text.split(/[ ,]/)
    .find((word) => /^[A-Z]{2,}$/.test(word) && !SLOT_NAMES.some((name) => name === word));
  if (stray) return `${stray} is no slot: use ${SLOT_NAMES.join(", ")}, or small letters`;
  for (const pattern of patternsIn(text)) {
    const [first] = pattern;
    const slots = pattern.filter((step) => typeof step === "string");
    if (first === undefined) return "a command cannot be blank";
    if (typeof first === "string" && first !== "NUMBER") return "a command starts with a word";
    const kept = typeof first !== "string" &&
      first.find((word) => KEPT_WORDS.includes(word) || word[0] === "/");
    if (kept) return `a command cannot start with "${kept}"`;
    if (new Set(slots).size < slots.length) return "a command can have each slot only once";
    if (pattern.some((step, at) => isOpen(step) && typeof pattern[at + 1] === "string")) {
      return 'a command needs a word between its slots, as in "tie THING to OTHER"';
    }
  }
}

/** Whether a step takes any number of words. */
function isOpen(step: Pattern[number]): boolean {
  return typeof step === "string" && step !== "NUMBER";
}

/**
 * What fills each slot, and the words left over, if the line starts as the pattern says. A slot
 * ends at the first word that could follow it, so nothing is read twice. Articles are optional.
 */
export function fitPattern(
  pattern: Pattern,
  words: readonly Word[],
): { fillings: Map<SlotName, string>; rest: string } | undefined {
  const fillings = new Map<SlotName, string>();
  const typed = (from: number, to?: number) =>
    words.slice(from, to).map((it) => it.typed).join(" ");
  let at = 0;
  for (const [index, step] of pattern.entries()) {
    if (typeof step !== "string") {
      while (at > 0 && isArticle(words[at]?.key) && !step.includes(words[at].key)) at++;
      if (step.includes(words[at]?.key)) at++;
      else if (!step.every(isArticle)) return undefined;
    } else if (step === "NUMBER") {
      const number = wholeNumber(words[at++]?.key ?? "");
      if (number === undefined) return undefined;
      fillings.set(step, String(number));
    } else {
      const [start, next] = [at++, pattern[index + 1]];
      while (at < words.length && !next?.includes(words[at].key)) at++;
      if (at > words.length) return undefined;
      fillings.set(step, typed(start, at));
    }
  }
  return { fillings, rest: typed(at) };
}

/** A pattern as a player would type it, with `fill` for each slot. */
export function spelt(pattern: Pattern, fill: (slot: SlotName) => string = (slot) => slot): string {
  return pattern.map((step) => typeof step === "string" ? fill(step) : step[0]).join(" ").trim();
}
