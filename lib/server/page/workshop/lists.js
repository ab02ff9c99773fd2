// @ts-check
// The inspector's lists of what a thing holds, each with the buttons that add to it.

/** @import { Facts, Link, ListName } from "../../../game/workshop_protocol.ts" */
/** @import { Child } from "./sketch.js" */
import { state } from "../state.js";
import { join, joinToChosen } from "./joining.js";
import { makeLoneRoom, makePlayer, makeThing } from "./making.js";
import { adder, button, icon, iconButton, row, section } from "./parts.js";
import { run } from "./requests.js";
import { idOf, select } from "./selection.js";
import { h } from "./sketch.js";

/** @type {Partial<Record<Facts["kind"], string>>} */
const HOLDINGS = { room: "Things", item: "Inside it", player: "Carrying", world: "Off stage" };

/**
 * @param {Facts} facts
 * @param {ListName} name
 * @returns {Child}
 */
export function listSection(facts, name) {
  const { links, count } = facts.lists[name] ?? {};
  if (!links || count === undefined) return undefined;
  const [title, adders] = partsOf(facts, name);
  if (count === 0 && adders.length === 0) return undefined;
  const marked = new Set(facts.warnings.map(({ subject }) => subject));
  return section(
    title,
    h(
      "ul.entries",
      { "data-list": name },
      links.map((it, at) =>
        h("li", { key: it.subject }, entry(it, name, marked), name === "rules" && raiser(links, at))
      ),
    ),
    count > links.length && h("p.quiet", {}, `And ${count - links.length} more. Use Find.`),
    adders.length > 0 && row(adders),
  );
}

/**
 * @param {Facts} facts
 * @param {ListName} name
 * @returns {[title: string, adders: Child[]]}
 */
function partsOf(facts, name) {
  const room = idOf(facts.subject);
  switch (name) {
    case "rooms":
      return ["Rooms", [adder("Room", () => makeLoneRoom())]];
    case "exits":
      return ["Exits", [
        adder("New room", () => join(room, undefined)),
        adder("Exit to a room", () => joinToChosen(room)),
      ]];
    case "entrances":
      return ["Ways in", []];
    case "items": {
      const sorts = /** @type {const} */ (["Thing", "Character", "Scenery"])
        .filter((sort) => sort === "Thing" || facts.kind === "room");
      const adders = sorts.map((sort) => adder(sort, () => makeThing(sort, facts)));
      return [HOLDINGS[facts.kind] ?? "", adders];
    }
    case "players":
      return ["Players", state.player?.isBuilder ? [adder("Player", () => makePlayer(room))] : []];
    case "rules":
      return ["Rules", [adder("Rule", () => select(facts.subject, true))]];
  }
}

/**
 * @param {Link} link
 * @param {ListName} list
 * @param {ReadonlySet<string>} marked The subjects that have a warning.
 */
function entry({ subject, name, note, flags = [] }, list, marked) {
  const where = list === "exits" ? `to ${note}` : list === "entrances" ? `from ${note}` : "";
  const label = [
    list === "rules"
      ? h("span.step", {}, h("code", {}, name), note && h("small", {}, note))
      : h("span", {}, name),
    where && h("small", {}, where),
    flags.map((flag) => h("span.tag", {}, flag)),
    marked.has(subject) && h("span.marked", {}, icon("warning"), h("span.unseen", {}, "Warning")),
    icon("next"),
  ];
  return button(label, () => select(subject));
}

/**
 * Of the rules for one event, the first that fits fires, so their order matters.
 * @param {readonly Link[]} rules
 * @param {number} at
 */
function raiser(rules, at) {
  const raise = () => run(`/${rules[at].subject} before ${idOf(rules[at - 1].subject)}`);
  return at > 0 && iconButton("up", "Try this rule earlier", raise);
}
