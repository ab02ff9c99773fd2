import type { Item, Room, Scene } from "./story_map.ts";

/** A text that this many differently named things have is a stock reply, and describes none. */
const STOCK_ITEMS = 3;
const STOCK_ROOMS = 5;

/** The rooms without what only looked like a room or a description. The start stays first. */
export function tidied(rooms: readonly Room[]): Room[] {
  const stockScenes = stockTexts(rooms, Math.max(STOCK_ROOMS, rooms.length / 4));
  const stockItems = stockTexts(rooms.flatMap((room) => room.items), STOCK_ITEMS);
  const entered = new Set(rooms.flatMap((room) => [...room.exits.values()]));
  const shared = stockTexts(rooms, 2);
  // Authors keep things offstage in rooms that nothing leads to, and that they do not describe.
  const isStoreroom = ({ object, exits, description }: Room) =>
    exits.size === 0 && !entered.has(object) && (description === "" || shared.has(description));
  return rooms.filter((room, index) => index === 0 || !isStoreroom(room)).map((room) => ({
    ...without(stockScenes, room),
    items: room.items.map((item) => without(stockItems, item)),
  }));
}

function stockTexts(things: readonly (Scene | Item)[], leastNames: number): Set<string> {
  const groups = [...Map.groupBy(things, (thing) => thing.description)];
  const isStock = (group: readonly Scene[]) =>
    new Set(group.map(({ name }) => name)).size >= leastNames;
  return new Set(groups.filter(([, group]) => isStock(group)).map(([text]) => text));
}

function without<T extends Scene | Item>(stock: ReadonlySet<string>, thing: T): T {
  return stock.has(thing.description) ? { ...thing, description: "" } : thing;
}
