import { ancestors, attributesOf, descendants } from "../probe/tree.ts";
import { linesOf } from "../probe/turn.ts";
import { itemName } from "./item_name.ts";
import { isPrintable } from "./scenes.ts";
import { IDLE, type Scout } from "./scout.ts";
import type { Item } from "./story_map.ts";
import { nounsFor } from "./vocabulary.ts";

const NOUNS_TO_TRY = 3;

/** What can be taken in a room, by object. The start also has what the player carries. */
export function itemsIn(scout: Scout, room: number): Map<number, Item> {
  const { machine, player } = scout;
  scout.rewind();
  const things = descendants(machine.objects, room).filter((thing) => thing !== player);
  const items = new Map<number, Item>();
  for (const thing of things) {
    // Try it in the start room first, away from whatever guards it.
    const noun = take(scout, thing, scout.start) ??
      (room === scout.start ? undefined : take(scout, thing, room));
    const item = noun === undefined ? undefined : inspect(scout, thing, noun);
    if (item) items.set(thing, item);
  }
  return items;
}

/** Tries to take a thing that lies alone in a room. Returns the word that worked. */
function take(scout: Scout, thing: number, room: number): string | undefined {
  const { machine, machine: { objects }, player } = scout;
  return nounsFor(machine, thing).slice(0, NOUNS_TO_TRY).find((noun) => {
    isolate(scout, thing, room);
    const turn = scout.type(`take ${noun}`);
    return scout.whereAfter(turn) !== undefined && ancestors(objects, thing).includes(player);
  });
}

/** Puts the player, empty-handed, in a room with nothing in it but the thing, itself emptied. */
function isolate(scout: Scout, thing: number, room: number): void {
  const { machine: { objects }, player } = scout;
  scout.visit(room);
  for (const other of [room, player, thing].flatMap((holder) => objects.children(holder))) {
    if (other !== player) objects.remove(other);
  }
  objects.insert(thing, room);
}

/** Names and describes a thing that was just taken, unless it is part of the player's body. */
function inspect(scout: Scout, thing: number, noun: string): Item | undefined {
  const { machine, machine: { objects } } = scout;
  // Being taken may have changed it, from scenery to a thing that the inventory lists, say.
  const taken = attributesOf(objects, thing);
  isolate(scout, thing, scout.start);
  for (let attribute = 0; attribute < objects.attributeCount; attribute++) {
    objects.setAttribute(thing, attribute, taken.includes(attribute));
  }
  objects.insert(thing, scout.player);
  const holding = machine.snapshot();
  const inventory = scout.type(IDLE).text;
  machine.restore(holding);
  objects.remove(thing);
  const emptyHanded = new Set(linesOf(scout.type(IDLE).text));
  const listed = linesOf(inventory).filter((line) => !emptyHanded.has(line) && !line.endsWith(":"));
  if (listed.length === 0 && !isPrintable(objects.name(thing))) return undefined;
  machine.restore(holding);
  const { lines } = scout.reply(`examine ${noun}`, inventory);
  // A parser may say what it took the word to mean: "(the gold watch)".
  const description = lines.join("\n").replace(/^\s*[([].*[)\]]\n/, "").trim();
  return { name: itemName(objects.name(thing), noun, listed), description };
}
