// Other ways to word one command, and what they come to.
import { wordsIn, wordsOf } from "../../game/match.ts";
import { firstWord } from "../../game/verb.ts";
import { playerNamed } from "../core/ids.ts";
import { choose, itemsOf } from "../core/lookup.ts";
import { otherNames } from "../core/names.ts";
import { cut, meansAll } from "../core/phrases.ts";
import { isFixed, itemsInReach, sortedItems } from "../core/sight.ts";
import type { Turn } from "../core/turn.ts";
import { Refusal } from "../core/verb.ts";
import { pickable } from "../core/verbs/carrying.ts";
import { onDisplay } from "../core/verbs/looking.ts";
import { heldBy, type Item } from "../tables/records.ts";
import { IS_WORN, isHolder, WEARABLE } from "./traits.ts";

/** The words that bring in a command's second object. */
export const JOINTS = "on|onto|in|into|to|from|with";

const MOST_EXCEPTIONS = 20;

/** The verb that each pair of words means, whether the second comes before the thing or after. */
const PARTICLES: Record<string, string | undefined> = {
  "put on": "wear",
  "put down": "drop",
  "take off": "remove",
  "look on": "examine",
  "look into": "examine",
  "set down": "drop",
  "pick up": "pick",
  "drink from": "drink",
  "blow out": "switch off",
  "put out": "switch off",
};

/** The line with its verb in one word: `wear cap` for `put on cap` and for `put cap on`. */
export function inPlainOrder(turn: Turn): string[] | undefined {
  const { line } = turn;

  const [first, ...words] = line.split(" ").filter((word) => word !== "");
  if (words.length < 2) return undefined;
  const verbWith = (word: string) => PARTICLES[`${first} ${word}`.toLowerCase()];
  const [before, after] = [verbWith(words[0]), verbWith(words[words.length - 1])];
  if (before) return [`${before} ${words.slice(1).join(" ")}`];
  if (after) return [`${after} ${words.slice(0, -1).join(" ")}`];
  const putBack = /^(put .+?) back( (?:on|in|into|onto) .+)$/i.exec(line);
  if (putBack) return [putBack[1] + putBack[2]];
  if (/^(?:place|lay|set|hang|drop)$/i.test(first)) {
    const [thing, where] = cut(words.join(" "), "on|onto|in|into");
    const target = choose(turn, where, itemsInReach(turn.world, turn.actor));
    const isFit = target && !(target instanceof Refusal) && isHolder(turn.world, target);
    return isFit ? [`put ${thing} in ${where}`] : undefined;
  }
  const [thing, holder] = /^(?:take|get|pick)$/i.test(first) ? cut(line, "off|off of") : [];
  return holder ? [`${thing} from ${holder}`] : undefined;
}

/** What to type for this very item: its name, where that is enough. */
export function handleOf(turn: Turn, item: Item): string {
  const isPlain = /^[\p{L}\p{N}' -]+$/u.test(item.name) &&
    !/\b(?:and|then|all|it)\b/i.test(item.name);
  const found = isPlain &&
    (choose(turn, item.name, itemsInReach(turn.world, turn.actor)) ??
      choose(turn, item.name, onDisplay(turn)));
  return found === item ? item.name : `#${item.id}`;
}

/** The items that a word such as "keys" fits. */
function ofKind({ world }: Turn, kind: string, items: readonly Item[]): Item[] {
  const forms = [
    kind,
    kind.replace(/s$/i, ""),
    kind.replace(/es$/i, ""),
    kind.replace(/ies$/i, "y"),
  ];
  const wanted = [...new Set(forms)].map(wordsOf).filter((words) => words.length > 0);
  const fits = (name: string) =>
    wanted.some((all) => all.every((it) => wordsIn(name).includes(it)));
  return items.filter((item) => fits(item.name) || otherNames(world, item).some(fits));
}

/** What `all` may mean after a verb. `tail` is the rest of the line, such as " from box". */
function poolFor(turn: Turn, verb: string, tail: string): readonly Item[] | Refusal | undefined {
  const { world, key } = turn;
  if (verb === "pick") {
    const found = pickable(turn, `*${tail}`);
    if (found instanceof Refusal) return found;
    return found[1].filter((it) => !isFixed(world, it) && it.place !== heldBy(key));
  }
  const inReach = itemsInReach(world, turn.actor);
  if (verb === "wear" || verb === "remove") {
    const isOn = verb === "remove";
    return inReach.filter((it) => WEARABLE.isSet(world, it) && IS_WORN.isSet(world, it) === isOn);
  }
  const needsTarget = verb === "put" || verb === "give";
  if (needsTarget ? !/^ (?:on|in|to)/i.test(tail) : verb !== "drop" && verb !== "sell") return;
  const target = choose(turn, firstWord(tail.trim())[1], inReach);
  return itemsOf(turn).filter((it) => it !== target);
}

/** `take all keys`, `take coins`, `drop all but the lamp` and `put all in box`: a line for each. */
export function allMeant(turn: Turn): string[] | Refusal | undefined {
  const [word, typed] = firstWord(turn.line);
  const verb = turn.world.rulebook.dispatcher.find(word.toLowerCase())?.name ?? "";
  const text = typed.replace(/^up /i, "");
  const [quantity, rest] = firstWord(text);
  const isAll = meansAll(quantity) || /^(?:both|every)$/i.test(quantity);
  const objects = ` ${isAll ? rest : text}`;
  const [phrase] = cut(objects, JOINTS);
  const tail = objects.slice(phrase.length).trimEnd();
  const [kind, exceptions] = cut(`${phrase} `, "but|except");
  const wanted = kind.trim().replace(/^(?:of )?the /i, "");
  // These verbs know a bare "all", and so does `give` when it is to a player.
  const isToPlayer = verb === "give" && playerNamed(turn.world, firstWord(tail.trim())[1]);
  if (phrase.trim() === "" && (verb === "pick" || verb === "drop" || isToPlayer)) return undefined;
  if (!isAll && (!/s$/i.test(wanted) || verb === "sell")) return undefined;
  const pool = poolFor(turn, verb, tail);
  if (!pool || pool instanceof Refusal) return pool;
  const names = exceptions.split(/,| and /i, MOST_EXCEPTIONS).map((it) => it.trim());
  const spared = new Set(names.flatMap((name) => name === "" ? [] : ofKind(turn, name, pool)));
  const items = (wanted === "" ? pool : ofKind(turn, wanted, pool)).filter((it) => !spared.has(it));
  // `take red and green keys` leaves "green keys" for one key.
  const isLoose = () =>
    items.length === 1 && !choose(turn, wanted, itemsInReach(turn.world, turn.actor));
  if (!isAll && items.length < 2 && !isLoose()) return undefined;
  if (items.length === 0) {
    return new Refusal(`There is nothing like that to ${word.toLowerCase()}.`);
  }
  return sortedItems(items).map(({ id }) => `${word} #${id}${tail}`);
}
