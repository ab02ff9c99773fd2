import { BUILDER, type PlayerKey, type Step } from "../../game/game.ts";
import { fold } from "../../game/names.ts";
import type { Session } from "./session.ts";

const LEFT = "left-areas";

/**
 * Follows who has which area. Each gets an account, so that no stranger can have the name even once
 * the player is destroyed. Whoever loses an area while away is told.
 */
export class AreaHolders {
  readonly #session: Session;
  #held = new Map<PlayerKey, readonly string[]>();
  #isStale = true;

  constructor(session: Session) {
    this.#session = session;
    this.update();
  }

  /** Only Builder gives and takes areas. */
  notice({ built }: Step): void {
    if (built && fold(built.player) === BUILDER) this.#isStale = true;
  }

  /** The areas that a player had when they were destroyed, if those still stand. */
  leftBy(player: PlayerKey): string[] {
    const { game, access } = this.#session;
    const left = access.records(LEFT).get(player);
    if (!Array.isArray(left)) return [];
    return (game.areas?.() ?? []).map(({ name }) => name)
      .filter((name) => left.includes(game.identityOf?.(name) ?? name));
  }

  /** Call it once at the end of a batch, which may have made hundreds of areas. */
  update(): void {
    if (!this.#isStale) return;
    this.#isStale = false;
    const { game, accounts, access, online } = this.#session;
    const [before, now] = [this.#held, new Map<PlayerKey, readonly string[]>()];
    for (const { name, builders } of game.areas?.() ?? []) {
      for (const player of builders) now.set(player, [...now.get(player) ?? [], name]);
    }
    this.#held = now;
    for (const player of now.keys()) {
      if (!accounts.get(player)) accounts.describe(player);
      if (!before.has(player)) this.#session.venue?.enrol?.(this.#session.nameOf(player));
    }
    for (const [player, areas] of before) {
      if (game.nameOf(player) !== undefined) continue;
      access.setRecord(LEFT, player, areas.map((name) => game.identityOf?.(name) ?? name));
    }
    for (const player of now.keys()) {
      if (access.records(LEFT).has(player)) access.setRecord(LEFT, player, undefined);
    }
    for (const player of new Set([...before.keys(), ...now.keys()])) {
      if (online.has(player)) continue;
      const [had, has] = [before.get(player) ?? [], now.get(player) ?? []];
      for (const area of had.filter((name) => !has.includes(name))) {
        this.#session.inform(player, taken(area));
      }
      const isWaiting = (text: string) =>
        accounts.notes.waitingFor(player).some((note) => note.text === text);
      for (const area of has.filter((name) => !had.includes(name) && isWaiting(taken(name)))) {
        this.#session.inform(player, `Builder has given you the area ${area} back.`);
      }
    }
  }
}

function taken(area: string): string {
  return `Builder has demolished or taken back your area ${area}.`;
}
