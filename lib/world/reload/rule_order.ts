// A rule that was moved in the game has another's id, which a merge by id would take for an edit.
import type { Rule } from "../tables/records.ts";
import { byId, type World } from "../tables/world.ts";
import { moveOnceMarks } from "../authoring/rule_editing.ts";

function bySubject(rules: readonly Rule[]): Map<string, Rule[]> {
  return Map.groupBy(byId([...rules]), ({ area, subject }) => `${area} ${subject}`);
}

/** A world's rules on the subjects that some others have. */
export function rulesBeside(world: World, rules: readonly Rule[]): Rule[] {
  return [...bySubject(rules).values()].flatMap(([{ area, subject }]) =>
    world.within(area, () => world.attributes.rulesOn(subject))
  );
}

function textOf(rules: readonly Rule[] = []): string {
  return rules.map(({ text }) => text).join("\n");
}

/** Each rule's id in the file. Those that the file lacks keep theirs, or take one that is left. */
function filedIds(live: readonly Rule[], filed: readonly Rule[]): Map<Rule, number> {
  const texts = new Map(filed.map(({ id, text }) => [id, text]));
  const strays = live.filter(({ id, text }) => texts.get(id) !== text);
  const settled = new Set(
    live.filter(({ id, text }) => texts.get(id) === text).map(({ id }) => id),
  );
  const homes = Map.groupBy(filed.filter(({ id }) => !settled.has(id)), ({ text }) => text);
  const ids = new Map<Rule, number>();
  for (const rule of strays) {
    const home = homes.get(rule.text)?.shift();
    if (home) ids.set(rule, home.id);
  }
  const taken = new Set(ids.values());
  const free = strays.filter((it) => ids.has(it) && !taken.has(it.id)).map(({ id }) => id);
  for (const rule of strays) {
    if (!ids.has(rule) && taken.has(rule.id)) ids.set(rule, free.shift() ?? rule.id);
  }
  return ids;
}

/** Takes back the moves among the rules that the file has edited. Gives one rule of each subject. */
export function restoreOrder(world: World, base: World, edited: readonly Rule[]): Rule[] {
  const olds = base.attributes.allRules();
  const [live, fresh] = [bySubject(rulesBeside(world, olds)), bySubject(edited)];
  const [restored, marks]: [Rule[], Map<number, number>] = [[], new Map()];
  for (const [subject, filed] of bySubject(olds)) {
    if (textOf(filed) === textOf(fresh.get(subject))) continue;
    const moves = [...filedIds(live.get(subject) ?? [], filed)];
    for (const [rule] of moves) world.change(rule, undefined);
    for (const [rule, id] of moves) {
      world.change(undefined, { ...rule, id });
      if (rule.syntax.once) marks.set(rule.id, id);
    }
    if (moves.length > 0) restored.push(filed[0]);
  }
  moveOnceMarks(world, marks);
  return restored;
}
