// The phrases of version 1's rule language, and a reader that says where their parts stand.
import { fold } from "../../game/names.ts";
import { isWholeNumber, type Kind, OLD_KEYWORDS } from "./names.ts";

const NAME = /^[\p{L}\p{N}_][\p{L}\p{M}\p{N}_:-]*$/u;
/** A text inside a quotation, or inside JSON, has its own quotations between `\"`. */
const QUOTATION = /"(?:\\.|[^"\\])*"|“[^”]*”|\\".*?\\"/y;

export interface Span {
  readonly start: number;
  readonly end: number;
}

/** What filled one slot of a form. A quotation's span is inside its marks. */
export interface Part extends Span {
  readonly slot: string;
  /** Folded, unless it is quoted. For a reference it is the label or id, if there is one. */
  readonly text: string;
  readonly isQuoted?: boolean;
  /** What a reference names, unless only its label says. */
  readonly kind?: Kind;
}

export interface Phrase {
  /** Its form, as the lists below have it. */
  readonly form: string;
  readonly parts: readonly Part[];
}

export interface Form {
  readonly form: string;
  readonly steps: readonly (readonly string[])[];
}

export function forms(list: string): Form[] {
  return list.trim().split(/\s*;\s*/)
    .map((form) => ({ form, steps: form.split(" ").map((step) => step.split("|")) }));
}

/** The forms of a kind of phrase, the words that end one, and a word that does so only at need. */
interface Grammar {
  readonly forms: readonly Form[];
  readonly endings: readonly string[];
  readonly weakEnding?: string;
}

const EVENTS: Grammar = {
  forms: forms(`command TEXT in ROOM|world; command TEXT on ITEM; join; enter|look ROOM;
    go ANY ROOM; turn|hint ROOM|world; timeout NAME; finish DECLARED; talk ITEM about WORD;
    close|lock|pick|drop|examine|talk|defeat|attack|open|beat|lose|use|wear|remove|eat|read ITEM;
    give ITEM|anything to ITEM; put ITEM|anything in|on ITEM; choice TEXT for ITEM; cast DECLARED;
    cast DECLARED on ITEM|anything; say|type WORD in ROOM|world; use ITEM|anything on ITEM|anything;
    switch on|off ITEM`),
  endings: ["if", "then", ""],
};

const CONDITIONS: Grammar = {
  forms: forms(`has|sees ITEM; in ROOM; someone in ROOM; someone ROOM; chance N; not CONDITION;
    knows|doing|done DECLARED; SUBJECT is locked; SUBJECT in PLACE; SUBJECT NAME;
    SUBJECT is PROPERTY; SUBJECT NAME =|!= VALUE; SUBJECT is PROPERTY =|!= VALUE;
    SUBJECT NAME <|>|<=|>= N; SUBJECT is PROPERTY <|>|<=|>= N;
    SUBJECT NAME =|!=|<|>|<=|>= SUBJECT NAME`),
  endings: ["and", "then", ""],
  weakEnding: "or",
};

const EFFECTS: Grammar = {
  forms: forms(`TEXT; echo|shout TEXT; set SUBJECT NAME; set SUBJECT NAME VALUE;
    make SUBJECT PROPERTY; make SUBJECT PROPERTY VALUE; set SUBJECT NAME to SUBJECT NAME;
    unset SUBJECT NAME; unmake SUBJECT PROPERTY; add SUBJECT NAME N; countdown SUBJECT NAME N;
    place ITEM in PLACE; place ITEM nowhere; give|remove ITEM; rename|describe PLACE TEXT;
    move ROOM; stop|continue|win|lose; everyone EFFECT; heal|hurt|strike N;
    learn|start|finish DECLARED`),
  endings: ["and", ""],
  weakEnding: "else",
};

function isSlot(word: string): boolean {
  return /^[A-Z]/.test(word);
}

function isLabel(word: string): boolean {
  return /^\p{L}/u.test(word) && NAME.test(word) && !OLD_KEYWORDS.has(word);
}

/** Reads part of a line. Every position is in the whole line. */
export class Reader {
  readonly #line: string;
  #at: number;
  #peeked = { at: -1, end: 0, word: "" };

  constructor(line: string, { start, end }: Span) {
    this.#line = line.slice(0, end);
    this.#at = start;
    this.#moveTo(start);
  }

  /** The next word, folded, or "". */
  peek(): string {
    const [line, at] = [this.#line, this.#at];
    if (this.#peeked.at !== at) {
      const space = line.indexOf(" ", at);
      const end = space < 0 ? line.length : space;
      this.#peeked = { at, end, word: fold(line.slice(at, end)) };
    }
    return this.#peeked.word;
  }

  take(word: string): boolean {
    return this.peek() === word && this.#word("") !== undefined;
  }

  /** The first of these forms that fits all that is left. */
  whole(forms: readonly Form[]): Phrase | undefined {
    return this.#first({ forms, endings: [""] });
  }

  /** A rule, from after its `when` or `once`. */
  rule(): Phrase[] {
    const event = this.#phrases(EVENTS, []);
    const conditions = this.take("if") ? this.conditions() : [];
    return [...event, ...conditions, ...this.take("then") ? this.effects() : []];
  }

  conditions(): Phrase[] {
    return this.#phrases(CONDITIONS, ["and", "or"]);
  }

  effects(): Phrase[] {
    return this.#phrases(EFFECTS, ["and", "else"]);
  }

  #phrases(grammar: Grammar, joints: readonly string[]): Phrase[] {
    const phrases: Phrase[] = [];
    do phrases.push(this.#first(grammar) ?? this.#skip([...grammar.endings, ...joints])); while (
      joints.some((joint) => this.take(joint))
    );
    return phrases;
  }

  /** A library's phrase has a form that cannot be known here. Only its texts are read. */
  #skip(endings: readonly string[]): Phrase {
    const parts: Part[] = [];
    while (!endings.includes(this.peek())) {
      const text = this.#quotation("TEXT");
      if (text) parts.push(text);
      else this.#word("");
    }
    return { form: "", parts };
  }

  #first(grammar: Grammar, isInner = false): Phrase | undefined {
    const start = this.#at;
    let weak: { phrase: Phrase; end: number } | undefined;
    for (const form of grammar.forms) {
      const phrase = this.#read(form, grammar, isInner);
      if (phrase && grammar.endings.includes(this.peek())) return phrase;
      if (phrase && this.peek() === grammar.weakEnding && this.#at > (weak?.end ?? -1)) {
        weak = { phrase, end: this.#at };
      }
      this.#at = start;
    }
    this.#at = weak?.end ?? start;
    return weak?.phrase;
  }

  /** `not` and `everyone` give the phrase that they apply to. */
  #read({ form, steps }: Form, grammar: Grammar, isInner: boolean): Phrase | undefined {
    const parts: Part[] = [];
    for (const choices of steps) {
      if (choices.includes(this.peek())) {
        this.#word("");
        continue;
      }
      const slot = choices.find(isSlot);
      if (slot === "CONDITION" || slot === "EFFECT") {
        return isInner ? undefined : this.#first(grammar, true);
      }
      const part = slot && this.#slot(slot);
      if (!part) return undefined;
      parts.push(part);
    }
    return { form, parts };
  }

  #slot(slot: string): Part | undefined {
    const word = this.peek();
    const isName = NAME.test(word) && !/^(?:and|then|if)$/.test(word);
    switch (slot) {
      case "ROOM":
      case "ITEM":
      case "PLACE":
      case "SUBJECT":
        return this.#reference(slot);
      case "NAME":
      case "DECLARED":
        return isName ? this.#word(slot) : undefined;
      case "PROPERTY":
        // A library's values are not known here, so nearly any name will do.
        return isName && !/^(?:or|else|is|not)$/.test(word) ? this.#word(slot) : undefined;
      case "N":
        return isWholeNumber(word) ? this.#word(slot) : undefined;
      case "TEXT":
        return this.#quotation(slot);
      case "WORD":
      case "VALUE":
        return /^\\?["“]/.test(word) ? this.#quotation(slot) : this.#word(slot);
      case "REST": {
        const [start, end] = [this.#at, this.#at = this.#line.length];
        return { slot, start, end, text: this.#line.slice(start) };
      }
      default:
        return this.#word(slot);
    }
  }

  #reference(slot: string): Part | undefined {
    const of = (kind: Kind, part: Part | undefined) => part && { ...part, slot: "REF", kind };
    const numbered = (kind: "room" | "item") => {
      const word = this.peek();
      const fits = isLabel(word) || /^#?\d+$/.test(word) || (kind === "room" && word === "here");
      return fits ? of(kind, this.#word("")) : undefined;
    };
    if (isLabel(this.peek())) return this.#word("REF");
    if (slot !== "ITEM" && (this.peek() === "here" || this.take("room"))) return numbered("room");
    if (slot !== "ROOM" && this.take("item")) return numbered("item");
    if (slot === "ROOM" || slot === "ITEM") return numbered(slot === "ROOM" ? "room" : "item");
    if (slot === "PLACE") return undefined;
    if (this.take("player") || this.peek() === "my") return of("player", this.#word(""));
    if (this.take("exit")) return this.#word("") && of("exit", this.#reference("ROOM"));
    return this.peek() === "world" ? of("world", this.#word("")) : undefined;
  }

  #quotation(slot: string): Part | undefined {
    QUOTATION.lastIndex = this.#at;
    const whole = QUOTATION.exec(this.#line)?.[0];
    if (!whole) return undefined;
    const mark = whole[0] === "\\" ? 2 : 1;
    const [start, end] = [this.#at + mark, this.#at + whole.length - mark];
    this.#moveTo(end + mark);
    return { slot, start, end, text: this.#line.slice(start, end), isQuoted: true };
  }

  #word(slot: string): Part | undefined {
    const [text, start, { end }] = [this.peek(), this.#at, this.#peeked];
    if (start === end) return undefined;
    this.#moveTo(end);
    return { slot, start, end, text };
  }

  #moveTo(at: number): void {
    for (this.#at = at; this.#line[this.#at] === " ";) this.#at++;
  }
}
