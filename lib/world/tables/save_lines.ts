// Records and changes as the Builder commands that repeat them. Saves hold these lines, so a form
// written here must keep its meaning in every later release.
import { BUILDER } from "../../game/game.ts";
import { formatScene } from "../../game/scene_text.ts";
import {
  type AreaName,
  containerOf,
  type Entry,
  FIRST_ROOM,
  heldBy,
  isOrigin,
  type Item,
  type NextIds,
  type Room,
  type Rule,
  START_ROOM,
} from "./records.ts";
import { byId, type Transaction, type World } from "./world.ts";

export const SAVE_HEADER = "# mug save 2";

/** Leaves a world of one room, for the snapshot that follows it. */
export const CLEAR_LINE = "/clear";

const LINES_AT_ONCE = 256;

/** The commands that repeat a transaction on the world as it was before. */
export function transactionLines({ changes, idsBefore, idsAfter }: Transaction): string[] {
  const hasSkipped = idsAfter.room > idsBefore.room || idsAfter.item > idsBefore.item ||
    idsAfter.rule > idsBefore.rule;
  if (changes.length === 0 && !hasSkipped) return [];
  const writer = new LineWriter(idsBefore);
  for (const { before, after } of changes) {
    if (after) writer.put(before, after);
    else if (before) writer.remove(before);
  }
  if (hasSkipped) writer.skipTo(idsAfter);
  return writer.take();
}

/** The commands that build the world as it is now. Only the tables are copied before it returns. */
export function snapshotLines(world: World): Iterable<string> {
  const [rooms, exits, items] = [world.rooms(), world.exitLists(), world.items()];
  const moved = world.players().filter(({ key, room }) => key !== BUILDER || room !== START_ROOM);
  // In a world file, what Builder makes while standing in an area is that area's.
  const last = moved.filter(({ key }) => key === BUILDER && world.areaOf(heldBy(key)));
  const players = moved.filter((player) => !last.includes(player));
  const [values, rules] = [world.attributes.allValues(), world.attributes.allRules()];
  const next = { ...world.next };
  return (function* () {
    const writer = new LineWriter({ room: START_ROOM + 1, item: 0, rule: 0 });
    // An item may be older than its container, so all are made before any is packed.
    const packed = items.filter(isPacked);
    // In a world file, to set a value is to say how it is built, so its origin has to follow it.
    const [plain, origins] = [values.filter((it) => !isOrigin(it)), values.filter(isOrigin)];
    const things = [rooms, ...exits, players, items, packed];
    for (const table of [...things, plain, origins, byId(rules), last]) {
      for (const entry of table) {
        if (entry.kind === "room" && entry.id === START_ROOM) writer.put(FIRST_ROOM, entry);
        else if (entry.kind !== "item" || !isPacked(entry)) writer.put(undefined, entry);
        else if (table === packed) writer.put(unpacked(entry), entry);
        else writer.put(undefined, unpacked(entry));
        if (writer.size >= LINES_AT_ONCE) yield* writer.take();
      }
    }
    writer.skipTo(next);
    yield* writer.take();
  })();
}

/** Whether a rule has only gained effects, so that its save line need not repeat the rest. */
function isExtension(old: Rule, rule: Rule): boolean {
  return rule.text.startsWith(" and ", old.text.length) && rule.text.startsWith(old.text);
}

function isPacked(item: Item): boolean {
  return containerOf(item.place) !== undefined;
}

function unpacked(item: Item): Item {
  return { ...item, place: "nowhere" };
}

/** Follows the ids that its lines will hand out when they are loaded. */
class LineWriter {
  readonly #next: NextIds;
  #lines: string[] = [];
  /** The area of the record being written. */
  #area: AreaName | undefined;

  constructor(next: NextIds) {
    this.#next = { ...next };
  }

  get size(): number {
    return this.#lines.length;
  }

  take(): string[] {
    const lines = this.#lines;
    this.#lines = [];
    return lines;
  }

  put(before: Entry | undefined, after: Entry): void {
    this.#area = after.area;
    switch (after.kind) {
      case "room":
        return this.#putRoom(before?.kind === "room" ? before : undefined, after);
      case "item":
        return this.#putItem(before?.kind === "item" ? before : undefined, after);
      case "exit":
        return this.#write(`connect ${after.name} ${after.from} ${after.to}`);
      case "player":
        return this.#write(`place player ${after.name} room ${after.room}`);
      case "value": {
        const verb = after.falls ? "countdown" : "set";
        return this.#write(`${verb} ${after.subject} ${after.name} ${after.text}`);
      }
      case "rule":
        if (before?.kind === "rule" && isExtension(before, after)) {
          return this.#write(`/rule ${after.id}${after.text.slice(before.text.length)}`);
        }
        if (before) this.remove(before);
        return this.#putRule(after);
    }
  }

  remove(entry: Entry): void {
    this.#area = entry.area;
    switch (entry.kind) {
      case "room":
      case "item":
      case "rule":
        return this.#write(`destroy ${entry.kind} ${entry.id}`);
      case "exit":
        return this.#write(`disconnect ${entry.name} ${entry.from}`);
      case "player":
        return this.#write(`destroy player ${entry.name}`);
      case "value":
        return this.#write(`unset ${entry.subject} ${entry.name}`);
    }
  }

  skipTo(next: NextIds): void {
    this.#skip("room", next.room);
    this.#skip("item", next.item);
    this.#skip("rule", next.rule);
  }

  #putRule({ id, text }: Rule): void {
    if (id < this.#next.rule) return this.#write(`restore rule ${id} ${text}`);
    this.#skip("rule", id);
    this.#write(text);
    this.#next.rule++;
  }

  #putRoom(before: Room | undefined, after: Room): void {
    this.#putName(before, after);
    if (after.scene === (before?.scene ?? "")) return;
    this.#write(`scene ${after.id} ${formatScene(after.scene)}`.trimEnd());
  }

  #putItem(before: Item | undefined, after: Item): void {
    this.#putName(before, after);
    const { name, value, description } = before ??
      { name: after.name, value: 0, description: after.name };
    // `rename` can change a description too, so one always follows it.
    if (after.name !== name || after.value !== value || after.description !== description) {
      this.#write(`describe ${after.id} ${after.value} ${after.description}`);
    }
    if (after.place !== before?.place) this.#write(`place item ${after.id} ${after.place}`);
  }

  #putName(before: Room | Item | undefined, { kind, id, name }: Room | Item): void {
    if (before) {
      if (name !== before.name) this.#write(`rename ${kind} ${id} ${name}`);
    } else if (id < this.#next[kind]) {
      this.#write(`restore ${kind} ${id} ${name}`);
    } else {
      this.#skip(kind, id);
      this.#write(`${kind} ${name}`);
      this.#next[kind]++;
    }
  }

  #skip(kind: keyof NextIds, id: number): void {
    if (id > this.#next[kind]) this.#lines.push(`next ${kind} ${id}`);
    this.#next[kind] = id;
  }

  #write(line: string): void {
    this.#lines.push(this.#area === undefined ? line : `/within ${this.#area} ${line}`);
  }
}
