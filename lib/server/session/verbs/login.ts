import { BUILDER, type PlayerKey, type Step } from "../../../game/game.ts";
import { keyFor, playerNameFault } from "../../../game/names.ts";
import { firstWord } from "../../../game/verb.ts";
import type { Connection, Line } from "../connection.ts";
import { fromServer } from "../from_server.ts";
import { NEW_NAMES_PER_HOUR, TAKEOVER_TIME } from "../limits.ts";
import type { LoginRefusal, ReplyFacts } from "../screen.ts";
import { remoteAddress, type Session, TYPE_PLAYER } from "../session.ts";
import { type Answer, type Call, refusing, saying, type SessionVerb, usage } from "../verb.ts";
import { readNotes } from "./speech.ts";

type Reply = Step & ReplyFacts;

const RECORDED =
  "The host keeps a transcript of all that you type and read here, tells included. " +
  "Passwords are left out.";

/** One attempt to log in. */
interface Login {
  readonly session: Session;
  readonly connection: Connection;
  readonly player: PlayerKey;
  readonly name: string;
}

/** A destroyed player's password is kept in case of an undo, but guards nothing. */
function hashGuarding({ game, access, passwords }: Session, player: PlayerKey): string | undefined {
  if (player === BUILDER) return passwords.builderOverride ?? access.hashOf(player);
  return game.nameOf(player) === undefined ? undefined : access.hashOf(player);
}

function refuse(kind: LoginRefusal["kind"], text: string, seconds?: number): Reply {
  return { ...refusing(text), login: { kind, seconds } };
}

/** Lets a client that can hide its input give the next line as the end of `command`. */
function askForPassword(connection: Connection, command: string, reply: Reply): Reply {
  connection.passwordFor = command;
  return { ...reply, asksForPassword: true };
}

/** Turns a password that was typed alone and unseen into the whole command. Other lines stay as they are. */
export function completeLogin(connection: Connection, line: Line): Line {
  const command = connection.passwordFor;
  if (command === undefined) return line;
  connection.passwordFor = undefined;
  if (typeof line !== "string" || !connection.screen.isInputHidden) return line;
  const [verb] = firstWord(command);
  if (new RegExp(`^(?:$|/?quit$|/?${verb} )`, "i").test(line)) return line;
  // A transcript and watchers can leave the password out only if they get it with its verb.
  connection.tap?.typed(`${command} ${line}`);
  return `${command} ${line}`;
}

function logIn(
  { session, connection, player: current, text }: Call<PlayerKey | undefined>,
): Answer {
  if (current !== undefined) {
    const refusal = `You are already ${session.nameOf(current)}: a connection has one player.`;
    return { ...refusing(refusal), view: "routine" };
  }
  const [name, secret] = firstWord(text);
  const fault = name === "" ? TYPE_PLAYER : playerNameFault(name);
  connection.askedFor = undefined;
  if (fault) return refuse("bad-name", fault);
  // Phones type O’Hara where keyboards type O'Hara.
  const player = keyFor(name, (key) => session.game.nameOf(key) ?? session.access.banned.has(key));
  const login = { session, connection, player, name: session.game.nameOf(player) ?? name };
  connection.askedFor = player;
  const hash = hashGuarding(session, player);
  const ban = banOn(login);
  if (ban) return ban;
  if (hash === undefined) {
    if (player === BUILDER && connection.route !== "direct") {
      const text = "Through a proxy, Builder needs a password. Start the server with --public-url.";
      return refuse("proxied", text);
    }
    return secret === "" ? enterUnguarded(login) : register(login, name, secret);
  }
  if (secret === "") {
    const text = `${name} has a password. Type: player ${name} SECRET`;
    return askForPassword(connection, `player ${name}`, refuse("needs-password", text));
  }
  const isAwaited = () => !connection.isClosing;
  const guess = { player, address: connection.address ?? "", secret, hash, isAwaited };
  session.defer(connection, session.passwords.verify(guess), (isRight) => {
    // The password or the ban may have changed while the guess waited.
    if (isRight && hashGuarding(session, player) === hash) return banOn(login) ?? enter(login);
    const refusal = refuse("wrong-password", "Wrong password.");
    return askForPassword(connection, `player ${name}`, refusal);
  });
}

/** It takes the word `password` to make a protected player, or `player Mary Ann` would make one. */
function register(login: Login, typedName: string, rest: string): Answer {
  const { session, connection, player } = login;
  const isNew = () => player !== BUILDER && session.game.nameOf(player) === undefined;
  const refusal = () =>
    refuse(
      isNew() ? "new-name" : "no-password",
      `A name is one word, and ${typedName} has no password. Type: player ${typedName}`,
    );
  const [word, secret] = firstWord(rest);
  if (!isNew() || word.toLowerCase() !== "password" || secret === "") return refusal();
  const barred = admitNewName(login);
  if (barred) return barred;
  session.defer(connection, session.passwords.hash(secret, connection.address), (hash) => {
    // Someone may have taken the name while the hash was made.
    const step = isNew() ? banOn(login) ?? enter(login) : refusal();
    if (step.refused) return step;
    session.access.setHash(player, hash);
    return { ...step, reply: [...step.reply, passwordSet(login.name)] };
  });
}

function banOn({ session, player }: Login): Reply | undefined {
  if (!session.access.banned.has(player)) return undefined;
  return refuse("banned", `${session.nameOf(player)} is banned from this game.`);
}

function enterUnguarded(login: Login): Reply {
  const { session, player, name } = login;
  const holder = session.online.get(player);
  if (holder) return challenge(session, holder, name) ?? enter(login);
  return (session.game.nameOf(player) === undefined && admitNewName(login)) || enter(login);
}

/** Refuses a name that is in use, unless its holder was warned and has been silent since. */
function challenge(session: Session, holder: Connection, name: string): Reply | undefined {
  const now = session.clock.now();
  if (holder.challengedAt === undefined) {
    holder.challengedAt = now;
    holder.notice(fromServer(
      `Someone asked to play as ${name}. Type anything within ${TAKEOVER_TIME / 1000} seconds to ` +
        `keep your name, or protect it: password SECRET`,
    ));
  }
  const seconds = Math.ceil((holder.challengedAt + TAKEOVER_TIME - now) / 1000);
  if (seconds <= 0) return undefined;
  const advice = `If that is you on a dead link, ask again in ${seconds} s.`;
  return refuse("name-in-use", `${name} is already connected. ${advice}`, seconds);
}

function admitNewName({ session, connection, player }: Login): Reply | undefined {
  const address = remoteAddress(connection);
  if (address !== undefined) {
    if (session.access.isBannedAddress(address)) {
      return refuse("banned", "Your address is banned from making new players.");
    }
    if (session.newNames.add(address, session.clock.now()) > NEW_NAMES_PER_HOUR) {
      const text = "Too many new players have come from your address. Try again in an hour.";
      return refuse("too-many-names", text, 3600);
    }
  }
  session.access.lift("password", player);
  session.access.notes.take(player);
}

function enter({ session, connection, player, name }: Login): Reply {
  const holder = session.online.get(player);
  const step = holder ? session.game.look(player) : session.game.join(name);
  if (step.refused) return { ...step, login: { kind: "not-admitted" } };
  const text = "Your player has been taken up by another connection.";
  if (holder) session.release(holder, { reason: "taken-over", text });
  session.admit(connection, player);
  const reply = [`Your name is  ${session.nameOf(player)}`, ...step.reply];
  if (session.observers.isRecorded(player)) reply.push(fromServer(RECORDED));
  return { ...step, reply: [...reply, ...readNotes(session, player)] };
}

function passwordSet(name: string): string {
  return `Password set. Next time, type: player ${name} SECRET`;
}

function setPassword(call: Call): Answer {
  const { session, connection, player, text } = call;
  const first = connection.unconfirmedPassword;
  connection.unconfirmedPassword = undefined;
  if (player === BUILDER && session.passwords.builderOverride) {
    return refusing("Builder's password comes from MUG_BUILDER_PASSWORD. Change it there.");
  }
  if (text === "") return askForPassword(connection, "password", usage(call));
  // Nobody can see a slip in a hidden password, and it would lock them out.
  if (connection.screen.isInputHidden && text !== first) {
    if (first !== undefined) return refusing("The two differ, so your password is as it was.");
    connection.unconfirmedPassword = text;
    return askForPassword(connection, "password", saying("Type it once more, to check it."));
  }
  session.defer(connection, session.passwords.hash(text, connection.address), (hash) => {
    session.access.setHash(player, hash);
    return saying(passwordSet(session.nameOf(player)));
  });
}

export const LOGIN_VERBS: readonly SessionVerb[] = [
  {
    name: "player",
    usage: ["player NAME", "player NAME SECRET", "player NAME password SECRET"],
    help:
      "Starts playing under a one-word name, or takes up your player again. The last form makes " +
      "a new player who has a password from the start.",
    topic: "Your player",
    beforeLogin: true,
    hasSecret: true,
    run: logIn,
  },
  {
    name: "password",
    usage: ["password SECRET"],
    help:
      "Protects your player. From then on you log in with: player NAME SECRET. In telnet or a " +
      "MUD client, type password alone to keep the secret off the screen.",
    topic: "Your player",
    hasSecret: true,
    run: setPassword,
  },
  {
    name: "quit",
    usage: ["quit"],
    help: "Leaves the game. Your player keeps their place and their things.",
    topic: "Your player",
    beforeLogin: true,
    run({ session, connection }) {
      session.dismiss(connection);
      return { ...saying("Goodbye."), closed: "quit" };
    },
  },
];
