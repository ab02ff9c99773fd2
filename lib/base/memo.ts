const MOST_RESULTS = 20_000;
/** A result is often many times the size of its key, and players can type any number of long ones. */
const MOST_CHARACTERS = 500_000;

/** A pure function that remembers its recent results, for the few on every command's path. */
export function memoised<Key, Result>(
  work: (key: Key) => Result,
  most: number = MOST_RESULTS,
): (key: Key) => Result {
  const results = new Map<Key, Result>();
  let characters = 0;
  return (key) => {
    const known = results.get(key);
    if (known !== undefined) return known;
    if (results.size >= most || characters > MOST_CHARACTERS) {
      results.clear();
      characters = 0;
    }
    if (typeof key === "string") characters += key.length;
    const result = work(key);
    results.set(key, result);
    return result;
  };
}
