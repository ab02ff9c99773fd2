const segmenter = new Intl.Segmenter();
const PLAIN_ASCII = /^[ -~]*$/;

/** The characters of `text` as a reader counts them: a letter and its accents are one. */
export function graphemes(text: string): string[] {
  if (PLAIN_ASCII.test(text)) return text.split("");
  return Array.from(segmenter.segment(text), (part) => part.segment);
}

/** The first character of `text`, or "" if it has none. */
export function firstGrapheme(text: string): string {
  return segmenter.segment(text).containing(0)?.segment ?? "";
}

/** The last character of `text`, or "" if it has none. */
export function lastGrapheme(text: string): string {
  return segmenter.segment(text).containing(text.length - 1)?.segment ?? "";
}
