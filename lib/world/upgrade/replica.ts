// Follows the lines that a server of version 1 wrote, as far as is needed to know what play changed.
import { fold } from "../../game/names.ts";
import { parseScene } from "../../game/scene_text.ts";

/**
 * A subject, a tab and a member: `.FIELD`, `=NAME` for a value that `set` reached, or `+NAME` for one
 * that only `make` did. Its state is the JSON that an origin would hold.
 */
export type Slot = string;

/** The state of a slot that holds nothing. */
export const ABSENT = "null";

const VALUE =
  /^(set|countdown|unset|\/make|\/unmake) (world|(?:room|item|exit \S+) \d+|player \S+) (\S+) ?(.*)/;
const PLACING =
  /^place (?:player (\S+) room \d+|(item \d+) (nowhere|(?:room|item) \d+|player \S+))$/;
const NAMING = /^(restore|rename|destroy|next) (room|item|rule|player) (\S+) ?(.*)/;

export function slotOf(subject: string, member: string): Slot {
  return `${subject}\t${member}`;
}

export interface Watcher {
  changed(slot: Slot, before: string, after: string): void;
  destroyed(subject: string): void;
}

export class Replica {
  /** The main world's. Those of an area are not needed, since a world with areas has origins. */
  readonly slots = new Map<Slot, string>();
  /** How many rules each area has. The main world is "". */
  readonly ruleCounts = new Map<string, number>();
  /** The areas that state a style. */
  readonly styled = new Set<string>();
  /** False once a line is of no form that a server writes. */
  isExact = true;
  hasPlayers = false;
  readonly #subjects = new Set<string>(["world", "player builder", "room 0"]);
  readonly #rules = new Map<number, string>();
  readonly #next: Record<string, number> = { room: 1, item: 0, rule: 0 };
  readonly #detail: Detail;
  readonly #watcher: Watcher | undefined;

  constructor(detail: Detail, watcher?: Watcher) {
    [this.#detail, this.#watcher] = [detail, watcher];
    this.#word("room 0", ".name", "Welcome to the reception hall...");
    this.#word("room 0", ".scene", "");
  }

  stateOf(slot: Slot): string {
    return this.slots.get(slot) ?? ABSENT;
  }

  /** A value's text. */
  textOf(subject: string, member: string): string | undefined {
    return JSON.parse(this.stateOf(slotOf(subject, member)))?.[0];
  }

  has(subject: string): boolean {
    return this.#subjects.has(subject);
  }

  read(line: string): void {
    const [, area = "", text = line] = line[0] === "/" && /^\/within (\S+) (.*)/.exec(line) || [];
    const space = text.indexOf(" ");
    const [verb, rest] = [text.slice(0, space), text.slice(space + 1)];
    switch (verb) {
      case "room":
      case "item":
        return this.#make(verb, this.#next[verb]++, rest);
      case "when":
      case "once":
        return this.#setRule(this.#next.rule++, area);
      case "connect":
      case "disconnect": {
        if (!this.#detail.hasValuedExits) return;
        const [name, from] = rest.split(" ");
        const exit = `exit ${fold(name)} ${from}`;
        return verb === "connect" ? this.#add(exit) : this.#destroy(exit);
      }
      case "scene":
      case "describe": {
        if (!this.#detail.hasWording) return;
        const [, id, words] = (verb === "scene" ? /^(\d+) ?(.*)/ : /^(\d+) \S+ (.*)/).exec(rest) ??
          [];
        if (!id) break;
        if (verb === "scene") return this.#word(`room ${id}`, ".scene", parseScene(words));
        return this.#word(`item ${id}`, ".description", words);
      }
      case "place": {
        const [, player, item, place] = PLACING.exec(text) ?? [];
        if (item) return this.#put(slotOf(item, ".place"), JSON.stringify(place));
        if (!player) break;
        this.hasPlayers ||= fold(player) !== "builder";
        return void this.#subjects.add(`player ${fold(player)}`);
      }
      case "/select":
        return;
      default:
        if (this.#readValue(text, area) || this.#readNaming(text, area)) return;
    }
    this.isExact = false;
  }

  #readValue(text: string, area: string): boolean {
    const [, verb, subject, name, given] = VALUE.exec(text) ?? [];
    if (!verb) return false;
    const [member, isSet] = [
      (verb[0] === "/" ? "+" : "=") + name,
      !verb.includes("un") || verb === "countdown",
    ];
    if (subject === "world" && member === "+style") this.styled[isSet ? "add" : "delete"](area);
    // A world's and a player's values are kept apart for each area.
    if (area !== "" && !/^(?:room|item|exit) /.test(subject)) return true;
    this.#put(
      slotOf(subject, member),
      isSet ? JSON.stringify([given, verb === "countdown"]) : ABSENT,
    );
    return true;
  }

  #readNaming(text: string, area: string): boolean {
    const [, verb, kind, word, name] = NAMING.exec(text) ?? [];
    const id = Number(word);
    if (verb === "destroy" && kind === "player") this.#destroy(`player ${fold(word)}`);
    else if (!Number.isSafeInteger(id)) return false;
    else if (verb === "next") this.#next[kind] = id;
    else if (kind === "rule") this.#setRule(id, verb === "destroy" ? undefined : area);
    else if (verb === "destroy") this.#destroy(`${kind} ${id}`);
    else if (verb === "restore") this.#make(kind, id, name);
    else this.#word(`${kind} ${id}`, ".name", name);
    return true;
  }

  #setRule(id: number, area: string | undefined): void {
    const count = (of: string | undefined, change: number) =>
      of !== undefined && this.ruleCounts.set(of, (this.ruleCounts.get(of) ?? 0) + change);
    count(this.#rules.get(id), -1);
    count(area, 1);
    if (area === undefined) this.#rules.delete(id);
    else this.#rules.set(id, area);
  }

  #make(kind: string, id: number, name: string): void {
    const subject = `${kind} ${id}`;
    if (kind === "item" || this.#detail.hasWording) this.#subjects.add(subject);
    else this.#add(subject);
    this.#word(subject, ".name", name);
    this.#word(subject, kind === "room" ? ".scene" : ".description", kind === "room" ? "" : name);
  }

  #add(subject: string): void {
    if (this.#detail.valued.has(subject)) this.#subjects.add(subject);
  }

  /** Its values have each had a line of their own. */
  #destroy(subject: string): void {
    for (const field of [".name", ".scene", ".description", ".place"]) {
      this.slots.delete(slotOf(subject, field));
    }
    this.#subjects.delete(subject);
    this.#watcher?.destroyed(subject);
  }

  #word(subject: string, field: string, text: string): void {
    if (this.#detail.hasWording) this.#put(slotOf(subject, field), JSON.stringify(text));
  }

  #put(slot: Slot, state: string): void {
    const before = this.stateOf(slot);
    if (state === ABSENT) this.slots.delete(slot);
    else this.slots.set(slot, state);
    this.#watcher?.changed(slot, before, state);
  }
}

/** What is worth following. A million bare rooms are not, since play cannot change one. */
export class Detail {
  /** The rooms and exits that ever have a value. */
  readonly valued = new Set<string>();
  hasValuedExits = false;
  /** Some rule gives a name, a scene or a description. */
  hasWording = false;

  read(line: string): void {
    const subject = VALUE.exec(line)?.[2];
    if (subject) this.valued.add(subject);
    this.hasValuedExits ||= subject?.startsWith("exit ") ?? false;
  }
}
