// `check`, which lists the warnings in the game.

import { counted } from "../../base/words.ts";
import type { Mechanic } from "../core/mechanic.ts";
import { sentence } from "../core/phrases.ts";
import { CRAFTING, USAGE } from "../core/verb.ts";
import { warnings } from "./warnings.ts";

const MOST_SHOWN = 100;

export const CHECKING: Mechanic = {
  name: "checking",
  verbs: [{
    ...CRAFTING,
    topic: "Testing",
    undoable: false,
    name: "check",
    usage: ["check"],
    help: "Lists what looks like a mistake, in the area where you stand or else in the main world.",
    run({ world, out }, text) {
      if (text !== "") return USAGE;
      const found = warnings(world);
      out.reply(`${counted(found.length, "warning")}${found.length > 0 ? ":" : "."}`);
      for (const { text } of found.slice(0, MOST_SHOWN)) {
        out.reply(` ${sentence(text).replace(/\.$/, "")}`);
      }
      if (found.length > MOST_SHOWN) out.reply(`Those are the first ${MOST_SHOWN}.`);
    },
  }],
};
