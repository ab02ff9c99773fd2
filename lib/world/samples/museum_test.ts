// One world that has all the newer mechanics at once.
import { assertEquals, assertMatch, assertStringIncludes } from "@std/assert";
import { Random } from "../../die/random.ts";
import { warningsFor } from "../authoring/warnings.ts";
import { Table } from "../game_testing.ts";

const MUSEUM = Deno.readTextFileSync(new URL("../../../testdata/museum.txt", import.meta.url));
const TO_THE_ALARM = [
  "look under the mat. w. open bin. take torch and turn it on",
  "e. n. e. wear all. w. n. talk to Bloom. 1. 1",
  "d. take crowbar. pry hatch with crowbar. n. pull lever. s. u. u. n",
  "set dial to 1922. open safe. take scarab",
];
const ENDING = "s. d. e. open case. put scarab in case";

Deno.test("the museum has no warning, and is won", () => {
  const table = new Table(MUSEUM);
  assertEquals([...warningsFor(table.game.world)], []);
  assertStringIncludes(table.seat("Ann")(...TO_THE_ALARM, ENDING), "You have won");
  table.assertSaved();
});

Deno.test("in an area, a loser restarts there alone, and reset puts every thing back", () => {
  const built = MUSEUM.replace("rename room 0", "rename room here");
  const table = new Table(`when join then set my outside\narea museum\nmuseum\n${built}`);
  const [ann, builder] = [table.seat("Ann"), table.seat("Builder")];
  assertMatch(ann("museum. look under mat"), /^Night at the Museum.*Type the rest again/s);
  assertStringIncludes(ann(...TO_THE_ALARM, "z. ".repeat(12).trim()), "You have lost");
  ann("restart");
  assertEquals(table.roomOf("Ann"), "The Street");
  assertEquals(table.game.world.attributes.value("player ann", "outside")?.text, "1");
  builder("reset museum");
  assertStringIncludes(ann(...TO_THE_ALARM, ENDING), "You have won");
  table.assertSaved();
});

Deno.test("two players who press any buttons meet no fault, and all is saved", () => {
  for (let seed = 1; seed <= 3; seed++) {
    const [table, random] = [new Table(MUSEUM), new Random(seed)];
    table.seat("Ann")(...TO_THE_ALARM.slice(0, seed + 1));
    table.seat("Bob")(TO_THE_ALARM[0], "e. n");
    for (let step = 0; step < 500; step++) {
      const name = random.choose(["ann", "bob"]);
      const { items, scenery, exits, choices = [] } = table.game.view(name, true);
      const things = [...items, ...scenery, ...table.game.status(name, true).inventory]
        .flatMap((item) => [item, ...item.contents ?? []]);
      const handle = () => random.choose([...things.map((it) => it.handle), "it"]);
      const buttons = [...choices, ...things.flatMap((it) => it.choices ?? [])];
      table.type(
        name,
        random.choose([
          ...exits.map((exit) => exit.name),
          ...buttons.map(({ command, needs }) => needs ? `${command} ${handle()}` : command),
          ...things.flatMap((it) => (it.actions ?? []).map((verb) => `${verb} ${it.handle}`)),
          ...["take", "drop", "use"].map((verb) => `${verb} ${handle()}`),
          `put ${handle()} on ${handle()}`,
        ]),
      );
    }
    table.assertSaved();
  }
});
