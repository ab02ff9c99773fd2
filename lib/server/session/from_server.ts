const MARK = "[Server] ";

/**
 * No name starts with a bracket, and voices.ts takes the mark out of all other text. So a step
 * that has such a line must list it as its `own`.
 */
export function fromServer(text: string): string {
  return MARK + text;
}

/** Whether a line that is ready to be sent is the server's own. */
export function isFromServer(line: string): boolean {
  return line.startsWith(MARK);
}
