// Every line of speech starts with its speaker's name, or with "* " and the name. No name can be
// mistaken for anything else, so nobody's text can pass for another's or for the server's.
import { counted } from "../../../base/words.ts";
import { BUILDER, type PlayerKey, QUIET, type Step } from "../../../game/game.ts";
import { inAlphabeticalOrder, keyFor } from "../../../game/names.ts";
import { firstWord } from "../../../game/verb.ts";
import { fromServer } from "../from_server.ts";
import { NOTE_LENGTH, NOTE_LIMITS } from "../limits.ts";
import { SERVER } from "../../accounts/notes.ts";
import type { ReplyFacts } from "../screen.ts";
import type { Session } from "../session.ts";
import { timeText } from "../time_text.ts";
import { type Call, refusing, saying, type SessionVerb, usage } from "../verb.ts";

const MUTED = "You are muted: other players cannot hear you.";

function isMuted({ session, player }: Call): boolean {
  return session.access.muted.has(player);
}

function said(line: string): Step & ReplyFacts {
  return { ...saying(line), isSpeech: true, own: [line] };
}

/** Runs `speak` with the speaker's name, if there is something to say and a voice to say it. */
function spoken(speak: (call: Call, name: string) => Step): (call: Call) => Step {
  return (call) => {
    if (call.text === "") return usage(call);
    return isMuted(call) ? refusing(MUTED) : speak(call, call.session.nameOf(call.player));
  };
}

const sayAloud = spoken(({ session, player, text }, name) => {
  session.speak(session.game.company(player), `${name} says, "${text}"`, player);
  return said(`You say, "${text}"`);
});

function say(call: Call): Step & ReplyFacts {
  const aloud = sayAloud(call);
  if (call.text === "") return aloud;
  // The game hears a muted player too, or a spoken puzzle would be beyond them.
  const step = { ...call.session.game.hear(call.player, call.text), own: aloud.reply };
  if (step.view === "wanted") return { ...step, before: [...aloud.reply, ...step.before ?? []] };
  return { ...step, reply: [...aloud.reply, ...step.reply], isSpeech: !aloud.refused };
}

/** Private words, and whom they are for. */
interface Message {
  readonly sender: string;
  readonly listener: PlayerKey;
  readonly name: string;
  readonly text: string;
}

/** Runs `send` if the line names another person, and has something for them. */
function addressed(send: (call: Call, message: Message) => Step): (call: Call) => Step {
  return spoken((call, sender) => {
    const { session: { game }, player } = call;
    const [word, text] = firstWord(call.text);
    if (text === "") return usage(call);
    const listener = keyFor(word.replace(/^@|[,:]$/g, ""), (key) => game.nameOf(key));
    if (listener === player) return refusing("You need no help to talk to yourself.");
    const name = game.nameOf(listener);
    if (name === undefined) return refusing(`There is no player called ${word}.`);
    if (game.computers?.().includes(listener)) {
      return refusing(`${name} is a computer player, and does not chat.`);
    }
    return send(call, { sender, listener, name, text });
  });
}

function tell({ session }: Call, { sender, listener, name, text }: Message): Step {
  const connection = session.online.get(listener);
  if (!connection) return refusing(`${name} is not connected.`);
  connection.privateNotice(`${sender} tells you, "${text}"`, true);
  return said(`You tell ${name}, "${text}"`);
}

function leaveNote(call: Call, message: Message): Step {
  const { session: { accounts: { notes }, clock, online }, player } = call;
  const { listener, name, text } = message;
  if (online.has(listener)) return tell(call, message);
  const waiting = notes.waitingFor(listener);
  const { fromOne, forOne, inAll } = NOTE_LIMITS;
  if ([...text].length > NOTE_LENGTH) {
    return refusing(`That note is too long. The limit is ${NOTE_LENGTH} characters.`);
  }
  if (waiting.filter(({ from }) => from === player).length >= fromOne) {
    return refusing(`${name} has ${fromOne} unread notes from you, which is the limit.`);
  }
  // Nobody can crowd Builder out.
  if (player !== BUILDER && (waiting.length >= forOne || notes.all.length >= inAll)) {
    return refusing(`Too many notes are unread. The limit is ${forOne} a player, ${inAll} in all.`);
  }
  notes.add(listener, { from: player, time: clock.unixTime(), text });
  return saying(`${name} will get your note at their next login.`);
}

/** The notes that waited for a player, which are then gone. */
export function readNotes(session: Session, player: PlayerKey): string[] {
  return session.accounts.notes.take(player).map(({ from, time, text }) =>
    from === SERVER
      ? fromServer(`While you were away (${timeText(time)}): ${text}`)
      : `${session.nameOf(from)} left you a note (${timeText(time)}): "${text}"`
  );
}

export const SPEECH_VERBS: readonly SessionVerb[] = [
  {
    name: "say",
    usage: ["say TEXT"],
    help: "Speaks to everyone in the room.",
    topic: "Talking",
    run: say,
  },
  {
    name: "tell",
    usage: ["tell PLAYER TEXT"],
    help: "Speaks to one player, wherever they are. Nobody else hears.",
    topic: "Talking",
    isPrivate: true,
    run: addressed(tell),
  },
  {
    name: "note",
    usage: ["note PLAYER TEXT"],
    help: "Like tell, but if the player is away it waits for their next login.",
    topic: "Talking",
    isPrivate: true,
    run: addressed(leaveNote),
  },
  {
    name: "shout",
    usage: ["shout TEXT"],
    help: "Speaks to everyone in the game.",
    topic: "Talking",
    run: spoken(({ session, player, text }, name) => {
      session.speak(session.online.keys(), `${name} shouts, "${text}"`, player);
      return said(`You shout, "${text}"`);
    }),
  },
  {
    name: "emote",
    usage: ["emote TEXT"],
    help: 'Shows the room what you do: "emote waves" gives "* Ann waves".',
    topic: "Talking",
    run: spoken(({ session, player, text }, name) => {
      const line = `* ${name} ${text}`;
      session.speak(session.game.company(player), line, player);
      return said(line);
    }),
  },
  {
    name: "who",
    usage: ["who"],
    help: "Lists the players who are connected.",
    topic: "Talking",
    run({ session }) {
      const entry = (key: PlayerKey) => {
        const room = session.game.whereabouts?.(key);
        return ` ${session.nameOf(key)}${room === undefined ? "" : ` (${room})`}`;
      };
      const names = [...session.online.keys()].map(entry);
      const heading = `${counted(names.length, "player")} connected:`;
      const computers = (session.game.computers?.() ?? []).map(entry);
      const others = computers.length > 0 ? ["Played by the computer:", ...computers] : [];
      return { ...QUIET, reply: [heading, ...inAlphabeticalOrder(names, String), ...others] };
    },
  },
];
