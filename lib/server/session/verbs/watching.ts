import { BUILDER, type Step } from "../../../game/game.ts";
import { inAlphabeticalOrder, keyFor } from "../../../game/names.ts";
import { switchedTo } from "../../../game/verb.ts";
import { WATCHERS_PER_PLAYER } from "../limits.ts";
import { type Call, refusing, saying, type SessionVerb, usage } from "../verb.ts";

function watch(call: Call): Step {
  const { session, player, text } = call;
  const { game, access, observers } = session;
  if (text === "" || text.includes(" ")) return usage(call);
  const other = keyFor(text.replace(/^@/, ""), (key) => game.nameOf(key));
  const name = game.nameOf(other);
  if (name === undefined) {
    return /^off$/i.test(text) ? unwatch(call) : refusing(`There is no player called ${text}.`);
  }
  if (other === player) return refusing("You see all that you do already.");
  if (game.computers?.().includes(other)) return refusing(`${name} is a computer player.`);
  if (!session.online.has(other)) return refusing(`${name} is not connected.`);
  if (observers.watchedBy(player) === other) return refusing(`You are watching ${name} already.`);
  if (access.muted.has(player)) return refusing("You are muted, and cannot watch anyone.");
  if (access.muted.has(other) && player !== BUILDER) return refusing(`${name} cannot be watched.`);
  // A story is shared. In a built world, players have puzzles and areas of their own.
  const isOpen = player === BUILDER || (game.about?.kind === "story" && other !== BUILDER);
  if (!(session.profileOf(other).allowsWatchers ?? isOpen)) {
    return refusing(`${name} does not allow watchers. They can change that with: watchers on`);
  }
  if (observers.watchersOf(other).length >= WATCHERS_PER_PLAYER) {
    return refusing(`${name} has ${WATCHERS_PER_PLAYER} watchers, which is the limit.`);
  }
  observers.watch(player, other);
  return saying(`You are watching ${name}, who has been told. To stop, type: unwatch`);
}

function unwatch({ session, player }: Call): Step {
  const other = session.observers.watchedBy(player);
  if (other === undefined) return refusing("You are not watching anyone.");
  session.observers.unwatch(player);
  return saying(`You stop watching ${session.nameOf(other)}.`);
}

function watchers(call: Call): Step {
  const { session, player, text } = call;
  if (text === "") {
    const names = session.observers.watchersOf(player).map((key) => session.nameOf(key));
    return saying(`Watching you: ${inAlphabeticalOrder(names, String).join(", ") || "nobody"}`);
  }
  const isOn = switchedTo(text, false);
  if (isOn === undefined) return usage(call);
  session.profileOf(player).allowsWatchers = isOn;
  if (isOn) return saying("Anyone may watch you now. You will be told who does.");
  session.observers.dismissWatchers(player, "has turned watchers off");
  return saying("Nobody can watch you now.");
}

function script(call: Call, isOn: boolean | undefined): Step {
  const { session: { observers }, player } = call;
  const { transcripts } = observers;
  if (isOn === undefined) return usage(call);
  if (!transcripts) return refusing("This server keeps no files, so it cannot keep a transcript.");
  const file = transcripts.nameFor(player);
  if (transcripts.areForAll) return refusing(`The host keeps all transcripts. Yours is ${file}.`);
  if (!isOn && !observers.isRecorded(player)) return refusing("No transcript is being kept.");
  if (isOn && !transcripts.hasRoomFor(player)) return refusing("There is no room for transcripts.");
  observers.setRecorded(player, isOn);
  return saying(
    isOn
      ? `Your transcript, tells included, goes to ${file} on the server, until you leave or ` +
        "type: unscript"
      : `The transcript has ended. The host can give you ${file}.`,
  );
}

export const WATCHING_VERBS: readonly SessionVerb[] = [
  {
    name: "watch",
    usage: ["watch PLAYER"],
    help: "Shows you what a player types and reads, but for passwords, tells and notes. They are " +
      "told, and can refuse.",
    topic: "Talking",
    isPrivate: true,
    run: watch,
  },
  {
    name: "unwatch",
    usage: ["unwatch"],
    help: "Stops watching.",
    topic: "Talking",
    isPrivate: true,
    run: unwatch,
  },
  {
    name: "watchers",
    usage: ["watchers [on|off]"],
    help: "Lists who is watching you. With on, anyone may; with off, nobody, not even Builder.",
    topic: "Talking",
    isPrivate: true,
    run: watchers,
  },
  {
    name: "script",
    aliases: ["transcript"],
    usage: ["script [on|off]"],
    help: "Keeps what you type and read in a file on the server.",
    topic: "Your player",
    run: (call) => script(call, switchedTo(call.text, false)),
  },
  {
    name: "unscript",
    usage: ["unscript"],
    help: "Ends your transcript.",
    topic: "Your player",
    run: (call) => script(call, false),
  },
];
