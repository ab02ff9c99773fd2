// Every step's changes are building, or play, or a rewind, which brings back its own origins.
import type { Mechanic } from "../core/mechanic.ts";
import { reviewing, settling } from "../core/moments.ts";
import { rebuild } from "./building.ts";
import { WAS } from "./origins.ts";
import { keepOrigins } from "./play.ts";
import { RESET, startAgain } from "./reset.ts";

export const ORIGINS: Mechanic = {
  name: "origins",
  values: [WAS],
  verbs: [RESET],
  hooks: [
    // All that a person's file does is how the world starts, even at the end of a save.
    reviewing.or((turn) => void ((turn.hasBuilt || !turn.isLive) && rebuild(turn))),
    settling.after((turn) => {
      if (turn.hasBuilt) startAgain(turn);
      keepOrigins(turn);
    }),
  ],
};
