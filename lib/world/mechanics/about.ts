// What a world says of itself before anyone has logged in.
import type { Mechanic } from "../core/mechanic.ts";
import { aboutGame, joined } from "../core/moments.ts";
import { Property } from "../core/property.ts";
import type { Turn } from "../core/turn.ts";
import { ASKING, PASS } from "../core/verb.ts";

const TITLE = new Property({
  name: "title",
  on: ["world"],
  takes: "text",
  help: "The game's name, on the browser's first screen.",
  isNeutral: true,
});
const AUTHOR = new Property({
  name: "author",
  on: ["world"],
  takes: "text",
  help: "Who wrote the game.",
  isNeutral: true,
});
const BLURB = new Property({
  name: "blurb",
  on: ["world"],
  takes: "text",
  help: "A sentence or two under the title.",
  isNeutral: true,
});

function introduce({ world, out }: Turn): void {
  const { title, author, blurb } = aboutGame(world);
  if (title) out.reply(author ? `${title}, by ${author}` : title);
  if (title && blurb) out.reply(blurb);
}

export const ABOUT: Mechanic = {
  name: "about",
  values: [TITLE, AUTHOR, BLURB],
  verbs: [{
    ...ASKING,
    name: "about",
    aliases: ["credits"],
    usage: ["about"],
    help: "Gives the game's title, its author and what it is about.",
    claims: ({ world }, text) => text === "" && TITLE.isSet(world, "world"),
    run: (turn) => TITLE.isSet(turn.world, "world") ? introduce(turn) : PASS,
  }],
  hooks: [
    aboutGame.wrap((next, world) => ({
      ...next(world),
      title: TITLE.prose(world, "world"),
      author: AUTHOR.prose(world, "world"),
      blurb: BLURB.prose(world, "world"),
    })),
    joined.wrap((next, turn) => {
      // The player is new, or has just walked into an area.
      if (turn.world.pending.some(({ after }) => after?.kind === "player")) introduce(turn);
      next(turn);
    }),
  ],
};
