// Takes a rule's line apart for the editor's controls, with every word kept as it was typed.
import { shortened } from "../../base/shortened.ts";
import type { Outline, Part, PhraseKind, Row } from "../../game/workshop_protocol.ts";
import { parsed } from "../core/phrases.ts";
import { ParseError, parseWith, type Reader } from "../core/reader.ts";
import { resolve } from "../core/refs.ts";
import type { Rulebook } from "../core/rulebook.ts";
import type { Turn } from "../core/turn.ts";
import { Refusal } from "../core/verb.ts";
import { formsOf, isNesting, isSlot, readAny } from "../language/forms.ts";
import { parseSteadyConditions } from "../language/parser.ts";
import { ruleFrom } from "../language/verbs.ts";
import { isInScope } from "./links.ts";

/** What follows each joint. `and` and `or` go on with the same kind. */
const JOINTS = new Map<string, PhraseKind | undefined>([
  ["when", "events"],
  ["once", "events"],
  ["if", "conditions"],
  ["then", "effects"],
  ["else", "effects"],
  ["and", undefined],
  ["or", undefined],
]);
const ENDING = {
  words: ["if", "then", "else", "and", "or", ""],
  wanted: "the next part of the rule",
};
const REFERENCES = ["item", "room", "place", "subject"] as const;

/** `text` is a whole rule, or `if CONDITION …` as a value holds it. */
export function outlineOf(turn: Turn, text: string): Outline {
  const { world } = turn;
  const names = new Map<string, string>();
  const noteName = (slot: string, typed: string): void => {
    const kind = REFERENCES.find((name) => name.toUpperCase() === slot);
    const ref = kind && parseWith(typed, (reader) => reader.ref(kind));
    const found = typeof ref === "string" ? resolve(world, ref) : undefined;
    if (found && found !== "world" && isInScope(world, found)) {
      names.set(typed, shortened(found.kind === "exit" ? `exit ${found.name}` : found.name));
    }
  };
  const rows = parseWith(text, (reader) => readRows(reader, world.rulebook, noteName));
  const verdict = /^if\b/i.test(text)
    ? parsed(text, (reader) => parseSteadyConditions(reader, world.rulebook, "this value"))
    : ruleFrom(turn, 0, text);
  return {
    rows: rows instanceof ParseError ? undefined : rows,
    names: [...names],
    fault: verdict instanceof Refusal ? verdict.lines.join(" ") : undefined,
  };
}

function readRows(
  reader: Reader,
  rulebook: Rulebook,
  noteName: (slot: string, typed: string) => void,
): Row[] {
  const grammar = {
    events: formsOf(rulebook.events.values(), rulebook),
    conditions: formsOf(rulebook.conditions.values(), rulebook),
    effects: formsOf(rulebook.effects.values(), rulebook),
  };

  function readPart(kind: PhraseKind, isInner = false): Part {
    // A reading names only its phrase, so each form gets a phrase of its own.
    const forms = [...grammar[kind].get(reader.peek()) ?? [], ...grammar[kind].get("") ?? []]
      .filter(({ words }) => !isInner || !words.flat().some(isNesting))
      .map(({ phrase, words }) => ({
        phrase: { ...phrase, name: words.map((choices) => choices.join("|")).join(" ") },
        words,
      }));
    let inner: Part | undefined;

    const found = readAny(reader, rulebook, forms, ENDING, () => {
      inner = readPart(kind, true);
      return { kind: "", args: [] };
    });
    if (!found || found instanceof ParseError) return reader.fail("a part of a rule");
    const [form, fillings] = [found.phrase.name, found.fillings.values()];
    const words = form.split(" ").map((word) => {
      if (isNesting(word)) return "";
      const filling = word.includes("|") || isSlot(word) ? fillings.next().value : undefined;
      if (!filling) return word;
      const typed = reader.line.slice(...filling.span);
      noteName(filling.slot, typed);
      return typed;
    });
    return { form, words, inner: found.inner && inner };
  }

  const rows: Row[] = [];
  while (!reader.isDone) {
    const joint = reader.oneOf([...JOINTS.keys()], ENDING.wanted);
    const kind = JOINTS.get(joint) ?? rows.at(-1)?.kind ?? reader.fail('"when"');
    rows.push({ joint, kind, ...readPart(kind) });
  }
  return rows;
}
