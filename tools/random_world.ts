// Worlds in version 1 of the language, whose own names are drawn from the engine's words.
import type { Random } from "../lib/die/random.ts";

const NAMES = ("open on worn closable wearable switchable lost private style title door proper " +
  "plural readable edible surface kept mapping told:x was:y area:z or else is own_open own_or n")
  .split(" ");
const LABELS = ["or", "else", "is", "box", "open", "own_is", "lamp"];
const THINGS = ["box", "lamp", "hat"];

/** Some of the lines are bad, and are for the caller to leave out. */
export function randomWorld(random: Random): string[] {
  const any = (...choices: (string | (() => string))[]): string => {
    const choice = random.choose(choices);
    return typeof choice === "string" ? choice : choice();
  };
  const names = Array.from({ length: 4 }, () => random.choose(NAMES));
  const first = random.below(LABELS.length);
  const [room, ...items] = [0, 1, 2, 3].map((n) => LABELS[(first + n) % LABELS.length]);
  const quest = any("or", "is", "main");
  const [name, item] = [() => any(...names), () => any(...items)];
  const subject = () => any("my", "world", "here", item, item, room, `exit south ${room}`);
  const flag = () => any("open", "on", "closable", "wearable", "switchable", "container", "proper");
  const value = () => any("1", "2", "0", "or", "else", "is", "red", '"a b"');
  const condition = (): string =>
    any("", "", "not ") + any(
      () => `${subject()} ${name()}`,
      () => `${subject()} ${name()} ${any("=", "!=")} ${value()}`,
      () => `${subject()} ${name()} ${any(">", "<=")} ${any("1", `${subject()} ${name()}`)}`,
      () => `${item()} is ${flag()}`,
      () => any(`has ${item()}`, `in ${room}`, `${item()} in ${room}`, `doing ${quest}`),
    );
  const conditions = () =>
    any(condition, () => `${condition()} ${any("and", "or")} ${condition()}`);
  const words = (): string =>
    any(
      "Plain.",
      () => `Own {${any("my", "world", item)} ${any("n", "score")}}.`,
      () => `{if ${conditions()}: Yes|No}`,
      () =>
        `{${any("cycle", "steps")}: One|Two {if ${condition()}: a|b}|Three ${any("", "{name}")}}`,
    );
  const effect = (): string =>
    any(
      () => `"${words().replaceAll('"', '\\"')}"`,
      () => `set ${subject()} ${name()} ${any("", value, `to ${subject()} ${name()}`)}`.trim(),
      () => any(`add ${subject()} ${name()} 1`, `countdown ${subject()} ${name()} 2`),
      () => `unset ${subject()} ${name()}`,
      () => `${any("make", "unmake")} ${item()} ${flag()}`,
      () =>
        any(`start ${quest}`, `place ${item()} in ${room}`, `set here dark ${any("very", "0")}`),
      () => `describe ${item()} "${words().replaceAll('"', '\\"')}"`,
    );
  const event = () => any(`use ${item()}`, `use ${item()}`, `enter ${room}`, `timeout ${name()}`);
  const setting = () =>
    any(
      () => `set ${subject()} ${name()} ${any("", "2", "no", "red")}`.trim(),
      () => `make ${item()} ${flag()} ${any("", "", "quite")}`.trim(),
      () =>
        `set ${item()} ${
          any("visible if " + conditions(), "light no", "verbs take rub", "fixed " + words())
        }`,
      () => `describe ${item()} 0 ${words()}`,
      () => `scene ${room} ${words()}`,
      () => `group set ${subject()} ${name()} a;;b; set exit north 0 key ${item()}`,
    );
  const rule = () =>
    any(
      () => `${any("when", "when", "once")} ${event()} then ${effect()} and "Done." and continue`,
      () => `when ${event()} if ${conditions()} then ${effect()} and "Then." else ${effect()}`,
      () => `and ${effect()}`,
    );
  const build = () => [
    "room Yard",
    `label ${room}`,
    `connect north here ${room}`,
    `connect south ${room} here`,
    ...THINGS.flatMap((thing, index) => [`item ${thing}`, `label ${items[index]}`]),
    `quest ${quest} The quest`,
    `when use ${item()} then "Own {${subject()} ${names[0]}}." and add my ${
      names[0]
    } 1 and continue`,
    ...Array.from({ length: 24 }, () => any(setting, rule, rule)),
  ];
  return [
    ...build(),
    ...random.below(3) === 0 ? ["area park", "visit park", ...build(), "leave"] : [],
  ];
}

export function randomMoves(random: Random): string[] {
  const verbs = ["use", "use", "use", "examine", "take", "drop", "open"];
  return Array.from(
    { length: 90 },
    () =>
      random.below(3) === 0
        ? random.choose(["go north", "go south", "go park", "go out", "wait", "quests"])
        : `${random.choose(verbs)} ${random.choose(THINGS)}`,
  );
}
