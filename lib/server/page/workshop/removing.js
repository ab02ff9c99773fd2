// @ts-check
// Deleting what is in the inspector. If more would go with it or stop working, the builder is asked.

/** @import { Facts, Link, Listing } from "../../../game/workshop_protocol.ts" */
import { pointOutTrouble } from "../banner.js";
import { state } from "../state.js";
import { askFor } from "./form.js";
import { button, counted, icon } from "./parts.js";
import { query, report, run } from "./requests.js";
import { select } from "./selection.js";

const MOST_NAMED = 8;

/** @param {Facts} facts */
export function remover(facts) {
  const label = [icon("trash"), `Delete ${facts.kind}`];
  return facts.remove && button(label, () => remove(facts), { class: "danger" });
}

/** @param {Facts} facts */
async function remove({ subject, name, kind, path, remove: line = "" }) {
  const { data, refusal } = await query("losses", { subject });
  if (!data) return refusal ? report(line, refusal) : pointOutTrouble();
  const { gone: { exits, items, rules }, dependants } = data;
  const warnings = [
    exits.count > 0 && `It takes ${counted(exits.count, "exit")} with it: ${named(exits)}.`,
    items.count > 0 && `It takes ${counted(items.count, "thing")} with it: ${named(items)}.`,
    rules.count > 0 && `It takes ${counted(rules.count, "rule")} with it: ${named(rules)}.`,
    dependants.count > 0 && `These need what goes, and will stop working: ${named(dependants)}.`,
  ].flatMap((text) => text || []);
  const reply = warnings.length === 0 ? await run(line) : (await askFor({
    title: `Delete ${name}`,
    help: "Undo brings it all back.",
    questions: [],
    warnings: () => warnings,
    command: () => line,
    action: "Delete",
  }))?.reply;
  const home = kind === "room" ? `room ${state.view?.id}` : path.at(-1)?.subject ?? "world";
  if (reply && !reply.refused) await select(home);
}

/** @param {Listing} listing */
function named({ links, count }) {
  const names = links.slice(0, MOST_NAMED).map(titleOf).join(", ");
  return count > MOST_NAMED ? `${names} and ${count - MOST_NAMED} more` : names;
}

/** @param {Link} link */
function titleOf({ kind, name, note }) {
  if (kind === "rule") return note ? `“${name}” (${note})` : `“${name}”`;
  return kind === "exit" ? `${name} to ${note}` : name;
}
