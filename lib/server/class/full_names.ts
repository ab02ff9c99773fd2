// A teacher knows students by their full names, whose first word may be a classmate's login.
import type { AccountKey, Accounts } from "../accounts/accounts.ts";
import { plainWords } from "./plain_letters.ts";

const MOST_WORDS = 8;

/** Those whose full name, of several words, starts `text`, and the text after it. */
export function namedAtStart(
  accounts: Accounts,
  text: string,
): { keys: AccountKey[]; fullName: string; rest: string } | undefined {
  const spelling = (name: string) => plainWords(name).join("");
  const named = accounts.all().filter(({ fullName }) => fullName?.includes(" "));
  const byName = Map.groupBy(named, ({ fullName = "" }) => spelling(fullName));
  const words = text.trim().split(" ");
  for (let count = Math.min(words.length, MOST_WORDS); count > 1; count--) {
    const fullName = words.slice(0, count).join(" ");
    // A reason such as "..." adds nothing to the spelling, and is no part of the name.
    if (spelling(words[0]) === "" || spelling(words[count - 1]) === "") continue;
    const keys = byName.get(spelling(fullName))?.map(({ key }) => key);
    if (keys) return { keys, fullName, rest: words.slice(count).join(" ").trim() };
  }
}
