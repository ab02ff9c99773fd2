// Finds, in a line of version 1, every word whose meaning version 2 may have changed.
import { forms, type Part, type Phrase, Reader, type Span } from "./grammar.ts";
import { engineName, isTaken, type Kind } from "./names.ts";

/** What a value is on. With no kind, `word` is a label or `it`. */
export interface Subject {
  readonly kind?: Kind;
  readonly word: string;
}

/** The name of a value, where it is used. */
export interface Use extends Span {
  readonly found: "value";
  readonly name: string;
  readonly subject: Subject;
  readonly act: "write" | "remove" | "test" | "show" | "await";
  /** It comes after `make`, `unmake` or `is`, which reached only the engine's values. */
  readonly isMade: boolean;
  /** A condition counts as a rule. An `origin` is what the value was before play changed it. */
  readonly within: "command" | "rule" | "text" | "origin";
  /** What it is set to or compared with. A write with none is of a number. */
  readonly given?: Span & { readonly text: string };
}

export type Finding =
  | Use
  /** `bearer` is what the line gives the label to. */
  | Span & { readonly found: "label"; readonly word: string; readonly bearer?: Subject }
  /** A quest or a spell. */
  | Span & { readonly found: "declared"; readonly word: string }
  /** A word of a rule that has no quotation marks, and the mark that it would need. */
  | Span & { readonly found: "word"; readonly word: string; readonly mark: string }
  /** Braces that vary their text, and the `+` of `was:+NAME`. */
  | Span & { readonly found: "varying" | "plus" }
  /** An item that a rule moves, and a name or a description that a rule gives. */
  | { readonly found: "moved" | "worded"; readonly word: string }
  /** The line makes or selects what `it` then stands for. */
  | { readonly found: "made"; readonly subject: Subject };

/** The commands that can hold a label, by verb. */
const LABELLED = new Map(
  Object.entries({
    connect: "ANY ROOM ROOM",
    disconnect: "ANY ROOM",
    goto: "ROOM",
    place: "ITEM nowhere; ITEM in SUBJECT; SUBJECT SUBJECT",
    rename: "exit ANY ROOM REST; PLACE REST",
    destroy: "rule ANY; PLACE",
    values: "SUBJECT",
    rules: "SUBJECT",
    cast: "DECLARED REST",
    spell: "DECLARED REST",
    quest: "DECLARED REST",
    scene: "ROOM REST",
    describe: "ITEM REST",
  }).map(([verb, list]) => [verb, forms(list)]),
);
const MAKERS = new Map<string, Kind>(
  [["room", "room"], ["dig", "room"], ["item", "item"], ["scenery", "item"], ["door", "item"]],
);
const [SETTING, ONE_WORD, WORD_AND_REST] = ["SUBJECT ANY REST", "ANY", "ANY REST"].map(forms);
const [PLACE, ITEM, RULE] = ["PLACE", "ITEM", "rule N REST; N REST"].map(forms);
const SHOWN = forms("SUBJECT NAME; SUBJECT is PROPERTY");
const MAY_MATTER = /\{|\b(?:or|else|is)\b/i;
/** Deeper braces were printed as they stood. */
const DEEPEST = 8;

/** Most lines of a large world are like these, and hold nothing to find. */
const PLAIN_LINE = /^(?:connect [a-z]+ \d+ \d+|place item \d+ room \d+)$/;
const NOTHING: readonly Finding[] = [];
const A_ROOM: readonly Finding[] = [{ found: "made", subject: { kind: "room", word: "" } }];

export function scan(line: string): readonly Finding[] {
  if (line.startsWith("room ")) return A_ROOM;
  if (PLAIN_LINE.test(line)) return NOTHING;
  const scanner = new Scanner(line);
  scanner.command({ start: 0, end: line.length });
  return scanner.findings;
}

/** Whether a line with these findings means the same in both versions, whatever else is in its file. */
export function isInert(findings: readonly Finding[]): boolean {
  return findings.length === 0 || (findings.length === 1 && findings[0].found === "made");
}

function subjectOf({ kind, text }: Part): Subject {
  return { kind, word: text };
}

class Scanner {
  readonly findings: Finding[] = [];

  constructor(readonly line: string) {}

  command({ start, end }: Span, isInner = false): void {
    const { line, findings } = this;
    const space = line.indexOf(" ", start);
    if (space < 0 || space >= end) return;
    const verb = line.slice(line[start] === "/" ? start + 1 : start, space).toLowerCase();
    const rest = { start: space + 1, end };
    const kind = MAKERS.get(verb);
    if (kind) findings.push({ found: "made", subject: { kind, word: "" } });
    if (kind && verb !== "scenery") return;
    const labelled = LABELLED.get(verb);
    if (labelled && !MAY_MATTER.test(line)) return;
    const reader = new Reader(line, rest);
    if (labelled) {
      const phrase = reader.whole(labelled);
      const text = /^(?:scene|describe|quest)$/.test(verb) && phrase?.parts.at(-1);
      if (phrase) this.#phrase(phrase, "command", '"');
      return void (text && this.#text(text, '"'));
    }
    switch (verb) {
      case "scenery":
        return this.#text({ start: line.indexOf(":", space) + 1 || end, end }, '"');
      case "select":
        for (const part of reader.whole(PLACE)?.parts ?? []) {
          this.#label(part);
          findings.push({ found: "made", subject: subjectOf(part) });
        }
        return;
      case "label":
        return reader.whole(ONE_WORD)?.parts.forEach((it) => this.#label(it, { word: "it" }));
      case "set":
      case "unset":
      case "countdown":
      case "make":
      case "unmake":
        return this.#setting(verb, reader.whole(SETTING)?.parts ?? []);
      case "when":
      case "once":
        return reader.rule().forEach((phrase) => this.#phrase(phrase, "rule", '"'));
      case "and":
      case "else":
        return reader.effects().forEach((phrase) => this.#phrase(phrase, "rule", '"'));
      case "rule":
      case "restore":
      case "within": {
        const inner = reader.whole(verb === "within" ? WORD_AND_REST : RULE)?.parts[1];
        // None of these can hold itself, so a long line cannot go deep.
        const isRepeated = inner && /^\/?(?:rule|restore|within) /i.test(inner.text);
        return void (inner && !(isInner && isRepeated) && this.command(inner, true));
      }
      case "group":
        for (const part of line.slice(rest.start, end).matchAll(/(?:[^;]+|;;)+/g)) {
          const at = rest.start + part.index + part[0].length - part[0].trimStart().length;
          if (/^\s*\/?group /i.test(part[0])) continue;
          this.command({ start: at, end: at + part[0].trim().length });
        }
    }
  }

  #label({ kind, text: word, start, end }: Part, bearer?: Subject): void {
    if (kind === "player" || kind === "world" || /^(?:#?\d+|here)$/.test(word)) return;
    this.findings.push({ found: "label", word, start, end, bearer });
  }

  #setting(verb: string, [ref, word, given]: readonly Part[]): void {
    if (!ref) return;
    this.#label(ref);
    const [subject, isMade] = [subjectOf(ref), verb.endsWith("make")];
    const act = verb.startsWith("un") ? "remove" : "write";
    const use = { found: "value", subject, act, isMade, within: "command" } as const;
    const [, mark, member] = isMade && /^was:([.=+])(.*)/.exec(word.text) || [];
    if (!mark) {
      const text = act === "write" && verb !== "countdown" ? given : undefined;
      return this.#use({ ...use, ...word, name: word.text, given: text }, '"');
    }
    // The text is JSON: a string for a field, and for a value a list that starts with one.
    const [opening, closing] = [given.text.indexOf('"') + 1, given.text.lastIndexOf('"')];
    const [start, end] = [given.start + opening, given.start + closing];
    const text = closing >= opening ? { start, end, text: this.line.slice(start, end) } : undefined;
    if (mark === ".") return void (text && member !== "name" && this.#text(text, '\\"'));
    const at = word.start + "was:=".length;
    if (mark === "+") this.findings.push({ found: "plus", start: at - 1, end: at });
    const origin = { name: member, isMade: mark === "+", start: at, end: word.end, given: text };
    this.#use({ ...use, ...origin, within: "origin" }, '\\"');
  }

  /** A value's name, and whatever its text holds. */
  #use(use: Use, mark: string): void {
    const { name, subject, given, isMade } = use;
    this.findings.push(use);
    if (!given?.text) return;
    const kinds: Kind[] = subject.kind ? [subject.kind] : ["room", "item"];
    const takes = isMade || !isTaken(name) ? engineName(name, kinds)?.takes : undefined;
    const reader = new Reader(this.line, given);
    // A command's slot gave the label of the thing that was typed.
    const isSlot = use.act === "test" && subject.word === "my" && /^(?:thing|other)$/.test(name);
    if (takes === "condition") this.#conditions(given, mark);
    else if (takes === "label" || takes === "item" || takes === "place" || isSlot) {
      const bearer = takes === "label" && use.act === "write" ? subject : undefined;
      reader.whole(takes === "place" ? PLACE : ITEM)?.parts.forEach((it) =>
        this.#label(it, bearer)
      );
    } else this.#text(given, mark);
  }

  #phrase({ form, parts }: Phrase, within: Use["within"], mark: string): void {
    const verb = form.split(" ", 1)[0];
    for (const [index, part] of parts.entries()) {
      const { slot, text: word, start, end } = part;
      if (slot === "REF") this.#label(part);
      else if (slot === "DECLARED") this.findings.push({ found: "declared", word, start, end });
      else if (slot === "TEXT") this.#text(part, '\\"');
      else if ((slot === "WORD" || slot === "VALUE") && !part.isQuoted) {
        this.findings.push({ found: "word", word, start, end, mark });
      } else if (slot === "NAME" || slot === "PROPERTY") {
        const act = actOf(verb, index, within === "text");
        const next = parts[index + 1];
        const given = next?.slot === "VALUE"
          ? next
          : /^(?:set|make) \w+ \w+$/.test(form)
          ? { start: end, end, text: "" }
          : undefined;
        const subject = index > 0 ? subjectOf(parts[index - 1]) : { word: "" };
        const isMade = slot === "PROPERTY";
        this.#use(
          { found: "value", name: word, start, end, subject, act, isMade, within, given },
          '\\"',
        );
      }
    }
    if (within !== "rule") return;
    if (verb === "place" || verb === "give|remove") {
      this.findings.push({ found: "moved", word: parts[0].text });
    } else if (verb === "rename|describe") {
      this.findings.push({ found: "worded", word: parts[1].text });
    }
  }

  /** Reads `if CONDITION …`. Says whether it could. */
  #conditions(span: Span, mark: string): boolean {
    const reader = new Reader(this.line, span);
    const phrases = reader.take("if") ? reader.conditions() : [];
    if (phrases.length === 0 || reader.peek() !== "") return false;
    for (const phrase of phrases) this.#phrase(phrase, "rule", mark);
    return true;
  }

  /** A text that players read, whose braces are filled in. */
  #text({ start, end }: Span, mark: string, depth = 0): void {
    const { line } = this;
    for (const braces of depth < DEEPEST ? outerBraces(line, start, end) : []) {
      const from = braces.start + 1;
      const inside = line.slice(from, braces.end - 1);
      const isConditional = /^if /i.test(inside);
      // A value's name may hold a colon, as `quest:main` does.
      const colon = inside.indexOf(isConditional && inside.includes(": ") ? ": " : ":");
      const choices = { start: from + colon + 1, end: braces.end - 1 };
      if (/^(?:cycle|steps|random) *:/i.test(inside)) {
        this.findings.push({ found: "varying", ...braces });
        this.#text(choices, mark, depth + 1);
      } else if (isConditional) {
        const head = { start: from, end: from + colon };
        if (colon >= 0 && this.#conditions(head, mark)) this.#text(choices, mark, depth + 1);
      } else if (inside[0] !== " ") {
        const phrase = new Reader(line, { start: from, end: choices.end }).whole(SHOWN);
        if (phrase) this.#phrase(phrase, "text", mark);
      }
    }
  }
}

/** What a phrase does with the value that is its part of that index. */
function actOf(verb: string, index: number, isShown: boolean): Use["act"] {
  if (isShown) return "show";
  if (verb === "timeout") return "await";
  if (verb === "unset" || verb === "unmake") return "remove";
  return verb !== "SUBJECT" && index === 1 ? "write" : "test";
}

/** Each pair of braces that is in no other pair. */
function outerBraces(line: string, from: number, to: number): Span[] {
  const [pairs, open]: [Span[], number[]] = [[], []];
  for (let at = from; at < to; at++) {
    if (line[at] === "{") open.push(at);
    const start = line[at] === "}" ? open.pop() : undefined;
    if (start === undefined) continue;
    while ((pairs.at(-1)?.start ?? -1) > start) pairs.pop();
    pairs.push({ start, end: at + 1 });
  }
  return pairs;
}
