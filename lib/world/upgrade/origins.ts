// How a world of version 1 was built, if its save does not say. Release 2 kept a record in the
// history. Without one, it is judged from the save.
import type { OldFile, OldFiles } from "../../game/upgrading.ts";
import { ABSENT, type Detail, Replica, type Slot, slotOf } from "./replica.ts";
import type { Survey } from "./survey.ts";

/** Builder's changes since the world file was loaded: a line of JSON for each. */
export const AMENDMENTS = "world-amendments.txt";

export interface Origins {
  /** Slots that may have an origin though they now hold nothing. */
  slots(): Iterable<Slot>;
  /** How a slot was built, if that is known, given what it holds now. */
  of(slot: Slot, now: string): string | undefined;
}

type Amendment = readonly [
  subject: string,
  member: string,
  before: string,
  after: string,
  isReturn?: boolean,
];

/** How a slot is built, and how it was when it last held each of its states. */
interface Building {
  state: string;
  readonly stateWhen: Map<string, string>;
}

/** The copies of the world file in a history, and its amendments. */
export class Record {
  readonly #old: OldFiles;
  readonly #detail: Detail;
  readonly #editions = new Map<number, readonly [Replica, Map<Slot, Building>] | undefined>();
  /** A history can start with checkpoints of games that a new one replaced. */
  readonly #ofOtherGames: readonly OldFile[];

  constructor(old: OldFiles, detail: Detail) {
    [this.#old, this.#detail] = [old, detail];
    const start = this.#copy(0);
    const first = start
      ? old.files.findIndex((it) => it.kind === "checkpoint" && startsWith(it, start))
      : 0;
    this.#ofOtherGames = old.files.slice(0, Math.max(0, first));
  }

  /** Nothing if there is no record for a file while it is at that edition of the world file. */
  originsFor(file: OldFile, edition: number): Origins | undefined {
    if (this.#ofOtherGames.includes(file)) return undefined;
    if (!this.#editions.has(edition)) this.#editions.set(edition, this.#read(edition));
    const [loaded, buildings] = this.#editions.get(edition) ?? [];
    return loaded && buildings && {
      slots: () => [...loaded.slots.keys(), ...buildings.keys()],
      of(slot, now) {
        const building = buildings.get(slot);
        const then = file.kind === "checkpoint" ? building?.stateWhen.get(now) : undefined;
        return then ?? building?.state ?? loaded.stateOf(slot);
      },
    };
  }

  #copy(edition: number): string[] | undefined {
    const lines = [...this.#old.kept(`world-${edition}.txt`) ?? []];
    return lines.includes("# end") ? lines.filter((it) => it !== "" && it[0] !== "#") : undefined;
  }

  #read(edition: number): [Replica, Map<Slot, Building>] | undefined {
    const [log, lines] = [this.#old.kept(AMENDMENTS), this.#copy(edition)];
    if (!log || !lines) return undefined;
    const loaded = new Replica(this.#detail);
    for (const line of lines) loaded.read(line);
    const buildings = new Map<Slot, Building>();
    const buildingAt = (slot: Slot) => {
      const state = loaded.stateOf(slot);
      const building = buildings.get(slot) ?? { state, stateWhen: new Map([[state, state]]) };
      buildings.set(slot, building);
      return building;
    };
    const onExits = new Map<string, Set<Slot>>();
    const noteExit = (slot: Slot, [subject] = slot.split("\t")) =>
      slot.startsWith("exit ") &&
      onExits.set(subject, (onExits.get(subject) ?? new Set()).add(slot));
    for (const slot of loaded.slots.keys()) noteExit(slot);
    for (const [subject, member, before, after, isReturn] of [...log].flatMap(amendmentIn)) {
      if (member === ".") {
        // A new exit can have an old one's name, but has none of its values.
        for (const slot of isReturn ? [] : onExits.get(subject) ?? []) {
          buildingAt(slot).state = ABSENT;
        }
        continue;
      }
      const building = buildingAt(slotOf(subject, member));
      noteExit(slotOf(subject, member));
      building.stateWhen.set(before, building.state);
      // What an undo or a rewind brings back may be play's doing.
      if (!isReturn) building.stateWhen.set(after, after);
      building.state = building.stateWhen.get(after) ?? building.state;
    }
    return [loaded, buildings];
  }
}

function startsWith(file: OldFile, lines: readonly string[]): boolean {
  let count = 0;
  for (const { text } of file.lines()) {
    if (count === lines.length || text !== lines[count]) break;
    count++;
  }
  return count === lines.length;
}

/** Nothing for a line that a crash has damaged. */
function amendmentIn(line: string): Amendment[] {
  try {
    const [subject, member, before, after, isReturn] = JSON.parse(line);
    const isWhole = [subject, member, before, after].every((text) => typeof text === "string");
    return isWhole ? [[subject, member, before, after, isReturn === true]] : [];
  } catch {
    return [];
  }
}

/** Takes a save's snapshot as built, and a later change as play's if play could have made it. */
export class Estimate implements Origins {
  /** The lines so far are the snapshot's, and so say how things are, not what happened. */
  isInSnapshot = true;
  readonly #origins = new Map<Slot, string>();
  readonly #survey: Survey;

  constructor(survey: Survey) {
    this.#survey = survey;
  }

  slots(): Iterable<Slot> {
    return this.#origins.keys();
  }

  of(slot: Slot): string | undefined {
    return this.#origins.get(slot);
  }

  changed(world: Replica, slot: Slot, before: string, after: string): void {
    const [subject, member] = slot.split("\t");
    const isHeld = after.startsWith('"player ');
    if (member === ".place" && (before === ABSENT || this.isInSnapshot)) {
      // Where it came from is lost. At the start, no lock can stand between it and a player.
      if (isHeld) this.#origins.set(slot, '"room 0"');
    } else if (!this.#isPlay(world, subject, member, before, after)) this.#origins.delete(slot);
    else if (!this.#origins.has(slot)) this.#origins.set(slot, before);
  }

  #isPlay(world: Replica, subject: string, member: string, before: string, after: string): boolean {
    const { changedByRules, movedByRules, wordedByRules } = this.#survey;
    if (member === ".place") {
      const names = [subject.slice("item ".length), world.textOf(subject, "=label") ?? ""];
      return [before, after].some((place) => place.startsWith('"player ')) ||
        names.some((name) => movedByRules.has(name)) ||
        ["=wander", "=health", "+edible"].some((it) => world.textOf(subject, it) !== undefined);
    }
    if (member[0] === ".") {
      return before !== ABSENT && !this.isInSnapshot && wordedByRules.has(JSON.parse(after));
    }
    const isByRule = changedByRules.has(member.slice(1));
    const isCountdown = [before, after].some((state) => state.endsWith(",true]"));
    if (this.isInSnapshot) return isByRule && (isCountdown || subject.startsWith("player "));
    return isByRule || isCountdown || member === "+open" || member === "+on";
  }
}
