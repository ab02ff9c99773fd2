import { BUILDER, type PlayerKey, type Step } from "../../../game/game.ts";
import { alphabetically, keyFor } from "../../../game/names.ts";
import { firstWord } from "../../../game/verb.ts";
import { remoteAddress, type Session } from "../session.ts";
import { refusing, saying, type SessionVerb, usage } from "../verb.ts";

interface Target {
  readonly session: Session;
  readonly player: PlayerKey;
  readonly name: string;
  /** What the player is told after the verdict: "." or ": REASON". */
  readonly because: string;
}

interface Sanction {
  readonly name: string;
  readonly usage: string;
  readonly help: string;
  /** Whom it applies to now, for the verb typed alone. */
  list?(session: Session): Iterable<PlayerKey>;
  /** The reply goes into the host's log too, so it leaves out the reason that was typed. */
  take(target: Target): Step;
}

function moderating(sanction: Sanction): SessionVerb {
  return {
    name: sanction.name,
    usage: [sanction.usage],
    help: sanction.help,
    topic: "Moderating",
    builderOnly: true,
    isPrivate: true,
    run(call) {
      const { session } = call;
      const [word, reason] = firstWord(call.text);
      if (word === "") {
        if (!sanction.list) return usage(call);
        const names = [...sanction.list(session)].map((key) => session.nameOf(key));
        return saying(
          ...usage(call).reply,
          `So far: ${names.sort(alphabetically).join(", ") || "nobody"}`,
        );
      }
      const player = keyFor(word, (key) => session.game.nameOf(key) ?? isListed(session, key));
      const name = session.game.nameOf(player) ?? (isListed(session, player) ? word : undefined);
      if (name === undefined) return refusing(`There is no player called ${word}.`);
      if (player === BUILDER && (sanction.name !== "unpassword" || needsPassword(session))) {
        return refusing(`You cannot ${sanction.name} Builder.`);
      }
      const step = sanction.take({ session, player, name, because: reason ? `: ${reason}` : "." });
      if (!step.refused) session.activity.write(`Builder: ${step.reply[0]}`);
      return step;
    },
  };
}

/** A mute or a ban outlives a destroyed player, and can still be lifted. */
function isListed({ access }: Session, player: PlayerKey): boolean {
  return access.muted.has(player) || access.banned.has(player);
}

function needsPassword({ isPublic, passwords }: Session): boolean {
  return isPublic || passwords.builderOverride !== undefined;
}

const SANCTIONS: readonly Sanction[] = [
  {
    name: "kick",
    usage: "kick PLAYER [REASON]",
    help: "Disconnects a player, who may come back.",
    take({ session, player, name, because }) {
      const connection = session.online.get(player);
      if (!connection) return refusing(`${name} is not connected.`);
      session.dismiss(connection, {
        reason: "kicked",
        text: `Builder has kicked you out${because}`,
      });
      return saying(`Kicked ${name}.`);
    },
  },
  {
    name: "mute",
    usage: "mute PLAYER [REASON]",
    help: "Stops a player's say, tell, note, shout and emote until you unmute them.",
    list: (session) => session.access.muted,
    take({ session, player, name, because }) {
      session.access.mute(player);
      session.inform(player, `Builder has muted you${because}`);
      return saying(`Muted ${name}.`);
    },
  },
  {
    name: "unmute",
    usage: "unmute PLAYER",
    help: "Lets a muted player speak again.",
    take({ session, player, name }) {
      if (!session.access.lift("mute", player)) return refusing(`${name} is not muted.`);
      session.inform(player, "You can speak again.");
      return saying(`Unmuted ${name}.`);
    },
  },
  {
    name: "ban",
    usage: "ban PLAYER [REASON]",
    help: "Keeps a player out until you unban them. If they are connected from another machine, " +
      "their address can make no new players either.",
    list: (session) => session.access.banned.keys(),
    take({ session, player, name, because }) {
      const connection = session.online.get(player);
      const address = connection && remoteAddress(connection);
      session.access.ban(player, address);
      if (connection) {
        session.dismiss(connection, { reason: "banned", text: `Builder has banned you${because}` });
      }
      return saying(`Banned ${name}${address ? `, and new players from ${address}` : ""}.`);
    },
  },
  {
    name: "unban",
    usage: "unban PLAYER",
    help: "Lets a banned player, and their address, back in.",
    take: ({ session, player, name }) =>
      session.access.lift("ban", player)
        ? saying(`Unbanned ${name}.`)
        : refusing(`${name} is not banned.`),
  },
  {
    name: "unpassword",
    usage: "unpassword PLAYER",
    help: "Clears a forgotten password, so that the player can log in and set another.",
    take({ session, player, name }) {
      if (!session.access.lift("password", player)) return refusing(`${name} has no password.`);
      return saying(`Cleared the password of ${name}.`);
    },
  },
];

export const MODERATION_VERBS: readonly SessionVerb[] = SANCTIONS.map(moderating);
