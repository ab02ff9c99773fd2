// A party holds a copy of a game's work, so a private game's parties are as private as it is.
import { BUILDER } from "../../game/game.ts";
import type { AccountKey } from "../accounts/accounts.ts";
import type { Session } from "../session/session.ts";
import type { Entry } from "./catalogue.ts";
import type { Lobby } from "./lobby.ts";

/** Why a game's own rules keep someone out, if they do. */
export function barTo(session: Session, { name }: Entry, account: AccountKey): string | undefined {
  if (session.access.banned.has(account)) return `You are banned from ${name}.`;
  const player = session.access.characterOf(account);
  const { isPrivate, players = [] } = session.game.workshop?.membership() ?? {};
  if (!isPrivate || player === BUILDER || players.includes(player)) return undefined;
  return `${name} is only for those who are enrolled in it.`;
}

/** Why someone cannot come into a party of a private game, if they cannot. */
export async function barToCopy(
  lobby: Lobby,
  { copyOf, owner }: Entry,
  account: AccountKey,
): Promise<string | undefined> {
  if (copyOf === undefined || account === BUILDER) return undefined;
  const source = lobby.catalogue.get(copyOf);
  if (!source) {
    return account === owner ? undefined : "That is a party of a private game, which has gone.";
  }
  if (!source.isListed && !lobby.catalogue.isIn(source, account)) {
    return "That is a party of a private game, and is only for those who belong to that game.";
  }
  return lobby.troubleOf(source, account) ?? barTo(await lobby.stage.wake(source), source, account);
}
