// The keys file is a list of changes. What it holds changes only by reading such a line, so that
// the file and the running server cannot differ.

/** One kind of line: its first word, and what the rest does. */
export interface LineForm {
  /** For the message about a bad line, such as `mute NAME`. */
  readonly usage: string;
  readonly pattern: RegExp;
  /** Takes the pattern's groups, with "" for one that is absent. It may throw a `SyntaxError`. */
  apply(...fields: string[]): void;
}

export class Ledger {
  readonly #forms: ReadonlyMap<string, LineForm>;
  #unsaved: string[] = [];

  constructor(forms: readonly LineForm[]) {
    this.#forms = new Map(forms.map((form) => [form.usage.split(" ")[0], form]));
  }

  knows(line: string): boolean {
    return this.#forms.has(partsOf(line)[0]);
  }

  /** Applies a trimmed line. Returns the cause if it is bad. */
  read(line: string): string | undefined {
    const [word, rest] = partsOf(line);
    const form = this.#forms.get(word);
    if (!form) return "this is no line of a keys file.";
    const fields = form.pattern.exec(rest)?.slice(1);
    try {
      if (fields) return void form.apply(...fields.map((field) => field ?? ""));
    } catch (error) {
      if (!(error instanceof SyntaxError)) throw error;
    }
    return `expected "${form.usage}".`;
  }

  /** Makes a change, and keeps its line for the file. */
  write(line: string): void {
    const fault = /[\r\n]/.test(line) ? "it is not one line." : this.read(line.trim());
    if (fault) throw new Error(`A bad "${partsOf(line)[0]}" line for the keys: ${fault}`);
    this.#unsaved.push(line.trim());
  }

  /** The lines written since the last call. */
  take(): readonly string[] {
    const lines = this.#unsaved;
    if (lines.length === 0) return NONE;
    this.#unsaved = [];
    return lines;
  }
}

const NONE: readonly string[] = [];

/** The pattern of a line that only names someone. */
export const NAME = /^(\S+)$/;

function partsOf(line: string): [word: string, rest: string] {
  const [, word, rest] = /^(\S*)\s*(.*)$/s.exec(line) ?? [];
  return [word.toLowerCase(), rest];
}
