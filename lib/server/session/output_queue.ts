import type { Game } from "../../game/game.ts";
import type { Connection } from "./connection.ts";
import { BACKLOG_LIMIT, SMALL_BACKLOG, TOTAL_BACKLOG_LIMIT } from "./limits.ts";
import type { PendingWrite } from "./screen.ts";
import { slowIfCostly } from "./slow_lane.ts";

export interface OutputListener {
  /** What was packed for a connection has gone. */
  sent(connection: Connection): void;
  /** A connection is not reading, and has passed the backlog. */
  overflowed(connection: Connection): void;
  failed(error: unknown): void;
}

/** Packs what screens hold, sends it, and closes connections after their last. */
export class OutputQueue {
  readonly #listener: OutputListener;
  readonly #open = new Set<Connection>();
  readonly #closings = new Set<Promise<void>>();
  /** Only those above `SMALL_BACKLOG`, and their sum. */
  readonly #backlogs = new Map<Connection, number>();
  #totalBacklog = 0;
  #touched: Connection[] = [];
  #packed: { connection: Connection; write: PendingWrite; isLast: boolean }[] = [];

  constructor(listener: OutputListener) {
    this.#listener = listener;
  }

  get connections(): Connection[] {
    return [...this.#open];
  }

  get hasUnpacked(): boolean {
    return this.#touched.length > 0;
  }

  /** How many writes are packed and not sent. */
  get unsent(): number {
    return this.#packed.length;
  }

  add(connection: Connection): void {
    this.#open.add(connection);
  }

  /** Notes that a connection's screen holds something. */
  touch(connection: Connection): void {
    if (connection.isTouched) return;
    connection.isTouched = true;
    this.#touched.push(connection);
  }

  /** Call it only when every change is on disk. A connection has one write under way at most. */
  pack(): void {
    const touched = this.#touched;
    this.#touched = [];
    // A screen that shows more than text adds to its game's effort as it is packed.
    let [effort, wasCostly] = [0, false];
    let game: Game | undefined;
    for (const connection of touched) {
      if (wasCostly && connection.slowTurns > 0 && !connection.isClosing) {
        this.#touched.push(connection);
        continue;
      }
      connection.isTouched = false;
      if (game !== connection.session.game) effort = (game = connection.session.game).effort ?? 0;
      const backlog = connection.unasked + connection.unaskedSending;
      if (backlog > SMALL_BACKLOG) this.#setBacklog(connection, backlog);
      if (!connection.isSending || connection.isClosing) this.#packFor(connection);
      else if (this.#isOverflowing(connection)) this.#listener.overflowed(connection);
      const before = effort;
      effort = game.effort ?? 0;
      if (slowIfCostly(connection, effort - before)) wasCostly = true;
    }
  }

  send(): void {
    const packed = this.#packed;
    this.#packed = [];
    for (const { connection, write, isLast } of packed) {
      const sent = write();
      if (isLast) this.close(connection);
      else sent.then(() => this.#arrived(connection));
    }
  }

  close(connection: Connection): void {
    this.#setBacklog(connection, 0);
    if (!this.#open.delete(connection)) return;
    const closing = connection.screen.close().then(() => void this.#closings.delete(closing));
    this.#closings.add(closing);
  }

  async allClosed(): Promise<void> {
    await Promise.all(this.#closings);
  }

  #setBacklog(connection: Connection, backlog: number): void {
    this.#totalBacklog += backlog - (this.#backlogs.get(connection) ?? 0);
    if (backlog > 0) this.#backlogs.set(connection, backlog);
    else this.#backlogs.delete(connection);
  }

  #isOverflowing(connection: Connection): boolean {
    return connection.unasked > BACKLOG_LIMIT ||
      (this.#totalBacklog > TOTAL_BACKLOG_LIMIT && this.#backlogs.has(connection));
  }

  #packFor(connection: Connection): void {
    try {
      this.#packed.push({
        connection,
        write: connection.screen.pack(),
        isLast: connection.isClosing,
      });
      connection.isSending = true;
      if (connection.lastReply === "held") connection.lastReply = "packed";
      connection.unaskedSending = connection.unasked;
      connection.unasked = 0;
    } catch (error) {
      this.#listener.failed(error);
    }
  }

  #arrived(connection: Connection): void {
    connection.isSending = false;
    connection.unaskedSending = 0;
    if (this.#totalBacklog > 0) this.#setBacklog(connection, 0);
    if (connection.lastReply === "packed") connection.lastReply = "sent";
    if (connection.screen.held > 0) connection.requestFlush();
    this.#listener.sent(connection);
  }
}
