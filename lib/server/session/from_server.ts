/** No name starts with a bracket, so no player's text can look like this. */
export function fromServer(text: string): string {
  return `[Server] ${text}`;
}
