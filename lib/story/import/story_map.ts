/** What was found in a story. Rooms are known by their object numbers. */
export interface StoryMap {
  /** The start comes first. */
  readonly rooms: readonly Room[];
  /** Exits that a routine decides, and that no experiment got through. */
  readonly unresolved: readonly { readonly room: number; readonly exit: string }[];
  /** Whether the search for exits and items was cut short. */
  readonly isCutShort: boolean;
}

export interface Room extends Scene {
  readonly object: number;
  /** Where each exit leads, by its name. */
  readonly exits: ReadonlyMap<string, number>;
  readonly items: readonly Item[];
}

export interface Scene {
  readonly name: string;
  /** Empty if the story gives none. */
  readonly description: string;
}

export interface Item {
  readonly name: string;
  /** Empty if the story gives none. */
  readonly description: string;
}

/** Exits by room. */
export type Links = ReadonlyMap<number, ReadonlyMap<string, number>>;

export function linksOf(rooms: readonly Room[]): Links {
  return new Map(rooms.map((room) => [room.object, room.exits]));
}

/** The rooms that can be walked to from `start`, nearest first. */
export function reachable(links: Links, start: number): Set<number> {
  const found = new Set([start]);
  for (const room of found) links.get(room)?.forEach((to) => found.add(to));
  return found;
}
