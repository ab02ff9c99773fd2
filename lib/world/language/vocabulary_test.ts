// A word that we add never changes an existing world. These worlds take their own names from every
// word that the engine has, so the tests grow with it.
import { assertEquals, assertNotEquals, assertStringIncludes } from "@std/assert";
import { Random } from "../../die/random.ts";
import { Property } from "../core/property.ts";
import { isLabel } from "../core/reader.ts";
import { isNewerVerb } from "../../game/release_1.ts";
import { SESSION_VERBS } from "../../server/session/verbs/mod.ts";
import { Table } from "../game_testing.ts";
import { WorldGame } from "../world_game.ts";

/** Stands for what a later release may add. */
const WEIGHT = new Property({ name: "weight", on: ["item"], takes: "number", help: "Mass." });
const FUTURE = {
  name: "future",
  values: [WEIGHT],
  verbs: [{
    name: "juggle",
    usage: ["juggle"],
    help: "Juggles.",
    topic: "Playing",
    run: (turn) => turn.out.reply("You juggle."),
  }],
  conditions: [{ name: "dons", forms: ["dons ITEM"], help: "Always.", holds: () => true }],
};

const { rulebook } = new WorldGame({ mechanics: [FUTURE] }).world;
const VERB_WORDS = [...rulebook.dispatcher.verbs, ...SESSION_VERBS]
  .flatMap(({ name, aliases = [] }) => [name, ...aliases]);
const RULE_WORDS = [rulebook.events, rulebook.conditions, rulebook.effects]
  .flatMap((table) => [...table.values()]).flatMap(({ forms }) => forms.join(" ").split(/[ |]/));
const WORDS = [...new Set([...VERB_WORDS, ...RULE_WORDS, ...rulebook.values.map((it) => it.name)])]
  .filter((word) => /^[a-z]+$/.test(word));

/** Release 1 took these for itself, so no world has them as its own. */
const FIRST_KEYWORDS = ("here world my room item exit player anything nowhere not has sees in " +
  "someone doing done knows chance and then if on to about").split(" ");
const LABELS = WORDS.filter((word) => !FIRST_KEYWORDS.includes(word) && word !== "it");
const NAMES = WORDS.filter((word) => !/^(?:and|then|if|in)$/.test(word) && !rulebook.value(word));
const OWN_VERBS = WORDS.filter((word) => isNewerVerb(word) && word !== "anything");

function transcript({ label, name, verb, typed, exit }) {
  const table = new Table(
    `dig ${exit} back Shed
     item gong
     label ${label}
     set ${label} ${name} heavy
     set ${label} verbs ${verb}
     item cap
     set it visible if ${label} ${name}
     when use ${label} if ${label} ${name} = heavy then "Bong." and set ${label} ${name} 0
     when use ${label} if not ${label} ${name} then "Thud." and set my ${name} and give ${label}
     when type ${typed} in here if my ${name} then "Magic." and remove ${label}`,
    1,
    [FUTURE],
  );
  const ann = table.seat("Ann");
  const lines = ["pick cap", `${verb} gong`, `${verb} gong`, `${typed} now`, "i", "x gong", exit];
  const replies = lines.map((line) => {
    const isSessions = SESSION_VERBS.some((it) => it.name === line.split(" ")[0]);
    return isSessions && !table.game.claims("ann", line) ? "(lost to the session)" : ann(line);
  });
  table.assertSaved();
  return [...replies, table.roomOf("Ann")];
}

const NEUTRAL = { label: "qa", name: "qb", verb: "qc", typed: "qd", exit: "qe" };

Deno.test("a world plays the same whichever of our words it has as its own", () => {
  const expected = transcript(NEUTRAL);
  assertEquals(expected.slice(1, 4), ["Bong.", "Thud.\n[You now have the gong.]", "Magic."]);
  const random = new Random(1);
  const typeable = OWN_VERBS.filter((word) =>
    !rulebook.dispatcher.verbs.some((it) => it.synonyms?.includes(word)) &&
    !/^(?:turn|light|start|move|enter|wear|eat|drink|play|answer|again|g)$/.test(word)
  );
  for (let round = 0; round < LABELS.length; round++) {
    const names = {
      label: LABELS[round],
      name: NAMES[round % NAMES.length],
      verb: OWN_VERBS[round % OWN_VERBS.length],
      typed: typeable[round % typeable.length],
      exit: random.choose(OWN_VERBS),
    };
    if (names.typed === names.verb) names.verb = NEUTRAL.verb;
    assertEquals(transcript(names), expected, JSON.stringify(names));
  }
});

Deno.test("or, else and to are still a world's own label, name or value", () => {
  const words = ["or", "else", "to", "is", "by"];
  for (const label of ["or", "else", "lose", "rename"]) {
    for (const name of words) {
      for (const value of words) {
        const [ours, test] = [`${label} ${name}`, `${label} ${name} = ${value}`];
        const table = new Table(`item gong\nlabel ${label}
          when use ${label} if ${test} and not my ${name} then "Second." and set my ${name}
          when use ${label} if my ${name} and ${ours} then "Third."
          when use ${label} then "First." and set ${ours} ${value}
          and set world ${name} ${value} and set my last ${value}`);
        const ann = table.seat("Ann");
        const replies = [ann("use gong"), ann("use gong"), ann("use gong")];
        assertEquals(replies, ["First.", "Second.", "Third."], test);
        assertEquals(table.game.world.attributes.value("player ann", "last").text, value);
        table.assertSaved();
      }
    }
  }
});

Deno.test("every word that release 1 allowed as a label still is one", () => {
  assertEquals(LABELS.filter((word) => !isLabel(word)), []);
});

Deno.test("a newer value and the world's own of that name are two values", () => {
  const table = new Table("item anvil\nset it weight heavy\nmake it weight 9", 1, [FUTURE]);
  const { world } = table.game;
  assertEquals(WEIGHT.number(world, world.item(0)), 9);
  assertEquals(world.attributes.value("item 0", "weight").text, "heavy");
  const builder = table.seat("Builder");
  assertStringIncludes(builder("make it weight heavy"), "weight is a whole number");
  assertStringIncludes(builder("make it wieght 3"), 'Did you mean "weight"?');
  builder("unmake it weight");
  assertEquals(WEIGHT.text(world, world.item(0)), undefined);
  builder("undo");
  assertEquals(WEIGHT.number(world, world.item(0)), 9);
  table.assertSaved();
});

Deno.test("a newer verb and condition work where the world has not taken their words", () => {
  const table = new Table('item hat\nlabel hat\nwhen use hat if dons hat then "Yes."', 1, [FUTURE]);
  const ann = table.seat("Ann");
  assertEquals([ann("use hat"), ann("juggle")], ["Yes.", "You juggle."]);
  table.seat("Builder")("item bell", "label dons", 'when type anything in here then "Eh?"');
  assertNotEquals(ann("use hat"), "Yes.");
  assertEquals([ann("juggle"), ann("/juggle")], ["Eh?", "You juggle."]);
});
