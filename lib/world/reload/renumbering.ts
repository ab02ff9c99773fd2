// A world file's records, as they would be with the running game's ids.
import type { GameWorld } from "../core/game_world.ts";
import { COPY } from "../core/property.ts";
import { Reader, type RefKind } from "../core/reader.ts";
import { propertyOf } from "../core/values.ts";
import {
  containerOf,
  type Entry,
  inItem,
  inRoom,
  isOrigin,
  type Place,
  roomOf,
  type Rule,
  type Subject,
  subjectOf,
  type Value,
} from "../tables/records.ts";
import type { Mention, Ref } from "../tables/rule_syntax.ts";
import { byId, type World } from "../tables/world.ts";
import { ENTRANCE } from "../core/areas.ts";
import { isProgress } from "../origins/play.ts";
import { parseRule } from "../language/parser.ts";
import { type IdMap, renumbered } from "./pairing.ts";
import { rulesBeside } from "./rule_order.ts";

/** Notes where each reference stands in the text. */
class LocatingReader extends Reader {
  readonly spans = new Map<Mention | undefined, [start: number, end: number]>();

  override ref(kind: RefKind): Ref {
    const [start, name] = [this.at, super.ref(kind)];
    this.spans.set(this.mentions.at(-1), [start, this.end]);
    return name;
  }
}

/** A rule's or a value's text with other ids. `read` is how that text is parsed. */
function rewritten(ids: IdMap, text: string, read: (reader: Reader) => unknown): string {
  const reader = new LocatingReader(text);
  read(reader);
  return reader.mentions.reduceRight((result, mention) => {
    const [span, name] = [reader.spans.get(mention), renumbered(ids, mention.name)];
    return span && name !== mention.name
      ? result.slice(0, span[0]) + name + result.slice(span[1])
      : result;
  }, text);
}

function valueText(ids: IdMap, world: GameWorld, value: Value): string {
  const property = propertyOf(world, value);
  const { takes, read } = property?.options ?? {};
  if (takes === "item" || takes === "place") {
    return rewritten(ids, value.text, (it) => it.ref(takes));
  }
  if (read) return rewritten(ids, value.text, (reader) => read(reader, world.rulebook));
  const table = property === COPY ? ids.item : property === ENTRANCE ? ids.room : undefined;
  return String(table?.get(Number(value.text)) ?? value.text);
}

/** Every record of `fresh` that was built, in an order in which they can be added to a world. */
export function withGamesIds(fresh: GameWorld, ids: IdMap): Entry[] {
  const room = (id: number) => ids.room.get(id) ?? id;
  const item = (id: number) => ids.item.get(id) ?? id;
  function placeOf<T extends Place | Subject>(place: T): T | Exclude<Place, "nowhere"> {
    const [floor, container] = [roomOf(place), containerOf(place)];
    return floor !== undefined
      ? inRoom(room(floor))
      : container !== undefined
      ? inItem(item(container))
      : place;
  }
  function subject(old: Subject): Subject {
    const exit = fresh.thing(old);
    return exit?.kind === "exit" ? subjectOf({ ...exit, from: room(exit.from) }) : placeOf(old);
  }
  const parse = (reader: Reader) => parseRule(reader, fresh.rulebook);
  // What play recorded has ids in its names, and the running game has its own record.
  const isBuilt = (it: Value) =>
    !isOrigin(it) && !(isProgress(fresh, it) && /:\S*\d/.test(it.name));
  return [
    ...fresh.rooms().map((it) => ({ ...it, id: room(it.id) })),
    ...fresh.exits().map((it) => ({ ...it, from: room(it.from), to: room(it.to) })),
    ...fresh.players().map((it) => ({ ...it, room: room(it.room) })),
    ...fresh.items().map((it) => ({ ...it, id: item(it.id), place: placeOf(it.place) })),
    ...fresh.attributes.allValues().filter(isBuilt)
      .map((it) => ({ ...it, subject: subject(it.subject), text: valueText(ids, fresh, it) })),
    ...byId(fresh.attributes.allRules()).map((it) => {
      const text = rewritten(ids, it.text, parse);
      return {
        ...it,
        subject: subject(it.subject),
        text,
        syntax: text === it.text ? it.syntax : parse(new Reader(text)),
      };
    }),
  ];
}

/**
 * Gives the file's rules the ids that they have in the game, as far as their order allows. `moves`
 * maps the old id of each `once` rule that had to take a new one.
 */
export function numberRules(
  rules: readonly Rule[],
  live: World,
  base: World | undefined,
): { rules: Rule[]; moves: Map<number, number>; replaced: Rule[] } {
  const eventOf = ({ area, subject, syntax }: Rule) => `${area} ${subject} ${syntax.event.kind}`;
  const built = rulesBeside(live, rules).filter(({ id }) => !base?.attributes.rule(id));
  const olds = Map.groupBy(byId([...base?.attributes.allRules() ?? [], ...built]), eventOf);
  const [numbered, moves, replaced]: [Rule[], Map<number, number>, Rule[]] = [[], new Map(), []];
  for (const [event, group] of Map.groupBy(rules, eventOf)) {
    const byText = Map.groupBy(olds.get(event) ?? [], ({ text }) => text);
    const same = group.map(({ text }) => byText.get(text)?.shift());
    const left = [...byText.values()].flat().filter(({ id }) => !base || base.attributes.rule(id));
    const byDetail = Map.groupBy(
      byId(left),
      ({ syntax }) => `${syntax.once} ${syntax.event.detail}`,
    );
    let last = -1;
    for (const [index, rule] of group.entries()) {
      const old = same[index] ??
        byDetail.get(`${rule.syntax.once} ${rule.syntax.event.detail}`)?.shift();
      last = old && old.id > last ? old.id : live.next.rule++;
      numbered.push({ ...rule, id: last });
      if (!old || old.id === last) continue;
      replaced.push(old);
      if (old.syntax.once) moves.set(old.id, last);
    }
  }
  return { rules: numbered, moves, replaced };
}
