import type { View } from "../../game/view.ts";

/** What a line is, for a screen that has colour. */
export type Role = "plain" | "room" | "player" | "exit" | "notice";

/** Takes one line, or several with line breaks between them. */
export type Write = (text: string, role: Role) => void;

/** A reply's parts, with a blank line between each and the next. */
export function writeReply(
  view: View | undefined,
  lines: readonly string[],
  before: readonly string[] | undefined,
  write: Write,
): void {
  if (before) write(`${before.join("\n")}\n`, "plain");
  if (view) writeView(view, write);
  if (view && lines.length > 0) write("", "plain");
  for (const line of lines) write(line, "plain");
}

/** Gives the view's lines to `write`, in the layout of the assignment's sample. */
export function writeView(view: View, write: Write): void {
  const { showIds } = view;
  write(showIds ? `${view.name} (#${view.id})` : view.name, "room");
  if (view.description !== "") write(view.description, "plain");
  write("\nYou can see:", "plain");
  for (const name of view.players) write(` ${name}`, "player");
  for (const { label, handle } of view.items) {
    write(showIds ? ` ${label} (${handle})` : ` ${label}`, "plain");
  }
  write("\nAvailable exits:", "plain");
  for (const { name, to } of view.exits) write(showIds ? `${name} (to #${to})` : name, "exit");
}
