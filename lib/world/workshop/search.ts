// Finding things by name.
import { shortened } from "../../base/shortened.ts";
import { fold } from "../../game/names.ts";
import type { Kind, Listing } from "../../game/workshop_protocol.ts";
import type { GameWorld } from "../core/game_world.ts";
import { idIn } from "../core/ids.ts";
import { inRoom, type Rule, type Thing } from "../tables/records.ts";
import { isSmall } from "./cautions.ts";
import { isInScope, linkTo, listing } from "./links.ts";

type Found = Thing | Rule;

const MOST_WORDS = 8;
/** Of each kind. Whoever finds so many will type more. */
const MOST_FOUND = 1000;

/** Those whose name has all the words, or whose label or id is the text. Those in `room` come first. */
export function search(
  world: GameWorld,
  text: string,
  kinds: readonly Kind[],
  room: number,
): Listing {
  const { attributes } = world;
  const [query, id = -1] = [plain(text), idIn(text)];
  const fits = matcher(query);
  // Many exits have one name, so each is known by its room too.
  const nameOf = (it: Found): string =>
    it.kind === "exit"
      ? `${it.name} from ${world.room(it.from)?.name}`
      : it.kind === "rule"
      ? it.text
      : it.name;
  const tables: Partial<Record<Kind, () => readonly Found[]>> = {
    item: () => world.items(),
    room: () => world.rooms(),
    player: () => world.players(),
    exit: () =>
      isSmall(world) ? world.entriesIn(world.scope).filter((it) => it.kind === "exit") : [],
    rule: () => query === "" ? [] : attributes.rules(),
  };
  const labelled = world.thing(attributes.labelled(fold(text)) ?? "world");
  const named = [labelled, world.room(id), world.item(id), attributes.rule(id)]
    .flatMap((it) => it && kinds.includes(it.kind) ? it : []);
  const near = [world.room(room), ...world.itemsAt(inRoom(room)), ...world.exitsFrom(room)]
    .flatMap((it) => it && kinds.includes(it.kind) && fits(nameOf(it)) ? it : []);
  const [exact, rest]: Found[][] = [[], []];
  for (const kind of kinds) {
    const limit = rest.length + MOST_FOUND;
    for (const it of tables[kind]?.() ?? []) {
      const name = nameOf(it);
      if (!fits(name) || !isInScope(world, it)) continue;
      if ((name.length === query.length ? exact : rest).push(it) >= limit) break;
    }
  }
  const found = [...new Set([...named, ...exact, ...near, ...rest])];
  return listing<Found>(world, found, (it) => {
    const link = linkTo(world, it);
    return it.kind === "exit"
      ? { ...link, name: shortened(nameOf(it)), note: `to ${link.note}` }
      : link;
  });
}

/** Most names are ASCII and do not fit, which a pattern can tell without a folded copy of each. */
function matcher(query: string): (name: string) => boolean {
  const words = query.split(" ", MOST_WORDS).filter(Boolean);
  const sieves = words.toReversed()
    .map((word) => new RegExp(`${word.replace(/[$()*+.?[\\\]^{|}]/g, "\\$&")}|[^ -~]`, "i"));
  return (name) => {
    for (const sieve of sieves) if (!sieve.test(name)) return false;
    const bare = plain(name);
    return words.every((word) => bare.includes(word));
  };
}

/** Without case or accents. */
function plain(text: string): string {
  return fold(text).normalize("NFD").replace(/\p{M}/gu, "");
}
