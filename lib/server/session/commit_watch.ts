// The commits of several games that are under way, so that a stuck one cannot hold up the rest.
import type { Session } from "./session.ts";

/** A commit is given up when it has lasted through so many checks. */
export const STUCK_AFTER = 5;

export class CommitWatch {
  readonly #commits = new Map<Session, { checks: number; giveUp(error: Error): void }>();

  /** Settles as `commit` does, or rejects when that is given up. */
  follow(session: Session, commit: Promise<void>): Promise<void> {
    return new Promise<void>((resolve, giveUp) => {
      this.#commits.set(session, { checks: 0, giveUp });
      commit.then(resolve, giveUp);
    }).finally(() => this.#commits.delete(session));
  }

  /**
   * Gives up stuck commits, if any of the server's `players` is in another game or the lobby.
   * Checks are counted, not time, so that a process which was suspended blames nobody.
   */
  check(players: number): void {
    const stuck = this.#commits.keys().reduce((sum, { online }) => sum + online.size, 0);
    for (const commit of this.#commits.values()) {
      if (++commit.checks < STUCK_AFTER || players <= stuck) continue;
      commit.giveUp(new Error("its disk does not answer"));
    }
  }
}
