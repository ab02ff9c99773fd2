import { isPrintable } from "./scenes.ts";

const CARRYING = /^(?:You|I)\b.*?\b(?:carrying|holding|wearing|have):? (?:only |just )?/;
/** What shows that a line of the inventory is a remark, and not a name. */
const REMARK = /^\[|\. [A-Z]\w* [a-z]|\b(?:is|are|has)\b/;
/** "rare coins" and "bars of silver", but not "set of keys" or "glass". */
const PLURAL = /^(?:(?! of | with )[a-z -])*[^sui ]s(?:$| of | with )/;

/** What to call a thing, from its object's `own` name, a `noun` and its lines in the inventory. */
export function itemName(own: string, noun: string, listed: readonly string[]): string {
  const has = (words: string) => listed.some((line) => mentions(line, words));
  const printed = printedName(listed.find((line) => mentions(line, noun)) ?? listed[0] ?? "");
  const isOwn = isPrintable(own) && (has(own) || printed === "");
  const name = (isOwn ? own : printed || noun).replace(/^(?:your|my) /i, "");
  // The world puts "A" before any name that has no article of its own.
  if (/^(?:an?|the|some) /i.test(name)) return name;
  return has(`some ${name}`) || (PLURAL.test(name) && !has(`a ${name}`)) ? `some ${name}` : name;
}

function mentions(line: string, words: string): boolean {
  return line.toLowerCase().includes(words.toLowerCase());
}

function printedName(line: string): string {
  const name = line.replace(CARRYING, "").replace(/ \(.*|\.$/s, "").replace(/^an? /i, "")
    .replace(/^(?:Some|The) /, (article) => article.toLowerCase());
  return REMARK.test(name) ? "" : name;
}
