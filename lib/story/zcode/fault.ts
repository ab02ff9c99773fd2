/** The story did something that the Standard forbids. `Machine.run` turns it into a stop. */
export class StoryFault extends Error {
  override name = "StoryFault";
}

/** An address as messages show it. */
export function hex(address: number): string {
  return `$${address.toString(16)}`;
}
