// Time follows the players who change things, so a friend who only looks on cannot use it up. The
// story's clock runs once a round, and a round ends when one of them moves for a second time. So it
// passes at the pace of the busiest, however many there are.
//
// The clock sees only the player whose move runs it. A boat drifts, and a monster strikes back, only
// if that is the player concerned. So a round's tick waits for a player whom it has news for.
import type { PlayerKey } from "../../game/game.ts";
import { clockNews } from "./attempt.ts";
import type { Play } from "./play.ts";
import { type Character, NOBODY, type Scene } from "./records.ts";
import { isWait } from "./wording.ts";

/** For this many rounds after a player has changed something, a tick may wait for them. */
const PATIENCE = 8;
const MOST_ACTORS = 8;
/** Asking the clock for news costs as much as running it, so in a crowd players take turns. */
const MOST_ASKED = 3;

/** Whether a move is to run the clock, and the scene that follows if the move takes time. */
export interface Timing {
  readonly ticks: boolean;
  readonly scene: Scene;
}

/** Whether all of a player's moves take time, and not just those that change something. */
export function keepsTime(play: Play, player: PlayerKey): boolean {
  const { isSeparate, scene } = play.state;
  return !isSeparate || player === play.leader || isPromised(play, scene) === player;
}

/** The scene once a player has changed something. */
export function ledBy(scene: Scene, player: PlayerKey): Scene {
  if (scene.actors[0] === player) return scene;
  const actors = [player, ...scene.actors.filter((other) => other !== player)];
  return { ...scene, actors: actors.slice(0, MOST_ACTORS) };
}

export function timingOf(play: Play, player: PlayerKey, command: string): Timing {
  const { scene: before, profile, isSeparate } = play.state;
  if (profile.clock.length === 0 || !isSeparate) return { ticks: true, scene: before };
  const mover = play.state.characterOf(player);
  const scene = mover.movedIn === before.round
    ? { ...before, round: before.round + 1, tickOwed: true }
    : before;
  if (!scene.tickOwed) return { ticks: false, scene };

  const promisedTo = isPromised(play, scene);
  if (promisedTo === undefined) {
    const promise = betterClaim(play, player, mover, scene.round);
    if (promise) return { ticks: false, scene: { ...scene, ...promise } };
  } else if (promisedTo !== player && !isWait(command)) return { ticks: false, scene };
  return { ticks: true, scene: { ...scene, tickOwed: false, promisedTo: NOBODY } };
}

function isPromised(play: Play, scene: Scene): PlayerKey | undefined {
  const { promisedTo, promisedUntil, round } = scene;
  return play.presence.has(promisedTo) && round <= promisedUntil ? promisedTo : undefined;
}

function betterClaim(
  play: Play,
  player: PlayerKey,
  mover: Character,
  round: number,
): Pick<Scene, "promisedTo" | "promisedUntil"> | undefined {
  // Whoever stands beside the mover reads the mover's news.
  const rivals = play.state.scene.actors
    .filter((key) => key !== player && play.presence.has(key))
    .map((key) => ({ key, rival: play.state.characterOf(key) }))
    .filter(({ rival: { actedIn } }) => actedIn >= 0 && round <= actedIn + PATIENCE)
    .filter(({ rival }) => rival.holder !== mover.holder);
  const concerned = rivals
    .filter((_, i) => i === 0 || (i + round) % Math.ceil(rivals.length / MOST_ASKED) === 0)
    .find(({ rival }) => clockNews(play, rival) !== "");
  if (!concerned) return undefined;
  const { key: promisedTo, rival, rival: { actedIn, tickedIn, movedIn } } = concerned;
  const news = clockNews(play, mover);
  if (news === "") return { promisedTo, promisedUntil: actedIn + PATIENCE };
  // With different news for each they take turns, for as long as the other keeps up.
  const isTheirTurn = tickedIn < mover.tickedIn && round <= movedIn + 1;
  if (isTheirTurn && clockNews(play, rival) !== news) {
    return { promisedTo, promisedUntil: movedIn + 1 };
  }
}
