// What one game's Builder may know of the server's accounts, and do to them.
import { BUILDER } from "../../game/game.ts";
import { fold } from "../../game/names.ts";
import type { AccountKey } from "../accounts/accounts.ts";
import type { Venue } from "../session/venue.ts";
import type { Entry } from "./catalogue.ts";
import type { Lobby } from "./lobby.ts";
import { cardOf } from "./shelf.ts";

export function venueOf(lobby: Lobby, entry: Entry): Venue {
  const { catalogue, front } = lobby;
  const { id, kind, owner } = entry;
  const isOurs = (account: AccountKey) => catalogue.issuerOf(account) === owner;
  /** A student who has since become a teacher has more to lose than their first teacher may take. */
  const isTeacher = (account: AccountKey) =>
    catalogue.allowance(account) === true ||
    catalogue.ownedBy(account).some(({ kind }) => kind === "world");
  /** Their code would let this teacher into another's class. */
  const isShared = (account: AccountKey) =>
    catalogue.classesOf(account).some((it) => it.owner !== owner);
  const isHostHere = () => lobby.stage.sessionOf(id)?.online.get(BUILDER)?.account === BUILDER;
  const isNew = (account: AccountKey) => account !== BUILDER && !front.isKnown(account);
  const nameFault = (name: string) =>
    isNew(fold(name)) ? front.similarNames.faultOf(name) : undefined;
  const register = (name: string) => {
    if (isNew(fold(name))) front.apply(front.game.join(name));
  };
  return {
    nameFault,
    register,
    whereabouts: (account) => (
      { lobby: null, game: cardOf(lobby, catalogue.get(id) ?? entry, account) }
    ),
    mayReissue: (account) =>
      isHostHere() || isNew(account) ||
      (isOurs(account) && !isTeacher(account) && !isShared(account)),
    enrol(name, details) {
      const account = fold(name);
      if (kind === "party" || account === BUILDER || nameFault(name)) return;
      const wasNew = isNew(account);
      register(name);
      if (wasNew) catalogue.setIssuer(account, owner);
      if (wasNew || (details && isOurs(account))) front.accounts.describe(account, details);
      catalogue.enrol(id, account);
      if (catalogue.standing(id, account) === undefined) catalogue.setStanding(id, account, true);
    },
    students(list) {
      const listed = Map.groupBy(list, ({ fullName = "" }) => fold(fullName));
      // Another teacher's student must have the same id too: a name alone may be a namesake's.
      return front.accounts.all().filter(({ key, fullName, id }) =>
        fullName !== undefined &&
        listed.get(fold(fullName))?.some((it) => isOurs(key) || (id !== undefined && it.id === id))
      );
    },
  };
}
