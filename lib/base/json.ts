// Reads JSON that a user, a page or a damaged file may have got wrong.

/** The value that `json` spells, or nothing if it is not JSON. */
export function parsedJson(json: string): unknown {
  try {
    return JSON.parse(json);
  } catch {
    return undefined;
  }
}
