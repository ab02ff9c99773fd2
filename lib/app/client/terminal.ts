import type { Size } from "./input_area.ts";
import { type Ending, TerminalSession } from "./terminal_session.ts";
import { type ClientLink, readEach, senderTo } from "./link.ts";
import { variable } from "../../server/host/environment.ts";
import { print } from "../../server/host/stdio.ts";

const MARK_PASTES = "\x1b[?2004h";
const STOP_MARKING_PASTES = "\x1b[?2004l";
const USUAL_SIZE: Size = { columns: 80, rows: 24 };

/** Whether a person is typing and reading. */
export function isInteractive(): boolean {
  return Deno.stdin.isTerminal() && Deno.stdout.isTerminal();
}

/** False in a terminal that only prints, such as an editor's shell window. */
export function canMoveCursor(): boolean {
  return variable("TERM") !== "dumb";
}

/** Plays with the line editor, and leaves the terminal as it found it however the game ends. */
export async function playAtTerminal(link: ClientLink): Promise<Ending> {
  const over = new AbortController();
  // At a Windows console, Deno.stdin gives the console's code page and this gives UTF-8.
  const { stdin } = (await import("node:process")).default;
  stdin.setRawMode(true);
  print(MARK_PASTES);
  try {
    return await new Promise<Ending>((finish, fail) => {
      const ports = { hasColour: !Deno.noColor, size, show: print, send: senderTo(link), finish };
      const session = new TerminalSession(ports);
      onSignal("SIGWINCH", () => session.refresh(), over.signal);
      onSignal("SIGTERM", () => session.interrupt(), over.signal);
      onSignal("SIGINT", () => session.interrupt(), over.signal);
      readEach(link, (bytes) => session.receive(bytes))
        .then(() => session.disconnect()).catch(fail);
      stdin.on("data", (bytes: Uint8Array) => {
        try {
          session.type(bytes);
        } catch (error) {
          fail(error);
        }
      });
      for (const event of ["end", "error"]) stdin.on(event, () => session.endInput());
    });
  } finally {
    over.abort();
    print(STOP_MARKING_PASTES);
    stdin.setRawMode(false).pause();
  }
}

/** A serial line, or a terminal that a script opened, has no size or a size of zero. */
function size(): Size {
  try {
    const size = Deno.consoleSize();
    return size.columns > 0 && size.rows > 0 ? size : USUAL_SIZE;
  } catch {
    return USUAL_SIZE;
  }
}

function onSignal(signal: Deno.Signal, listener: () => void, until: AbortSignal): void {
  Deno.addSignalListener(signal, listener);
  until.addEventListener("abort", () => Deno.removeSignalListener(signal, listener));
}
