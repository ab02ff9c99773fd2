import { assert, assertEquals, assertNotMatch, assertStringIncludes } from "@std/assert";
import { stepOf } from "../../game/map/compass.ts";
import { warningsFor } from "../authoring/warnings.ts";
import { clockwork, quietClockwork, SOURCE, Visitor, WALK } from "./clockwork_testing.ts";

Deno.test("Clockwork loads without a warning", () => {
  assertEquals([...warningsFor(clockwork().world)], []);
});

Deno.test("each of at least 40 rooms has a full description of its own, and a region", () => {
  const { world, atlas } = clockwork();
  const rooms = [...world.rooms()];
  assert(rooms.length >= 40);
  assertEquals(new Set(rooms.map(({ scene }) => scene)).size, rooms.length);
  assertEquals(rooms.filter(({ scene }) => scene.split(" ").length < 35), []);
  assertEquals(rooms.filter(({ id }) => !atlas.site(id)?.region), []);
});

Deno.test("compass exits lead back the way they came, and no two rooms share a spot", () => {
  const { world } = clockwork();
  const placed = new Set<number>();
  for (const { id: first } of world.rooms()) {
    if (placed.has(first)) continue;
    const storey = new Map([[first, { x: 0, y: 0 }]]);
    for (const [id, { x, y }] of storey) {
      placed.add(id);
      for (const { name, to } of world.exitsFrom(id)) {
        const step = stepOf(name);
        if (!step) continue;
        const spot = { x: x + step.x, y: y + step.y };
        assertEquals(storey.get(to) ?? spot, spot, `${name} from room ${id}`);
        assert(world.exitsFrom(to).some((back) => back.to === id), `back to room ${id}`);
        storey.set(to, spot);
      }
    }
    assertEquals(new Set([...storey.values()].map(({ x, y }) => `${x} ${y}`)).size, storey.size);
  }
});

Deno.test("the points on offer add up to the highest score", () => {
  const points = [...SOURCE.matchAll(/add my score (\d+)/g)].map(([, n]) => Number(n));
  const total = points.reduce((sum, n) => sum + n);
  assertStringIncludes(new Visitor(clockwork(), "Ada").type("score"), `0 of ${total}`);
});

Deno.test("there is a hint at every step of the way", () => {
  const ada = new Visitor(quietClockwork(), "Ada");
  const hints = new Set(WALK.map((line) => (ada.type(line), ada.type("hint"))));
  const written = SOURCE.split("\n").filter((line) => /^(?:when|once) hint /.test(line)).join();
  assertEquals([...hints].filter((hint) => hint === "" || !written.includes(hint)), []);
});

/** Ada has followed the walkthrough up to a line, and Bob has tagged along, doing nothing. */
function pairBefore(line: string) {
  const game = quietClockwork();
  const [ada, bob] = [new Visitor(game, "Ada"), new Visitor(game, "Bob")];
  bob.type("talk to Wren", "north", "north", "north");
  for (const step of WALK.slice(0, WALK.indexOf(line))) {
    ada.type(step);
    bob.goTo(ada.room);
  }
  assertEquals(bob.room, ada.room);
  return [ada, bob];
}

Deno.test("a second customer distracts Mrs Oolong, and both get tea", () => {
  const [ada, bob] = pairBefore("put cosy on kettle");
  bob.type("west");
  assertStringIncludes(ada.type("cast presto on kettle"), "does not boil");
  bob.type("east");
  assertStringIncludes(ada.type("cast presto on kettle"), "SCREAMS");
  assertStringIncludes(bob.type("inventory"), "cup of tea");
});

Deno.test("the rusty crank turns for two players, and not for one", () => {
  const [ada, bob] = pairBefore("cast ago on crank");
  bob.type("down");
  assertStringIncludes(ada.type("turn crank"), "needs a second person");
  bob.type("up");
  assertStringIncludes(ada.type("turn crank"), "points east");
});

Deno.test("a friend can hold the safety gate, follow through it, and share the win", () => {
  const [ada, bob] = pairBefore("put book on hook");
  assert(ada.goTo("The Cuckoo's Parlour") && bob.goTo("The Cuckoo's Parlour"));
  for (let blow = 0; blow < 3; blow++) for (const player of [ada, bob]) player.type("ago cuckoo");
  assert(ada.goTo("Behind the Face") && bob.goTo("Behind the Face"));
  ada.type("give ticket to Verge", "put Tick in escapement");
  assert(ada.hasWon && bob.hasWon);
});

Deno.test("no puzzle on the way can be walked past", () => {
  const needed = [
    ...["take body", "give page to Maestro", "put cosy on kettle", "plant bean", "say Saturday"],
    ...["give spoon to magpie", "give tea to doctor", "give essay to Deadline", "beetle Granny"],
    ...["give deadline to Procrastigator", "cast ago on wave", "turn crank", "use jig"],
    ...["put book on hook", "cast ago on Cuckoo", "give ticket to Verge", "take plaice"],
  ];
  for (const skipped of needed) {
    const ada = new Visitor(quietClockwork(), "Ada");
    ada.type(...WALK.filter((line) => line !== skipped));
    assertEquals(ada.hasWon, false, `without "${skipped}"`);
  }
});

Deno.test("the Deadline and the Procrastigator can be fought instead, by a party", () => {
  const [ada, bob] = pairBefore("give essay to Deadline");
  const fight = (foe: string, room: string) => {
    for (let blow = 0; blow < 12; blow++) {
      for (const one of [ada, bob]) if (one.goTo(room)) one.type(`attack ${foe}`);
    }
  };
  fight("Deadline", "The Stacks");
  assertStringIncludes(bob.type("inventory"), "small deadline");
  assert(ada.goTo("The Nick of Time") && bob.goTo("The Nick of Time"));
  ada.type("cast presto on Lagg");
  fight("Procrastigator", "The Wallow");
  for (const one of [ada, bob]) assertStringIncludes(one.type("inventory"), "Tick's tail");
});

Deno.test("a winner can go back for every point, and the hour hand outlasts its owner", () => {
  const game = quietClockwork();
  const ada = new Visitor(game, "Ada");
  ada.type(...WALK);
  assert(ada.goTo("The Cricket Field"));
  ada.type("cast ago on ball");
  assert(ada.goTo("The Eleventh Hour"));
  ada.type(...Array(15).fill("beetle Granny"));
  assert(ada.goTo("The Wreck of the Punctual"));
  ada.type(...Array(6).fill("attack crab"), "open chest", "take hour hand");
  assertStringIncludes(ada.type("score"), "100 of 100");
  assertStringIncludes(ada.type("open chest"), "empty");
  game.leave(ada.key);
  assertStringIncludes(new Visitor(game, "Ada").type("open chest"), "hour hand");
});

Deno.test("the pies, the shell and the pan each have a use that the walkthrough passes by", () => {
  const ada = new Visitor(quietClockwork(), "Ada");
  ada.walkUpTo("put book on hook");
  const doIn = (room: string, ...lines: string[]) => (assert(ada.goTo(room)), ada.type(...lines));
  assertStringIncludes(doIn("The Wreck of the Punctual", "give shell to crab"), "2 points");
  doIn("The Back Burner", "take pan");
  doIn("The Winding Stair", "take pies");
  doIn("The Pendulum Well", "put pies on hook");
  doIn("The Cuckoo's Parlour", ...Array(5).fill("cast ago on Cuckoo"));
  const gifts = ["give pan to Verge", "give ticket to Verge", "put Tick in escapement"];
  assertStringIncludes(doIn("Behind the Face", ...gifts), "it is still warm");
  assert(ada.hasWon);
});

Deno.test("a room changes for the player who solved it, and not for the next", () => {
  const game = quietClockwork();
  const [ada, bob] = [new Visitor(game, "Ada"), new Visitor(game, "Bob")];
  ada.walkUpTo("buy cosy");
  bob.walkUpTo("talk to Maestro");
  assert(ada.goTo(bob.room));
  assertStringIncludes(game.view(ada.key).description, "lying on its back");
  assertStringIncludes(game.view(bob.key).description, "is holding it");
});

Deno.test("a friend who missed the beanstalk's growing can follow its grower up", () => {
  const game = quietClockwork();
  const [ada, bob] = [new Visitor(game, "Ada"), new Visitor(game, "Bob")];
  ada.walkUpTo("give spoon to magpie");
  bob.type("talk to Wren", "north", "north", "north");
  assertEquals(bob.goTo("The Magpie's Nest"), false);
  ada.type("down");
  assert(bob.goTo("The Magpie's Nest"));
});

Deno.test("a friend who is watching hears the whole of the last scene", () => {
  const [ada, bob] = pairBefore("put book on hook");
  ada.type("put book on hook");
  assert(ada.goTo("The Cuckoo's Parlour") && bob.goTo("The Cuckoo's Parlour"));
  for (let blow = 0; blow < 3; blow++) for (const player of [ada, bob]) player.type("ago cuckoo");
  assert(ada.goTo("Behind the Face") && bob.goTo("Behind the Face"));
  const heard = ada.game.run(ada.key, "give ticket to Verge").notices
    .filter(({ to }) => to.includes(bob.key)).map(({ text }) => text).join("\n");
  assertStringIncludes(heard, "Ada gives Wren's ticket");
  assertStringIncludes(heard, "She bought a return");
});

Deno.test("a winner's spells work for the newcomer beside them", () => {
  const game = quietClockwork();
  const [ada, cy] = [new Visitor(game, "Ada"), new Visitor(game, "Cy")];
  ada.type(...WALK);
  cy.walkUpTo("read signpost");
  assert(ada.goTo("The Watched Pot") && cy.goTo("The Watched Pot"));
  ada.type("cast presto on kettle");
  assertStringIncludes(cy.type("inventory"), "cup of tea");
  assert(ada.goTo("The Slipway") && !cy.goTo("The Sea Bed"));
  ada.type("cast ago on wave");
  assert(cy.goTo("The Sea Bed"));
});

Deno.test("the eyes come to everyone who has walked out for them", () => {
  const [ada, bob] = pairBefore("take eyes");
  ada.type("take eyes");
  for (const one of [ada, bob]) assertEquals(one.type("inventory").match(/eyes/g), ["eyes"]);
});

Deno.test("the Invigilator answers a wrong or unspoken answer, in company too", () => {
  const [ada] = pairBefore("say five more minutes");
  assertStringIncludes(ada.type("say goodbye"), "it was wrong");
  assertStringIncludes(ada.type("five more minutes"), "Aloud, please");
});

Deno.test("a hint never sends a player back to where they have just come from", () => {
  const ada = new Visitor(quietClockwork(), "Ada");
  const region = () => ada.game.atlas.site(ada.game.whereIs(ada.key))?.region;
  for (const line of WALK) {
    ada.type(line);
    const hint = ada.type("hint");
    if (region() === "Tower") assertNotMatch(hint, /from the square/, ada.room);
    if (/Sea Bed|Rock|Beam|Light$/.test(ada.room)) assertNotMatch(hint, /slipway/, ada.room);
  }
});
