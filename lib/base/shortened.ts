const LONGEST = 300;

/** A text that is short enough for one entry of a list. */
export function shortened(text: string): string {
  return text.length > LONGEST ? `${text.slice(0, LONGEST).toWellFormed()}…` : text;
}
