// Rewriting a rule, and changing the order in which rules are tried.
import type { Mechanic } from "../core/mechanic.ts";
import { split } from "../core/phrases.ts";
import type { Turn } from "../core/turn.ts";
import { CRAFTING, Refusal, type Result, USAGE } from "../core/verb.ts";
import { ruleById } from "../core/verbs/destroying.ts";
import type { Rule, Value } from "../tables/records.ts";
import type { World } from "../tables/world.ts";
import { FIRED_ONCE } from "../language/firing.ts";
import { extendRule, ruleFrom, ruleText } from "../language/verbs.ts";

/** Makes what players know of a `once` rule follow it to a new id. `moves` maps old ids to new. */
export function moveOnceMarks(world: World, moves: ReadonlyMap<number, number>): void {
  const idOf = ({ name }: Value) => Number(name.slice(FIRED_ONCE.name.length));
  const marks = moves.size === 0 ? [] : world.attributes.allValues()
    .filter((value) => value.name.startsWith(FIRED_ONCE.name) && moves.has(idOf(value)));
  world.within(undefined, () => {
    for (const mark of marks) world.change(mark, undefined);
    for (const mark of marks) {
      const moved = { ...mark, name: FIRED_ONCE.name + moves.get(idOf(mark)) };
      world.change(world.current(moved), moved);
    }
  });
}

/** Rules are tried in order of id, so those of one subject exchange ids. */
function moveRule({ world, out }: Turn, rule: Rule, side: string, other: Rule): Result {
  if (rule.subject !== other.subject || rule.area !== other.area) {
    return new Refusal(
      `Rules ${rule.id} and ${other.id} are about different things, so they have no order.`,
    );
  }
  if (rule === other) return new Refusal("A rule cannot move past itself.");
  const old = world.attributes.rulesOn(rule.subject);
  const order = old.filter((it) => it !== rule);
  order.splice(order.indexOf(other) + (side === "after" ? 1 : 0), 0, rule);
  const moves = new Map<number, number>();
  for (const [index, moved] of order.entries()) {
    if (moved === old[index]) continue;
    world.change(old[index], { ...moved, id: old[index].id });
    if (moved.syntax.once) moves.set(moved.id, old[index].id);
  }
  moveOnceMarks(world, moves);
  out.reply(`Moved rule ${rule.id}, which is now rule ${old[order.indexOf(rule)].id}`);
}

function editRule(turn: Turn, text: string): Result {
  const [id, rest] = split(text, 1);
  const old = id === "" ? USAGE : ruleById(turn, id);
  if (old instanceof Refusal) return old;
  if (rest === "") return turn.out.reply(`rule ${old.id} ${ruleText(turn.world, old)}`);
  if (/^and /i.test(rest)) return extendRule(turn, rest.slice("and ".length).trimStart(), old);
  const [, side, otherId] = /^(before|after) +(?:rule +)?(\S+)$/i.exec(rest) ?? [];
  if (side) {
    const other = ruleById(turn, otherId);
    return other instanceof Refusal ? other : moveRule(turn, old, side.toLowerCase(), other);
  }
  const rule = ruleFrom(turn, old.id, rest);
  if (rule instanceof Refusal) return rule;
  turn.world.change(old, { ...old, ...rule });
  turn.out.reply(`Changed rule ${old.id}`);
}

export const RULE_EDITING: Mechanic = {
  name: "rule editing",
  verbs: [{
    ...CRAFTING,
    topic: "Testing",
    name: "rule",
    usage: ["rule ID", "rule ID when ...", "rule ID and EFFECT", "rule ID before|after ID"],
    help:
      "Shows a rule as a command to edit, rewrites it, adds to it, or moves it among the rules of its subject.",
    run: editRule,
  }],
};
