// Several building commands as one step.
import { quoted } from "../../../base/quoted.ts";
import { act } from "../acting.ts";
import type { Turn } from "../turn.ts";
import { BUILDING, Refusal, type Result, USAGE, type Verb } from "../verb.ts";

/** Well above what one action of the workshop needs. */
const MOST_COMMANDS = 100;

/** The commands between single semicolons. A doubled one is text. */
function commandsIn(text: string): string[] {
  return (text.match(/(?:[^;]+|;;)+/g) ?? [])
    .map((part) => part.replaceAll(";;", ";").trim()).filter((part) => part !== "");
}

function runGroup(turn: Turn, text: string): Result {
  const commands = commandsIn(text);
  if (commands.length === 0) return USAGE;
  if (commands.length > MOST_COMMANDS) {
    return new Refusal(`A group holds at most ${MOST_COMMANDS} commands.`);
  }
  for (const command of commands) {
    const { verb, isForced } = turn.world.rulebook.dispatcher.parse(command, true);
    if (!verb?.undoable || verb === GROUP) {
      return new Refusal(`${quoted(command)} is not a building command, so nothing was done.`, [
        "For a semicolon in a text, type two.",
      ]);
    }
    const part = turn.within(turn.key, isForced ? command : `/${command}`);
    const result = act(part);
    if (result instanceof Refusal) {
      const [reason, ...details] = result.lines;
      return new Refusal(reason, [...details, "Nothing in the group was done."]);
    }
    for (const line of part.out.replies) turn.out.reply(line);
    turn.out.relay(part.out.notices);
  }
}

export const GROUP: Verb = {
  ...BUILDING,
  name: "group",
  usage: ["group COMMAND; COMMAND ..."],
  help: "Runs building commands as one step, which is done and undone whole: " +
    "group connect up 0 1; connect down 1 0",
  run: runGroup,
};
