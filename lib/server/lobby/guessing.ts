// What to say to someone who names a game that is not there.
import { nearest } from "../../base/words.ts";
import type { Step } from "../../game/game.ts";
import { withoutAccents } from "../../game/names.ts";
import type { AccountKey } from "../accounts/accounts.ts";
import { refusing } from "../session/verb.ts";
import type { Catalogue } from "./catalogue.ts";

/** It suggests only a game that they could have named, so that private ones stay unknown. */
export function noSuchGame(catalogue: Catalogue, text: string, account: AccountKey): Step {
  const known = catalogue.all.filter((entry) => catalogue.find(entry.name, account) === entry);
  const names = new Map(known.map(({ name }) => [withoutAccents(name), name]));
  const typed = withoutAccents(text).replace(/^["“]|["”]$|\.\w+$/g, "");
  const holdsIt = (words = "") => typed.length >= 3 && withoutAccents(words).includes(typed);
  const guess = names.get(nearest(typed, names.keys()) ?? "") ??
    known.find(({ name, about }) => holdsIt(name) || holdsIt(about.title))?.name;
  const advice = guess ? `Did you mean "${guess}"?` : "To see them, type: games";
  return refusing(`No game has that name or code. ${advice}`);
}
