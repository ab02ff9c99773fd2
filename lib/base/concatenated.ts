/** One sequence after another. A generator costs for each item, so an empty list adds none. */
export function concatenated<T>(first: Iterable<T>, second: Iterable<T>): Iterable<T> {
  const isEmpty = (items: Iterable<T>): boolean => Array.isArray(items) && items.length === 0;
  if (isEmpty(first) || isEmpty(second)) return isEmpty(first) ? second : first;
  return (function* () {
    yield* first;
    yield* second;
  })();
}
