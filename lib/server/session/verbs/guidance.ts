import { nearest } from "../../../base/words.ts";
import { BUILDER, type PlayerKey, QUIET } from "../../../game/game.ts";
import { switchedTo, type VerbGuide, verbName } from "../../../game/verb.ts";
import { drawMap, mapInWords } from "../../../game/map/text.ts";
import { wrap } from "../../telnet/wrap.ts";
import { type Session, TYPE_PLAYER } from "../session.ts";
import { saying, type SessionVerb, usage } from "../verb.ts";

const HELP_WIDTH = 78;

function overview(verbs: readonly VerbGuide[], otherLines: string, isLoggedIn: boolean): string[] {
  const topics = [...new Set(verbs.map((verb) => verb.topic))];
  const names = (topic: string) => verbs.filter((v) => v.topic === topic).map((v) => v.name);
  return [
    "The commands are:",
    ...topics.flatMap((topic) => wrap(`${topic}: ${names(topic).join(", ")}`, HELP_WIDTH)),
    otherLines,
    `For one command: help VERB. For a group: help ${topics[0].toLowerCase()}`,
    ...isLoggedIn ? [] : [`You have not begun yet. ${TYPE_PLAYER}`],
  ];
}

function details(verb: VerbGuide): string[] {
  return [
    ...verb.usage,
    ` ${verb.help}`,
    ...verb.aliases ? [` Also: ${verb.aliases.join(", ")}`] : [],
  ];
}

function help(session: Session, player: PlayerKey | undefined, subject: string): string[] {
  const usable = session.verbsFor(player);
  if (subject === "") return overview(usable, session.game.otherLines, player !== undefined);
  const word = verbName(subject);
  const all = session.verbsFor(BUILDER);
  const verb = all.find(({ name, aliases }) => name === word || aliases?.includes(word));
  if (verb) {
    return [...details(verb), ...usable.includes(verb) ? [] : [" Only Builder can use it."]];
  }
  const group = all.filter(({ topic }) => topic.toLowerCase() === word);
  if (group.length > 0) return group.flatMap(details);
  const guess = nearest(word, usable.map(({ name }) => name));
  return [`There is no command "${subject}". ${guess ? `Did you mean "${guess}"?` : "Type: help"}`];
}

export const GUIDANCE_VERBS: readonly SessionVerb[] = [
  {
    name: "map",
    usage: ["map"],
    help: "Draws the rooms around you that you have seen. Builder sees them all.",
    topic: "Playing",
    run({ session, player, connection }) {
      const show = connection.screen.hasScreenReader ? mapInWords : drawMap;
      const { atlas, knows } = session.sightOf(player);
      return { ...QUIET, reply: show(atlas, session.game.whereIs(player), knows) };
    },
  },
  {
    name: "brief",
    usage: ["brief [on|off]"],
    help: "Shows the room only when you arrive or look, which suits a screen reader.",
    topic: "Your player",
    run(call) {
      const profile = call.session.profileOf(call.player);
      const isBrief = switchedTo(call.text, profile.isBrief);
      if (isBrief === undefined) return usage(call);
      profile.isBrief = isBrief;
      return saying(
        isBrief ? "Brief is on: the room is shown when you arrive or look." : "Brief is off.",
      );
    },
  },
  {
    name: "help",
    aliases: ["?"],
    usage: ["help [VERB]"],
    help: "Lists the commands, or explains one.",
    topic: "Your player",
    beforeLogin: true,
    run: ({ session, player, text }) => saying(...help(session, player, text)),
  },
];
