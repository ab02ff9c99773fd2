// Version 1 filed a player's count of a varying text under the hash of its words. Version 2 files it
// under what holds the text too.
import { fold } from "../../game/names.ts";
import { type Finding, isInert, scan } from "./scan.ts";

/** A server's line about a count. */
const COUNT = /^((?:\/within \S+ )?\/(?:un)?make player (\S+) told:)([0-9a-z]+)( \S+)?$/;
const HOLDER = /^(?:scene (\d+)|describe (\d+)|(?:set|\/make) (world|(?:room|item|exit \S+) \d+)) /;

/** FNV-1a. */
function hashOf(text: string): string {
  let hash = 0x811c9dc5;
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x1000193);
  return (hash >>> 0).toString(36);
}

/** The varying braces of a line, as the engine read them. */
function varyingIn(line: string, source: string, findings: readonly Finding[]): string[] {
  const isEscaped = !/^(?:\/within \S+ )?describe /.test(line);
  const escapes = source.startsWith("rule:") ? /\\([n\\"])/g : /\\([n\\])/g;
  return findings.flatMap((it) => it.found === "varying" ? line.slice(it.start, it.end) : [])
    .map((typed) => isEscaped ? typed.replace(escapes, (_, it) => it === "n" ? "\n" : it) : typed);
}

export class Counts {
  /** Each line that has a varying text, and what holds the text. */
  readonly #holders = new Map<string, readonly [line: string, source: string]>();
  readonly #players = new Map<string, string>();
  /** Of the file being read. */
  readonly #originals = new Map<string, string>();
  #found: (readonly [line: string, source: string])[] = [];
  #nextRule = 0;
  /** For each old hash, the members of `told:` that take its place. */
  readonly #members = new Map<string, Set<string>>();
  /** The texts of rules that hold `{name}`, whose hash depends on the reader. */
  readonly #personal: (readonly [old: string, fresh: string, source: string])[] = [];

  /** Takes in the next line of a file. */
  read(line: string, findings: readonly Finding[]): void {
    const text = line[0] === "/" ? line.replace(/^\/within \S+ /, "") : line;
    if (text.startsWith("place player ")) {
      const name = text.split(" ")[2];
      this.#players.set(fold(name), name);
    } else if (text.startsWith("next rule ")) this.#nextRule = Number(text.split(" ")[2]);
    const isNew = text.startsWith("when ") || text.startsWith("once ");
    const id = isNew ? this.#nextRule++ : undefined;
    if (isInert(findings)) return;
    const rule = id ?? /^restore rule (\d+)/.exec(text)?.[1];
    const [, copy, original] = /^set item (\d+) copy (\d+)$/.exec(text) ?? [];
    if (copy) this.#originals.set(`item:${copy}`, `item:${original}`);
    if (!findings.some(({ found }) => found === "varying")) return;
    const [, room, item, subject] = HOLDER.exec(text) ?? [];
    const source = rule !== undefined
      ? `rule ${rule}`
      : room
      ? `room ${room}`
      : item
      ? `item ${item}`
      : subject;
    if (source) this.#found.push([line, source.replaceAll(" ", ":")]);
  }

  /** A copy is tied to its original only after its text is given. */
  endFile(): void {
    for (const [line, holder] of this.#found) {
      const source = this.#originals.get(holder) ?? holder;
      this.#holders.set(`${source} ${line}`, [line, source]);
    }
    [this.#found, this.#nextRule] = [[], 0];
    this.#originals.clear();
  }

  /** Ends reading. A new name inside the braces gives them a new hash. */
  prepare(rewrite: (line: string, findings: readonly Finding[]) => string): void {
    for (const [line, source] of this.#holders.values()) {
      const findings = scan(line);
      const after = rewrite(line, findings);
      const fresh = varyingIn(after, source, scan(after));
      for (const [index, old] of varyingIn(line, source, findings).entries()) {
        const text = fresh[index] ?? old;
        if (source.startsWith("rule:") && old.includes("{name}")) {
          this.#personal.push([old, text, source]);
        } else {
          const members = this.#members.get(hashOf(old)) ?? new Set();
          this.#members.set(hashOf(old), members.add(`${source}:${hashOf(text)}`));
        }
      }
    }
  }

  /** A line for each text that a count stood for, or nothing if the line is about no count. */
  linesFor(line: string): string[] | undefined {
    const [, head, player, hash, tail = ""] = line[0] === "/" && COUNT.exec(line) || [];
    if (!head) return undefined;
    const named = (text: string) =>
      text.replaceAll("{name}", () => this.#players.get(player) ?? "");
    const personal = this.#personal.filter(([old]) => hashOf(named(old)) === hash)
      .map(([, fresh, source]) => `${source}:${hashOf(named(fresh))}`);
    return [...new Set([...this.#members.get(hash) ?? [], ...personal])].map((it) =>
      head + it + tail
    );
  }
}
