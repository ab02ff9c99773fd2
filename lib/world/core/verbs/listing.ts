import { counted } from "../../../base/words.ts";
import { fold, inAlphabeticalOrder, withStraightQuotes } from "../../../game/names.ts";
import { switchedTo } from "../../../game/verb.ts";
import {
  type Entry,
  holderOf,
  type Item,
  type Place,
  type Room,
  type Thing,
} from "../../tables/records.ts";
import { byId } from "../../tables/world.ts";
import type { GameWorld } from "../game_world.ts";
import { LABEL } from "../values.ts";
import { Refusal, USAGE, type Verb } from "../verb.ts";
import { showingIds } from "../views.ts";

const PAGE_SIZE = 40;

/** A verb that lists a table: the rows whose name holds FILTER, a page at a time. */
function listingVerb<T extends { readonly name: string }>(
  noun: string,
  help: string,
  table: (world: GameWorld) => readonly T[],
  row: (entry: T, world: GameWorld) => string,
): Verb {
  const name = `${noun}s`;
  return {
    name,
    usage: [`${name} [FILTER] [page N]`],
    help,
    topic: "Building",
    builderOnly: true,
    run(turn, text) {
      const paging = /(?:^| )page +(\d+)$/i.exec(text);
      const filter = text.slice(0, paging?.index).trimEnd();
      const spelling = (text: string): string => withStraightQuotes(fold(text));
      const wanted = spelling(filter);
      const all = table(turn.world);
      const found = filter === ""
        ? all
        : all.filter((entry) => spelling(entry.name).includes(wanted));
      const [page, pages] = [Number(paging?.[1] ?? 1), Math.ceil(found.length / PAGE_SIZE)];
      if (page < 1 || page > Math.max(pages, 1)) {
        return new Refusal(`That list has ${counted(pages, "page")}.`);
      }
      const matching = filter === "" ? "" : ` matching "${filter}"`;
      turn.out.reply(`${counted(found.length, noun)}${matching}${found.length > 0 ? ":" : "."}`);
      for (const entry of found.slice((page - 1) * PAGE_SIZE, page * PAGE_SIZE)) {
        turn.out.reply(` ${row(entry, turn.world)}`);
      }
      if (pages < 2) return;
      const next = [name, filter, "page", page + 1].filter((word) => word !== "").join(" ");
      turn.out.reply(`Page ${page} of ${pages}.${page < pages ? ` For more: ${next}` : ""}`);
    },
  };
}

function whereabouts(place: Place, world: GameWorld): string {
  const holder = holderOf(place);
  if (holder !== undefined) return `carried by ${world.player(holder)?.name}`;
  return place === "nowhere" ? place : `in ${place}`;
}

function labelOf(thing: Thing, world: GameWorld): string {
  const label = LABEL.text(world, thing);
  const area = thing.area === world.scope ? "" : ` (${thing.area})`;
  return (label === undefined ? "" : ` [${label}]`) + area;
}

/** Inside an area, a list has that area's things alone. */
function inScope<Kind extends "room" | "item">(world: GameWorld, kind: Kind) {
  const isWanted = (entry: Entry): entry is Extract<Room | Item, { kind: Kind }> =>
    entry.kind === kind;
  return byId(world.entriesIn(world.scope).filter(isWanted));
}

export const LISTING_VERBS: readonly Verb[] = [
  listingVerb(
    "room",
    "Lists rooms with their ids.",
    (world) => world.scope === undefined ? world.rooms() : inScope(world, "room"),
    (room, world) => `#${room.id} ${room.name}${labelOf(room, world)}`,
  ),
  listingVerb(
    "item",
    "Lists items with their ids, and where each is.",
    (world) => world.scope === undefined ? world.items() : inScope(world, "item"),
    (item, world) =>
      `#${item.id} ${item.name}${labelOf(item, world)}, ${whereabouts(item.place, world)}`,
  ),
  listingVerb(
    "player",
    "Lists all players, connected or away, and where each is.",
    (world) => inAlphabeticalOrder(world.players(), (player) => player.name),
    ({ key, name, room }, world) =>
      `${name}, in room ${room}${world.isConnected(key) ? "" : " (away)"}`,
  ),
  {
    name: "ids",
    usage: ["ids [on|off]"],
    help: "Shows or hides the ids of rooms, items and exits' rooms in the view.",
    topic: "Building",
    builderOnly: true,
    run(turn, text) {
      const showsIds = showingIds(turn.world);
      const on = switchedTo(text, showsIds.has(turn.key));
      if (on === undefined) return USAGE;
      if (on) showsIds.add(turn.key);
      else showsIds.delete(turn.key);
      turn.out.reply(`Ids are ${on ? "on" : "off"}.`);
    },
  },
];
