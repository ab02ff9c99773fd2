// @ts-check

/**
 * The areas that a step of the history is said to be in. A rewind of the whole game is in none,
 * whichever it changed.
 * @param {{ command: string, areas: readonly string[] }} step
 * @returns {readonly string[]}
 */
export function placesOf({ command, areas }) {
  const [verb, ...words] = command.normalize("NFKC").toLowerCase().split(/[\s"“”]+/).filter(
    Boolean,
  );
  if (verb !== "rewind") return areas;
  return areas.filter((area) => words.length > 1 && area === words.at(-1));
}
