// The people of a save that is brought in become people of the server.
import { BUILDER } from "../../game/game.ts";
import type { Session } from "../session/session.ts";
import type { Entry } from "./catalogue.ts";
import type { Lobby } from "./lobby.ts";

export function adoptAccounts({ front, catalogue }: Lobby, entry: Entry, from: Session): void {
  const { game, accounts } = from;
  const players = game.workshop?.membership().players ?? [];
  const computers = game.computers?.() ?? [];
  for (const key of new Set([...accounts.all().map(({ key }) => key), ...players])) {
    const [theirs, ours] = [accounts.get(key), front.accounts.get(key)];
    if (computers.includes(key)) continue;
    const [wasKnown, hash] = [front.isKnown(key), ours?.hash];
    // The host's password may be one that is given at each start, and is in no account.
    if (!front.accounts.hashOf(key)) {
      if (key === BUILDER && theirs?.hash) {
        front.log(`${entry.name}: Builder had no password here, and now has this save's.`);
      }
      for (const line of accounts.linesOf(key)) front.accounts.ledger.write(line);
    }
    if (key === BUILDER) continue;
    const name = game.nameOf(key);
    if (name !== undefined) front.apply(front.game.join(name));
    // The server's Ann and the save's may be two people, and only the host can know.
    const isOther = !!ours?.hash && !!(theirs?.hash ?? theirs?.isLocked) &&
      theirs?.hash !== ours.hash;
    catalogue.setStanding(entry.id, key, !isOther);
    if (wasKnown && !isOther && !(hash && hash === theirs?.hash)) {
      const who = front.nameOf(key);
      const secret = !hash && theirs?.hash ? " It had no password, and now has the save's." : "";
      front.log(`${entry.name}: the save's ${who} and this server's are now one player.${secret}`);
    }
    if (!isOther) continue;
    front.log(
      `${entry.name}: ${
        from.nameOf(key)
      } has another password on this server, and is kept out of ` +
        `that game. If they are one person, type there as Builder: party add ${from.nameOf(key)}`,
    );
  }
  front.log(`${entry.name}: brought in the save. The file itself is left as it is.`);
}
