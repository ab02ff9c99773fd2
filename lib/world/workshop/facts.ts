// All that the inspector shows of one thing.
import { BUILDER } from "../../game/game.ts";
import { firstWord } from "../../game/verb.ts";
import type { Facts } from "../../game/workshop_protocol.ts";
import { startRoom, titleOfArea } from "../core/areas.ts";
import type { GameWorld } from "../core/game_world.ts";
import { ownerNamed } from "../core/ids.ts";
import { parsed, sentence } from "../core/phrases.ts";
import type { Turn } from "../core/turn.ts";
import { Refusal } from "../core/verb.ts";
import { ruleById } from "../core/verbs/destroying.ts";
import { type Entry, heldBy, inItem, inRoom, type Owner, subjectOf } from "../tables/records.ts";
import { isSmall, warningsAbout } from "./cautions.ts";
import { fieldsOf } from "./fields.ts";
import {
  type Inspected,
  isInScope,
  linkTo,
  listing,
  MOST_LISTED,
  nameInScope,
  subjectFor,
} from "./links.ts";

/** How many containers a path shows. */
const LONGEST_PATH = 5;

/** What a subject, a label, `it` or `rule ID` names. */
export function inspected(turn: Turn, text: string): Inspected | Refusal {
  const [word, id] = firstWord(text);
  const ref = word === "rule" ? undefined : parsed(text, (reader) => reader.ref("subject"));
  if (ref instanceof Refusal) return ref;
  const it = ref === undefined ? ruleById(turn, id) : ownerNamed(turn, ref);
  if (it instanceof Refusal || isInScope(turn.world, it)) return it;
  const area = it !== "world" && it.kind === "rule" ? it.area : turn.world.areaOf(subjectOf(it));
  return new Refusal(
    turn.key === BUILDER ? `That is in ${titleOfArea(area)}.` : "That is outside your area.",
  );
}

export function factsOf(world: GameWorld, it: Inspected): Facts {
  const link = linkTo(world, it);
  const found = warningsAbout(world, it);
  const isOnField = (about: Entry) => about.kind === "value" && about.subject === link.subject;
  return {
    ...link,
    path: pathTo(world, it).map((holder) => linkTo(world, holder)),
    fields: fieldsOf(world, it).map((field) => ({
      ...field,
      warnings: found
        .filter(({ about }) => isOnField(about) && "name" in about && about.name === field.id)
        .map(({ text }) => sentence(text)),
    })),
    lists: listsOf(world, it),
    warnings: found.filter(({ about }) => !isOnField(about)).slice(0, MOST_LISTED).map((
      { about, text },
    ) => ({
      subject: about.kind === "value" ? about.subject : subjectFor(about),
      text: sentence(text),
    })),
    isPartial: !isSmall(world),
    remove: removalOf(world, it),
  };
}

function holderOf(world: GameWorld, it: Inspected): Owner | undefined {
  if (it === "world" || it.kind === "room") return undefined;
  if (it.kind === "rule") return world.thing(it.subject);
  if (it.kind === "item") return world.thing(it.place);
  return world.room(it.kind === "exit" ? it.from : it.room);
}

function pathTo(world: GameWorld, it: Inspected): Owner[] {
  const path: Owner[] = [];
  let holder = holderOf(world, it);
  while (holder && isInScope(world, holder) && path.length < LONGEST_PATH) {
    path.unshift(holder);
    holder = holderOf(world, holder);
  }
  return path;
}

function listsOf(world: GameWorld, it: Inspected): Facts["lists"] {
  if (it !== "world" && it.kind === "rule") return {};
  const list = (all: readonly Inspected[]) => listing(world, all);
  const rules = list(world.attributes.rulesOn(subjectOf(it)));
  if (it === "world") {
    return { rooms: list(world.rooms()), items: list(world.itemsAt("nowhere")), rules };
  }
  switch (it.kind) {
    case "room":
      return {
        exits: list(world.exitsFrom(it.id)),
        entrances: listing(world, world.exitsTo(it.id), (exit) => ({
          ...linkTo(world, exit),
          note: nameInScope(world, world.room(exit.from)),
        })),
        items: list(world.itemsAt(inRoom(it.id))),
        players: list(world.playersIn(it.id).filter(({ key }) => key !== BUILDER)),
        rules,
      };
    case "item":
      return { items: list(world.itemsAt(inItem(it.id))), rules };
    case "player":
      return { items: list(world.itemsAt(heldBy(it.key))) };
    case "exit":
      return { rules };
  }
}

function removalOf(world: GameWorld, it: Inspected): string | undefined {
  if (it === "world") return undefined;
  if (it.kind === "exit") return `disconnect ${it.name} ${it.from}`;
  if (it.kind === "player") {
    return it.key === BUILDER || world.scope ? undefined : `destroy player ${it.name}`;
  }
  return it.kind === "room" && it.id === startRoom(world)
    ? undefined
    : `destroy ${it.kind} ${it.id}`;
}
