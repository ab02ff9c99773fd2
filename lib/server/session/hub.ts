import type { Store } from "../../game/save/store.ts";
import { answer } from "./answer.ts";
import type { Clock } from "./clock.ts";
import { Connection, type ConnectionListener, type LineSink, type Route } from "./connection.ts";
import { OutputQueue } from "./output_queue.ts";
import type { Screen } from "./screen.ts";
import { Session, type SessionOptions } from "./session.ts";
import { inSlowLane, slowIfCostly } from "./slow_lane.ts";

/** A batch stops taking turns after this many milliseconds, and all who are ready share them. */
const BATCH_TIME = 20;
/** Reading the clock costs a twentieth of a `look`, so it is not done after every turn. */
const TURNS_PER_CLOCK_READ = 8;
const LINES_PER_TURN = 256;
const OUTPUT_PER_TURN = 65_536;
/** A wait that brings fewer socket events than this means that the runtime has none left unserved. */
const BUSY = 64;
/** This many lines at once may be all that the runtime serves in a turn, and not all there are. */
const FULL_TURN = 120;
/** How many milliseconds may pass before every socket is certain to be heard. */
const POLL_GAP = 50;

export interface HubOptions extends SessionOptions {
  readonly store: Store;
}

/**
 * The server's one loop. A batch gives each ready connection a turn, commits what they changed
 * with a single sync, and only then packs their output. Nothing changes the game at any other
 * time, so no screen can ever show what is not on disk.
 */
export class Hub {
  readonly session: Session;
  readonly #store: Store;
  readonly #clock: Clock;
  #ready: Connection[] = [];
  /** So many at the end of `#ready` came with a costly turn, or are slow. Newcomers go before them. */
  #suspects = 0;
  #jobs: (() => void)[] = [];
  #endWait: (() => void) | undefined;
  #isStopping = false;
  #revision = 0;
  #wasSyncing = false;
  /** Connections that became ready, and sends that finished, during a wait. */
  #socketEvents = 0;
  #polledAt = 0;

  readonly #listener: ConnectionListener = {
    hasWork: (connection) => {
      if (connection.isQueued || !connection.isReady) return;
      connection.isQueued = true;
      if (connection.slowTurns === 0) return this.#enqueue(connection);
      connection.slowTurns--;
      inSlowLane(this.#clock, () => this.#enqueue(connection, true));
    },
    hasOutput: (connection) => {
      this.#output.touch(connection);
      this.#wake();
    },
  };

  readonly #output = new OutputQueue({
    sent: (connection) => {
      this.#socketEvents++;
      this.#listener.hasWork(connection);
    },
    overflowed: (connection) =>
      this.#later(() => {
        connection.screen.discard();
        this.session.dismiss(connection, {
          reason: "too-slow",
          text: "Your connection cannot keep up, so it is being closed.",
        });
      }),
    effort: () => this.session.game.effort ?? 0,
    failed: (error) => this.session.logFault(error),
  });

  constructor(options: HubOptions) {
    this.#store = options.store;
    this.#clock = options.clock;
    this.session = new Session(options, (job) => this.#later(job));
  }

  /** Counts the batches that changed the game, so that a screen can tell when to look again. */
  get revision(): number {
    return this.#revision;
  }

  /** Whether a screen is being closed because the server stops, not because of its player. */
  get isStopping(): boolean {
    return this.#isStopping;
  }

  /** Adds a connection. `address` is the peer's, or nothing at the server's own terminal. */
  open(screen: Screen, address: string | undefined, route?: Route): LineSink {
    const connection = new Connection(screen, address, this.#listener, route);
    this.#output.add(connection);
    if (this.#isStopping) {
      connection.isClosing = true;
      queueMicrotask(() => this.#output.close(connection));
    } else {
      this.#later(() => this.session.greet(connection));
    }
    return connection;
  }

  /** Does what waits on time: slow logins, and checkpoints. The host calls it now and then. */
  sweep(): void {
    this.#later(() => this.session.dismissStrangers());
    this.#later(() => this.session.history.tick());
  }

  /** Tells the players, and ends `run` once the save is finished. */
  stop(): void {
    this.#later(() => this.#dismissAll("The server is stopping. Goodbye."));
  }

  /** Serves until `stop`. If the game cannot be saved, it tells everyone and throws. */
  async run(): Promise<void> {
    try {
      while (!this.#isStopping) await this.#batch();
    } catch (error) {
      for (const { screen } of this.#output.connections) screen.discard();
      this.#dismissAll(
        "The game cannot be saved, so the server is stopping. No answered move is lost.",
      );
      this.#output.pack();
      throw error;
    } finally {
      this.#output.send();
      await Promise.all([
        this.#output.allClosed(),
        this.#store.close(),
        this.session.history.close(),
      ]);
    }
  }

  async #batch(): Promise<void> {
    if (this.#ready.length + this.#jobs.length === 0 && !this.#output.hasUnpacked) {
      await this.#nextEvent(this.#output.unsent > 0);
    }
    await this.#gather();
    this.#runJobs();
    this.#takeTurns();
    const { lines, keys, startsOver } = this.session.takeChanges();
    const isSyncing = lines.length > 0 || keys !== undefined;
    const justAnswered = this.#output.unsent;
    if (startsOver) await this.#store.backUp();
    if (isSyncing) {
      const recording = this.session.history.commit();
      if (recording) await recording;
      await Promise.all([this.#store.commit(lines, keys), this.#sendMeanwhile()]);
      this.#revision++;
    }
    this.#output.pack();
    // Under load, this output waits to be sent during the next sync, which hides the time of both.
    if (!isSyncing || this.#ready.length + justAnswered < BUSY / 2) this.#output.send();
    this.#wasSyncing = isSyncing;
  }

  /** Sends the last batch's output, once this batch's sync has had its chance to start. */
  async #sendMeanwhile(): Promise<void> {
    if (this.#output.unsent === 0) return;
    await this.#clock.yieldTurn();
    this.#output.send();
  }

  /**
   * Deno serves about 126 sockets a turn, and those just answered come first again. So that the
   * rest do not starve, nobody is answered while more may be waiting to be heard.
   */
  async #gather(): Promise<void> {
    await this.#clock.yieldTurn();
    // Going idle is the cheap way to hear the rest, and a sync does it anyway.
    for (let heard = 0; !this.#wasSyncing && this.#ready.length - heard >= FULL_TURN;) {
      heard = this.#ready.length;
      await this.#nextEvent(true);
      await this.#clock.yieldTurn();
    }
    // A flood, or a quick disk, may never let the runtime go idle.
    if (this.#clock.now() - this.#polledAt < POLL_GAP) return;
    do {
      this.#socketEvents = 0;
      await this.#clock.pollSockets();
    } while (this.#socketEvents >= BUSY);
    this.#polledAt = this.#clock.now();
  }

  /** Waits until there is something new to do, or if `isBrief`, a millisecond at most. */
  #nextEvent(isBrief: boolean): Promise<void> {
    if (isBrief) this.#clock.sleep(1).then(() => this.#wake());
    return new Promise((resolve) => this.#endWait = resolve);
  }

  #runJobs(): void {
    const jobs = this.#jobs;
    this.#jobs = [];
    for (const job of jobs) {
      try {
        job();
      } catch (error) {
        this.session.logFault(error);
      }
    }
  }

  #takeTurns(): void {
    const ready = this.#ready;
    // Two halves can overlap: one is answered while the other's changes are synced.
    const isSplit = this.#wasSyncing && this.#output.unsent === 0 && ready.length >= BUSY;
    const count = isSplit ? ready.length >> 1 : ready.length;
    const deadline = this.#clock.now() + BATCH_TIME;
    const suspects = this.#suspects;
    // Nobody may be put among those whose turns are being counted off.
    this.#suspects = 0;
    const { game } = this.session;
    let [served, wasCostly] = [0, false];
    while (served < count) {
      const [connection, effort] = [ready[served++], game.effort ?? 0];
      this.#takeTurn(connection, BATCH_TIME / count);
      wasCostly = slowIfCostly(connection, (game.effort ?? 0) - effort);
      if (wasCostly) break;
      if (served % TURNS_PER_CLOCK_READ === 0 && this.#clock.now() > deadline) break;
    }
    this.#ready = ready.slice(served);
    this.#suspects = Math.min(this.#ready.length, wasCostly ? Infinity : suspects);
  }

  /** Runs one line, and any more that fit into `share` milliseconds. */
  #takeTurn(connection: Connection, share: number): void {
    connection.isQueued = false;
    let deadline: number | undefined;
    for (let count = 0; connection.isReady && count < LINES_PER_TURN; count++) {
      if (count > 0) {
        const now = this.#clock.now();
        if (now > (deadline ??= now + share) || connection.screen.held >= OUTPUT_PER_TURN) return;
      }
      const line = connection.takeLine();
      if (line !== undefined) answer(this.session, connection, line);
      if (connection.isExhausted && !connection.isWaiting) this.session.dismiss(connection);
    }
  }

  #enqueue(connection: Connection, isSlow = false): void {
    const ready = this.#ready;
    if (isSlow || this.#suspects === 0) ready.push(connection);
    else ready.splice(ready.length - this.#suspects, 0, connection);
    if (isSlow) this.#suspects++;
    this.#socketEvents++;
    this.#wake();
  }

  #dismissAll(reason: string): void {
    this.#isStopping = true;
    this.session.dismissAll(this.#output.connections, reason);
  }

  #later(job: () => void): void {
    this.#jobs.push(job);
    this.#wake();
  }

  #wake(): void {
    this.#endWait?.();
    this.#endWait = undefined;
  }
}
