// Brings a player who is new, or has been away, up to date.
import { counted } from "../../base/words.ts";
import type { PlayerKey } from "../../game/game.ts";
import type { Play } from "./play.ts";
import type { Scene } from "./records.ts";
import { scoreOf } from "./sight.ts";

const MOST_EVENTS = 4;
const MOST_LOCATED = 4;

export function withEvent(scene: Scene, event: string): Scene {
  return { ...scene, events: [...scene.events, event].slice(-MOST_EVENTS) };
}

/** How far the story has got, and where the others are. It gives no ending away. */
export function recapLines(play: Play, player: PlayerKey): string[] {
  const { scene, rooms, profile } = play.state;
  if (!scene.begun || scene.isOpening) return [];
  const score = scoreOf(play);
  const figures = [
    ...profile.body === 0 ? [] : [`${counted(rooms.size, "room")} found`],
    ...score === undefined ? [] : [`score ${score}`],
  ];
  const [ending] = scene.ending;
  const lines = [
    ...figures.length > 0 ? [`So far: ${figures.join(", ")}.`] : [],
    ...scene.events,
    ...ending ? [`${ending} To read it, type: recap ending`] : [],
    ...whereabouts(play, player),
  ];
  return lines.map((line) => `[${line}]`);
}

/** A few of the connected players who are somewhere else, the one whom time follows first. */
export function playersElsewhere(
  { state, presence, leader }: Play,
  player: PlayerKey,
): PlayerKey[] {
  const { room } = state.characterOf(player);
  const found = new Set<PlayerKey>();
  // A crowd that is all in one room is not searched to its end.
  const some = presence.everyone.values().take(10 * MOST_LOCATED);
  for (const key of [leader, ...some]) {
    if (found.size < MOST_LOCATED && state.characterOf(key).room !== room) found.add(key);
  }
  return [...found];
}

function whereabouts(play: Play, player: PlayerKey): string[] {
  return playersElsewhere(play, player).map((key) => {
    const { name, room } = play.state.characterOf(key);
    const place = play.state.rooms.get(room)?.name || "another room";
    return `${name} is at ${place}. To go there, type: join ${name}`;
  });
}
