// @ts-check
// Which part of a command is a password. The server, mugClient and the page all use this file.

export const STARS = "********";

/**
 * Whether `word` is `right` with at most one letter lost, added, changed or swapped with the next.
 * @param {string} word
 * @param {string} right
 */
export function isOneSlipFrom(word, right) {
  let at = 0;
  while (at < word.length && word[at] === right[at]) at++;
  const [typed, meant] = [word.slice(at), right.slice(at)];
  const swapped = meant.slice(1, 2) + meant.slice(0, 1) + meant.slice(2);
  return [meant, meant.slice(1)].includes(typed.slice(1)) ||
    [meant.slice(1), swapped].includes(typed);
}

/**
 * Whether a lower-case word is `password`, or a likely slip for it.
 * @param {string} word
 */
export function resemblesPassword(word) {
  return word === "passwd" || isOneSlipFrom(word, "password");
}

/**
 * Whether a line is `password` alone, after which the server takes the next line for the secret.
 * @param {string} line
 */
export function asksToSetPassword(line) {
  return /^\s*\/?password\s*$/i.test(line);
}

const SETS_PASSWORD = /^\s*(?:set|change|new)\s+password\s+(?=\S)/i;

/**
 * Whether a line is `set password SECRET`, or the like, as other servers have it.
 * @param {string} line
 */
export function setsPassword(line) {
  return SETS_PASSWORD.test(line);
}

/**
 * Whether a line holds a secret, in any letter case.
 * @param {string} line
 * @param {string} secret In lower case.
 */
export function holdsSecret(line, secret) {
  const text = line.toLowerCase();
  return text.includes(secret) && holdsPiece(text, secret.length, (piece) => piece === secret);
}

/**
 * The same for a secret that can only be recognised. A short one counts only as a word of its own,
 * and one of under three characters not at all: every other line would hold it.
 * @param {string} text In lower case.
 * @param {number} length The secret's.
 * @param {(piece: string) => boolean} isSecret
 */
export function holdsPiece(text, length, isSecret) {
  for (let at = 0; length >= 3 && at + length <= text.length; at++) {
    const isApart = length >= 8 ||
      !/[\p{L}\p{N}]/u.test((text[at - 1] ?? "") + (text[at + length] ?? ""));
    if (isApart && isSecret(text.slice(at, at + length))) return true;
  }
  return false;
}

/**
 * The end of a link that signs someone in. A browser sends no fragment, so no proxy logs it.
 * @param {string} name
 * @param {string} token
 */
export function signInFragment(name, token) {
  return `#${new URLSearchParams({ signin: name, token })}`;
}

/**
 * Whom such a fragment signs in, if it is one.
 * @param {string} fragment
 */
export function readSignInFragment(fragment) {
  const fields = new URLSearchParams(fragment.slice(1));
  const [name, token] = [fields.get("signin") ?? "", fields.get("token") ?? ""];
  return /^\S+$/.test(name) && /^\w+$/.test(token) ? { name, token } : undefined;
}

/**
 * Splits `password SECRET` or `player NAME SECRET` before the secret, even if the verb is mistyped.
 * Other lines have none.
 * @param {string} line
 */
export function splitSecret(line) {
  const [head, word = ""] = /^[\s/]*(\S*)\s*/.exec(line) ?? [""];
  const verb = word.toLowerCase();
  const isLogin = isOneSlipFrom(verb, "player") && !/^(?:prayer|played|layer|slayer)$/.test(verb);
  const name = /^\S*\s*/.exec(line.slice(head.length))?.[0] ?? "";
  const other = isLogin ? (head + name).length : SETS_PASSWORD.exec(line)?.[0].length ?? Infinity;
  const start = resemblesPassword(verb) ? head.length : other;
  return { open: line.slice(0, start), secret: line.slice(start) };
}

/**
 * The line as it may stay on a screen or in a log: not even a secret's length shows.
 * @param {string} line
 */
export function withoutSecret(line) {
  const { open, secret } = splitSecret(line);
  return secret ? open + STARS : line;
}
