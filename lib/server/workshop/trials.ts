// Private copies of the game, each served to the one builder who asked for it.
import { BUILDER, type Game, type PlayerKey } from "../../game/game.ts";
import { fold } from "../../game/names.ts";
import { Folder } from "../../game/history/folder.ts";
import { History } from "../../game/history/history.ts";
import { VolatileDisk } from "../../game/history/volatile_disk.ts";
import { NO_STORE } from "../../game/save/store.ts";
import type { SecretTest } from "../accounts/codes.ts";
import { Keys } from "../accounts/keys.ts";
import { enterAs } from "../session/verbs/login.ts";
import { Hub } from "../session/hub.ts";
import type { Session } from "../session/session.ts";
import type { Call, SessionVerb } from "../session/verb.ts";
import { SESSION_VERBS } from "../session/verbs/mod.ts";

/** A copy that nobody has played for so many milliseconds is thrown away. */
export const IDLE_TIME = 30 * 60_000;

interface Trial {
  readonly token: string;
  readonly hub: Hub;
  playedAt: number;
}

const ALL = new WeakMap<Session, Trials>();

/** A server's trials: at most one for each builder. */
export class Trials {
  readonly #session: Session;
  readonly #byBuilder = new Map<PlayerKey, Trial>();

  private constructor(session: Session) {
    this.#session = session;
  }

  static of(session: Session): Trials {
    const trials = ALL.get(session) ?? new Trials(session);
    ALL.set(session, trials);
    return trials;
  }

  /** Serves `game`, in place of the builder's last trial, to whoever knows `token`. */
  start(builder: PlayerKey, token: string, game: Game): void {
    const { clock, passwords, log } = this.#session;
    const folder = new Folder(new VolatileDisk(), "trial");
    const hub = new Hub({
      ...{ game, clock, passwords, log, store: NO_STORE, keys: new Keys() },
      history: new History({ folder, game, clock, log, budget: 0 }),
      sessionVerbs: verbsFor(unusedName(game), this.#session.online.get(builder)?.holdsSecret),
      isPublic: true,
      logActivity() {},
    });
    hub.run().catch((error) => this.#session.logFault(error));
    this.#end(builder);
    this.#byBuilder.set(builder, { token, hub, playedAt: clock.now() });
  }

  hubFor(token: string): Hub | undefined {
    return [...this.#byBuilder.values()].find((trial) => trial.token === token)?.hub;
  }

  /** Ends those that are idle, or whose builder has been banned or has lost their area. */
  tick(now: number): void {
    const { game, access } = this.#session;
    for (const [builder, trial] of this.#byBuilder) {
      if (trial.hub.session.online.size > 0) trial.playedAt = now;
      const isAllowed = builder === BUILDER ||
        (game.hasArea?.(builder) && !access.banned.has(builder));
      if (!isAllowed || now - trial.playedAt >= IDLE_TIME) this.#end(builder);
    }
  }

  close(): void {
    for (const builder of this.#byBuilder.keys()) this.#end(builder);
  }

  #end(builder: PlayerKey): void {
    this.#byBuilder.get(builder)?.hub.stop();
    this.#byBuilder.delete(builder);
  }
}

function unusedName(game: Game): string {
  let name = "Tester";
  for (let number = 2; game.nameOf(fold(name)); number++) name = `Tester${number}`;
  return name;
}

/**
 * Whatever name is asked for, the trial has one player. So nobody can be Builder in it. The rules
 * may be someone else's, so the builder's secret is kept from them here too.
 */
function verbsFor(name: string, holdsSecret: SecretTest | undefined): SessionVerb[] {
  return SESSION_VERBS.filter((verb) => !verb.builderOnly && verb.name !== "password").map((verb) =>
    verb.name === "player" && verb.beforeLogin
      ? {
        ...verb,
        beforeLogin: true,
        run(call: Call<PlayerKey | undefined>) {
          if (call.player !== undefined) return verb.run(call);
          call.connection.holdsSecret = holdsSecret;
          return enterAs(call.session, call.connection, name);
        },
      }
      : verb
  );
}
