import type { PlayerKey } from "../../game/game.ts";

export const NO_ONE: ReadonlySet<PlayerKey> = new Set();

/** Who is connected, and in which room. */
export class Presence {
  readonly #roomOf = new Map<PlayerKey, number>();
  readonly #everyone = new Set<PlayerKey>();
  readonly #inRoom = new Map<number, Set<PlayerKey>>();

  has(player: PlayerKey): boolean {
    return this.#roomOf.has(player);
  }

  /** In the order that they connected. */
  get everyone(): ReadonlySet<PlayerKey> {
    return this.#everyone;
  }

  in(room: number): ReadonlySet<PlayerKey> {
    return this.#inRoom.get(room) ?? NO_ONE;
  }

  place(player: PlayerKey, room: number): void {
    const before = this.#roomOf.get(player);
    if (before === room) return;
    if (before !== undefined) this.#inRoom.get(before)?.delete(player);
    this.#roomOf.set(player, room);
    this.#everyone.add(player);
    this.#inRoom.set(room, (this.#inRoom.get(room) ?? new Set()).add(player));
  }

  remove(player: PlayerKey): void {
    const room = this.#roomOf.get(player);
    if (room !== undefined) this.#inRoom.get(room)?.delete(player);
    this.#roomOf.delete(player);
    this.#everyone.delete(player);
  }
}
