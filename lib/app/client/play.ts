import type { Ending } from "./terminal_session.ts";
import { EchoedTranscript, TypedTranscript } from "./transcript.ts";
import { playByLines } from "./lines.ts";
import type { ClientLink } from "./link.ts";
import { canMoveCursor, isInteractive, playAtTerminal } from "./terminal.ts";

export type { ClientLink, Ending };

/** Plays on stdin and stdout, at a terminal or piped, until either side stops. Closes `link`. */
export async function playOn(link: ClientLink): Promise<Ending> {
  try {
    if (!isInteractive()) return await playByLines(link, new EchoedTranscript());
    if (!canMoveCursor()) return await playByLines(link, new TypedTranscript());
    return await playAtTerminal(link);
  } finally {
    link.close();
  }
}
