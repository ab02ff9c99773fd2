// What version 1 worked out as it ran, and version 2 stores: a world's style, and how it was built.
import type { OldFile } from "../../game/upgrading.ts";
import { engineName, familyOf, isTaken, RETIRED_VALUE } from "./names.ts";
import { Estimate, type Origins, type Record } from "./origins.ts";
import { ABSENT, type Detail, Replica, type Slot, slotOf } from "./replica.ts";
import type { Survey } from "./survey.ts";

const KINDS = ["room", "exit", "item", "player", "world"] as const;

/** Follows one file, and says in version 1's own words what must be added to it. */
export class Unstated {
  readonly #file: OldFile;
  readonly #record: Record;
  readonly #world: Replica;
  readonly #estimate: Estimate;
  /** The areas that have been given a style here, and the origins that have been given. */
  readonly #styled = new Set<string>();
  readonly #origins = new Map<string, Map<string, string>>();
  readonly #changed = new Set<Slot>();
  /** What the origins were last taken from. */
  #basis: string | undefined;
  #areaCount = 0;
  /** The world has been played, and how it was built is partly a guess. */
  isEstimated = false;

  constructor(file: OldFile, survey: Survey, detail: Detail, record: Record) {
    [this.#file, this.#record, this.#estimate] = [file, record, new Estimate(survey)];
    let world: Replica | undefined = undefined;
    world = this.#world = new Replica(detail, {
      changed: (slot, before, after) => {
        if (slot.startsWith("world\t+area:")) {
          this.#areaCount += +(after !== ABSENT) - +(before !== ABSENT);
        }
        const [subject, member] = slot.includes("\t+was:") ? slot.split("\t+was:") : [];
        if (member) this.#origins.get(subject)?.delete(member);
        if (this.#basis !== undefined) this.#changed.add(slot);
        if (world) this.#estimate.changed(world, slot, before, after);
      },
      destroyed: (subject) => void this.#origins.delete(subject),
    });
  }

  /** Takes in a server's line. `isInSnapshot` if it is of the file's first block. */
  read(line: string, isInSnapshot: boolean): void {
    this.#estimate.isInSnapshot = isInSnapshot;
    this.#world.read(line);
    if (line.includes(" world style ")) {
      for (const area of this.#world.styled) this.#styled.delete(area);
    }
  }

  /** The lines that bring what has been added up to date. */
  lines(): string[] {
    return [...this.#styleLines(), ...this.#file.kind === "copy" ? [] : this.#originLines()];
  }

  *#styleLines(): Iterable<string> {
    const { ruleCounts, styled } = this.#world;
    for (const [area, count] of ruleCounts) {
      const isWanted = count > 0 && !styled.has(area);
      if (isWanted === this.#styled.has(area)) continue;
      this.#styled[isWanted ? "add" : "delete"](area);
      const line = isWanted ? "/make world style adventure" : "/unmake world style";
      yield area === "" ? line : `/within ${area} ${line}`;
    }
  }

  *#originLines(): Iterable<string> {
    const world = this.#world;
    const hasOwn = this.#areaCount > 0 ||
      (world.textOf("world", `+${RETIRED_VALUE}`) ?? "0") !== "0";
    const edition = Number(world.textOf("world", "+edition") ?? 0);
    const recorded = hasOwn ? undefined : this.#record.originsFor(this.#file, edition);
    const origins: Origins | undefined = hasOwn || !world.isExact
      ? undefined
      : recorded ?? this.#estimate;
    const basis = origins ? `edition ${edition}` : "none";
    const slots = basis === this.#basis ? [...this.#changed] : this.#allSlots(origins);
    this.#basis = basis;
    this.#changed.clear();
    this.isEstimated = !hasOwn && !(recorded && origins) && world.hasPlayers;
    for (const slot of slots) {
      const now = world.stateOf(slot);
      const built = origins?.of(slot, now) ?? now;
      if (built === now && this.#origins.size === 0) continue;
      const [subject, member] = slot.split("\t");
      const given = this.#origins.get(subject) ?? new Map<string, string>();
      const isPlayed = built !== now && this.#isPlayable(subject, member, built, now);
      if ((isPlayed ? built : undefined) === given.get(member)) continue;
      if (isPlayed) this.#origins.set(subject, given.set(member, built));
      else given.delete(member);
      yield isPlayed
        ? `/make ${subject} was:${member} ${built}`
        : `/unmake ${subject} was:${member}`;
      this.isEstimated ||= origins === this.#estimate;
    }
  }

  #allSlots(origins: Origins | undefined): Iterable<Slot> {
    const given = [...this.#origins].flatMap(([subject, members]) =>
      [...members.keys()].map((member) => slotOf(subject, member))
    );
    return new Set(origins ? [...this.#world.slots.keys(), ...origins.slots(), ...given] : given);
  }

  /** Whether a slot is one that play changes and that `reset` puts back from an origin. */
  #isPlayable(subject: string, member: string, built: string, now: string): boolean {
    const world = this.#world;
    if (!world.has(subject) || world.textOf(subject, "=copy") !== undefined) return false;
    if (member[0] === ".") return built !== ABSENT && now !== ABSENT;
    const name = member.slice(1);
    const kinds = KINDS.filter((kind) => subject.startsWith(kind));
    const marks = isTaken(name) === (member[0] === "+") && engineName(name, kinds)?.marks || [];
    if (marks.includes("reserved") || member === `+${RETIRED_VALUE}`) return false;
    const isPlayers = kinds[0] === "player" && (familyOf(name) !== name || member === "=haven");
    return subject === "world" || !(marks.includes("progress") || isPlayers);
  }
}
