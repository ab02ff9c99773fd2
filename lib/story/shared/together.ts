// The two ways of playing together, and the change from one to the other.
import type { PlayerKey } from "../../game/game.ts";
import { beside } from "./following.ts";
import type { Play } from "./play.ts";
import { NOBODY } from "./records.ts";
import { ledBy } from "./rounds.ts";

/** `one`: everyone steers the same character. `each`: they have a character each. */
export type Together = "one" | "each";

/** A new player starts where the story does. The first also gets what the story starts with. */
export function addPlayer(play: Play, key: PlayerKey, name: string): void {
  const { scene, isSeparate, characters } = play.state;
  const model = play.state.characterOf(NOBODY);
  const isFirst = characters.size === 1;
  const keyboard = scene.isOpening ? key : NOBODY;
  play.commit({
    scene: isFirst ? { ...ledBy(scene, key), keyboard } : scene,
    characters: isSeparate
      ? [[NOBODY, { ...model, items: [] }], [key, { ...model, name }]]
      : [[key, { ...model, name, items: [] }]],
  });
}

/** Changes the way of playing, if the story allows both. Nothing that anyone carries is lost. */
export function playTogether(play: Play, together: Together): void {
  const { state } = play;
  const wasSeparate = state.isSeparate;
  const oneCharacter = together === "one";
  if (oneCharacter === state.scene.oneCharacter) return;
  const keyboard = state.scene.isOpening ? state.scene.keyboard : NOBODY;
  play.commit({ scene: { ...state.scene, oneCharacter, keyboard } });
  if (state.isSeparate) giveEachACharacter(play);
  else if (wasSeparate) mergeCharacters(play);
}

/** Everyone stands where the one character does, and whoever last did something has its things. */
export function giveEachACharacter(play: Play): void {
  const players = play.state.players();
  const model = play.state.characterOf(NOBODY);
  const heir = heirOf(play);
  if (heir === NOBODY) return;
  const { items, seen, random } = model;
  play.commit({
    characters: [
      [NOBODY, { ...model, items: [], pending: [] }],
      ...players.map(([key, own]) =>
        [key, beside(model, { ...own, seen, random, items: key === heir ? items : [] })] as const
      ),
    ],
  });
}

function mergeCharacters(play: Play): void {
  const { characters } = play.state;
  const players = play.state.players();
  const heir = characters.get(heirOf(play));
  if (!heir) return;
  const all = [...characters.values()];
  const items = all.flatMap((character) => character.items);
  const seen = [...new Set(all.flatMap((character) => character.seen))];
  play.commit({
    characters: [
      ...players.map(([key, own]) => [key, { ...own, items: [], pending: [] }] as const),
      [NOBODY, { ...heir, name: "", items, seen, messages: [], missedEnding: false }],
    ],
  });
}

function heirOf({ state }: Play): PlayerKey {
  return state.scene.actors[0] ?? state.players()[0]?.[0] ?? NOBODY;
}
