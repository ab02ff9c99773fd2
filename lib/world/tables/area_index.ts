import { type AreaName, type Entry, isOrigin } from "./records.ts";

/** A record counts once more for each so many characters, since a rule can be extended for ever. */
const RECORD_LENGTH = 2048;

const NONE: ReadonlySet<Entry> = new Set();

/** Each area's records, and the area that the running command is in. */
export class AreaIndex {
  /** Whose labels, `my` values and `world` values are read, and who gets the records made. */
  scope: AreaName | undefined;
  readonly #areas = new Map<AreaName, { readonly entries: Set<Entry>; size: number }>();

  /** No record is in an area. */
  get isEmpty(): boolean {
    return this.#areas.size === 0;
  }

  /** The areas that have records. */
  names(): AreaName[] {
    return [...this.#areas.keys()];
  }

  /** An area's records, in the order that they last changed. */
  entriesIn(area: AreaName): ReadonlySet<Entry> {
    return this.#areas.get(area)?.entries ?? NONE;
  }

  /** What a quota limits: an area's records, but for origins and its players' values. */
  sizeOf(area: AreaName): number {
    return this.#areas.get(area)?.size ?? 0;
  }

  /** Adds a record. Only the world calls this. */
  file(area: AreaName, entry: Entry): void {
    const held = this.#areas.get(area) ?? { entries: new Set(), size: 0 };
    this.#areas.set(area, held);
    held.entries.add(entry);
    held.size += sizeOf(entry);
  }

  /** Removes a record. Only the world calls this. */
  unfile(area: AreaName, entry: Entry): void {
    const held = this.#areas.get(area);
    if (!held?.entries.delete(entry)) return;
    held.size -= sizeOf(entry);
    if (held.entries.size === 0) this.#areas.delete(area);
  }
}

/** What one record counts towards a quota. */
export function sizeOf(entry: Entry): number {
  switch (entry.kind) {
    case "value":
      if (entry.subject.startsWith("player ") || isOrigin(entry)) return 0;
      return Math.ceil(entry.text.length / RECORD_LENGTH);
    case "rule":
      return Math.ceil(entry.text.length / RECORD_LENGTH);
    default:
      return 1;
  }
}
