// The words of the verbs that every server has. No game may take them, so games must know them.
import { Dispatcher, type VerbWord } from "./verb.ts";

/** One of the server's verbs, as a game needs to know it. */
export interface ServerWord extends VerbWord {
  /** It is about connections or secrets, so a world file cannot hold it. */
  readonly liveOnly?: boolean;
}

function named(names: string, facts: Omit<ServerWord, "name"> = {}): ServerWord[] {
  return names.split(" ").map((name) => ({ name, ...facts }));
}

export const SERVER_WORDS: Dispatcher<ServerWord> = new Dispatcher([
  ...named("say tell note shout emote who player quit map brief watch unwatch watchers unscript"),
  { name: "help", aliases: ["?"] },
  { name: "script", aliases: ["transcript"] },
  ...named("password signout", { liveOnly: true }),
  { name: "areas", builderOnly: true },
  { name: "enrol", aliases: ["enroll"], builderOnly: true, liveOnly: true },
  ...named(
    "kick mute unmute ban unban unpassword history checkpoint checkpoints uncheckpoint rewind solve slips",
    { builderOnly: true, liveOnly: true },
  ),
]);
