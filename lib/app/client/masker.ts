import {
  asksToSetPassword,
  holdsSecret,
  splitSecret,
  STARS,
  withoutSecret,
} from "../../base/secrets.js";

/** Keeps passwords out of what the client shows and remembers of the lines that it sends. */
export class Masker {
  /** The last that was typed, in lower case. */
  #secret = "";
  /** The last line was `password` alone, so the server takes the next for the secret. */
  #isSecretDue = false;

  /** The line as it may be shown. `isHidden` if the server has asked for a password. */
  masked(line: string, isHidden = false): string {
    if (this.#isWholeSecret(line, isHidden)) return STARS;
    const shown = withoutSecret(line);
    return holdsSecret(shown, this.#secret) && shown === line ? STARS : shown;
  }

  /** Call it for each line that is sent, after `masked`. */
  sent(line: string, isHidden = false): void {
    const typed = this.#isWholeSecret(line, isHidden) ? line : splitSecret(line).secret;
    this.#secret = typed.trim().toLowerCase().replace(/^password +/, "") || this.#secret;
    this.#isSecretDue = asksToSetPassword(line);
  }

  #isWholeSecret(line: string, isHidden: boolean): boolean {
    return (isHidden || this.#isSecretDue) && line.trim() !== "";
  }
}
