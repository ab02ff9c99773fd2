import { assertEquals, assertMatch, assertNotMatch } from "@std/assert";
import { Table } from "../game_testing.ts";

const HOUSE = `
  dig north south Hall
  label hall
  dig down up Cellar
  label cellar
  set cellar dark
  item lamp
  label lamp
  set lamp light
  item key
  label key
  set exit north room 0 key key
`;

const TROLL = `
  item troll
  label troll
  set troll character
  set troll health 6
  set troll damage 1
  set world damage 1
  when defeat troll then add my score 5
`;

/** Ann and Bob in room 0, with nothing left to hear. */
function pairIn(world) {
  const table = new Table(world);
  const [ann, bob] = [table.seat("Ann"), table.seat("Bob")];
  table.heardBy("Ann");
  return { table, ann, bob };
}

Deno.test("what leads to a move comes before the view, and what follows it after", () => {
  const { table, ann } = pairIn(`${HOUSE}
    when go north room 0 then "The door creaks."
    when enter hall then "A clock ticks."`);
  ann("pick key");
  const { before, view, reply } = table.game.run("ann", "north");
  assertEquals(before, ["You unlock the way north with the key.", "The door creaks."]);
  assertEquals([view, reply], ["wanted", ["A clock ticks."]]);
});

Deno.test("a beaten player reads the blow, and then sees where they wake", () => {
  const { table } = pairIn(`${TROLL}\nset world health 1`);
  const { before, view, reply } = table.game.run("ann", "attack");
  assertMatch(before.join("\n"), /hits you for 1.*\nYou are beaten!/);
  assertEquals([view, reply], ["wanted", []]);
});

Deno.test("a follower comes along, and is shown the room", () => {
  const { table, ann, bob } = pairIn("dig north south Hall");
  bob("follow ann");
  const { reply, notices } = table.game.run("ann", "north");
  assertEquals(reply, ["Bob follows you."]);
  assertEquals(notices, [
    { to: ["bob"], text: "Ann goes north." },
    { to: ["bob"], text: "You follow Ann.", showsView: true },
  ]);
  assertEquals(bob("unfollow"), "You are no longer following Ann.");
  ann("south");
  assertEquals(table.roomOf("Bob"), "Hall");
});

Deno.test("followers of followers come too, and in a ring anyone leads", () => {
  const { table, ann, bob } = pairIn(HOUSE);
  const cy = table.seat("Cy");
  ann("follow bob");
  bob("follow cy");
  cy("follow ann");
  ann("pick key", "north");
  assertEquals(["Ann", "Bob", "Cy"].map((name) => table.roomOf(name)), ["Hall", "Hall", "Hall"]);
  cy("south");
  assertEquals(table.game.world.countPresentIn(0), 3);
  table.assertSaved();
});

Deno.test("a follower meets their own rules, and follows again on catching up", () => {
  const { table, ann, bob } = pairIn(`${HOUSE}
    when go down room 0 if not has lamp then "Not without a lamp." and stop`);
  bob("follow ann");
  assertEquals(ann("pick lamp", "down"), "Bob is left behind.");
  assertMatch(table.heardBy("Bob"), /Not without a lamp.\nYou will follow Ann again/);
  assertEquals(table.game.whereIs("bob"), 0);
  assertEquals(ann("up", "pick key", "north").split("\n").at(-1), "Bob follows you.");
  assertEquals(bob("south"), "You are no longer following Ann.");
});

Deno.test("a follower takes a slide, but no hidden exit, and is not dragged from a fight", () => {
  const world = `${HOUSE}${TROLL}
    set exit down room 0 visible if has lamp
    scenery slide: Steep.
    when use it then "Whee." and move hall`;
  const after = (own, line) => {
    const { table, ann, bob } = pairIn(world);
    bob("follow ann", own);
    ann("pick lamp", line);
    return table.heardBy("Bob");
  };
  assertMatch(after("wait", "use slide"), /You follow Ann.\nWhee.$/);
  assertMatch(after("wait", "down"), /That way is not open to you yet/);
  assertMatch(after("attack troll", "use slide"), /You stay to fight/);
});

Deno.test("following passes no round", () => {
  const left = (line) => {
    const { table, ann, bob } = pairIn("dig north south Hall\ncountdown world fuse 50");
    bob(line);
    ann("north", "south", "north", "south");
    return table.game.world.attributes.value("world", "fuse").text;
  };
  assertEquals([left("follow ann"), left("look")], ["47", "47"]);
});

Deno.test("one who has just arrived is not told of arrivals that the view shows", () => {
  const { ann } = pairIn(`dig north south Hall
    item cat
    set it character
    set it wander 100
    place player Robo room 0
    set player Robo computer`);
  for (let lap = 0; lap < 10; lap++) assertNotMatch(ann("north") + ann("south"), /arrives|goes/);
  assertMatch(Array.from({ length: 20 }, () => ann("wait")).join(), /Robo (?:arrives|goes)/);
});

Deno.test("a leader can shake off a follower", () => {
  const { ann, bob } = pairIn(HOUSE);
  bob("follow ann");
  assertEquals(ann("unfollow bob"), "Bob is no longer following you.");
  assertEquals(ann("unfollow bob"), "You are not walking with Bob.");
});

Deno.test("coins can be given, but only those in the purse", () => {
  const { table, ann } = pairIn("when join then set my coins 5");
  assertEquals(ann("give 3 coins to bob"), "You give 3 coins to Bob, and have 2 left.");
  assertEquals(table.heardBy("Bob"), "Ann gives you 3 coins. You have 8.");
  assertEquals(ann("give 3 coins to bob"), "You have 2 coins.");
  for (const sum of ["coins", "0 coins"]) assertMatch(ann(`give ${sum} to bob`), /^How many/);
  assertMatch(ann("give a coin to bob"), /1 left/);
  assertMatch(ann("trade 9 coins for nothing with bob"), /^You do not have 9 coins/);
  table.assertSaved();
});

Deno.test("a friend sees both sides' blows, and the health that is left", () => {
  const { table, ann } = pairIn(TROLL);
  ann("attack");
  assertEquals(table.heardBy("Bob").split("\n"), [
    "Ann hits the troll for 1, which leaves 5/6.",
    "The troll hits Ann for 1, which leaves 19/20.",
  ]);
});

Deno.test("a command that a rule only refuses gives a monster no blow", () => {
  const { ann } = pairIn(`${HOUSE}${TROLL}\nwhen pick key then "It is under the troll." and stop`);
  assertEquals(ann("attack", "pick key"), "It is under the troll.");
});

Deno.test("those who stay are told when the light goes and comes", () => {
  const { table, ann, bob } = pairIn(HOUSE);
  bob("down");
  assertEquals(ann("pick lamp", "down"), "");
  assertMatch(table.heardBy("Bob"), /^Ann arrives.\nThere is light to see by now.$/);
  ann("up");
  assertEquals(table.heardBy("Bob"), "Ann goes up.\nIt is dark now.");
  ann("down");
  table.leave("Ann");
  assertMatch(table.heardBy("Bob"), /left the game.\nIt is dark now.$/);
});

Deno.test("a few things picked up together are named", () => {
  const { table, ann } = pairIn(HOUSE);
  ann("pick all");
  assertEquals(table.heardBy("Bob"), "Ann picks up the key and the lamp.");
});

Deno.test("to return a challenge accepts it, and to repeat one is refused", () => {
  const { table, ann, bob } = pairIn(HOUSE);
  assertMatch(ann("attack bob", "attack bob"), /^Bob has yet to answer/);
  assertEquals(table.heardBy("Bob").split("\n").length, 1);
  assertMatch(bob("attack ann"), /^The duel begins.*\n\[A duel is harmless/);
  assertEquals(bob("down"), "Your duel with Ann is over.");
  bob("up", "beetle ann");
  assertMatch(ann("beetle bob"), /shouts "Beetle!"/);
});

Deno.test("an offer says so when it ends, and does not come back", () => {
  const endings = {
    "Ann's offer lapses.": ({ ann }) => ann("down", "up"),
    "Ann has left the game.\nAnn's offer lapses.": ({ table }) => table.leave("Ann"),
    "Ann withdraws the offer.": ({ ann }) => ann("attack cy"),
  };
  for (const [news, end] of Object.entries(endings)) {
    const pair = pairIn(HOUSE);
    pair.table.seat("Cy");
    pair.ann("attack bob");
    end(pair);
    assertMatch(pair.table.heardBy("Bob"), new RegExp(news));
    assertEquals(pair.bob("accept"), "There is no such offer for you here.");
  }
  const { table, ann, bob } = pairIn(HOUSE);
  ann("attack bob");
  table.leave("Bob");
  assertMatch(table.heardBy("Ann"), /Your offer to Bob lapses/);
  table.join("Bob");
  assertEquals(bob("accept"), "There is no such offer for you here.");
});

Deno.test("an offer that lapses cannot be swapped for a worse one unseen", () => {
  const { table, ann, bob } = pairIn(HOUSE);
  bob("pick key");
  ann("pick lamp", "trade lamp for key with bob", "down", "up", "trade nothing for key with bob");
  assertMatch(bob("accept"), /^The offer has changed/);
  bob("drop key", "accept");
  assertEquals(
    table.heardBy("Ann").split("\n").at(-1),
    "Bob accepts, but your offer no longer holds.",
  );
});

const GARDEN = `${HOUSE}
  spell grow 1
  spell mend 1
  item seed
  label seed
  set seed fixed
  set seed visible if not my grown
  when cast grow on seed then "It sprouts." and set my grown and add my score 2
  when use lamp on seed then "It basks." and set my grown
  when cast mend then heal 5
  when type study in world then learn grow and learn mend
  when type trip in world then hurt 8
`;

Deno.test("a spell or an item works on a friend's unsolved puzzle, and the gain is theirs", () => {
  const { table, ann } = pairIn(GARDEN);
  ann("study", "cast grow on seed");
  assertMatch(ann("examine seed"), /^Bob can see the seed/);
  assertEquals(ann("cast grow on seed"), "It sprouts.\n[That was for Bob.]");
  assertEquals(
    table.heardBy("Bob"),
    "Ann helps you with the seed.\n[You gain 2 points, and have 2.]",
  );
  assertEquals(table.gauge("Ann", "Score"), 2);
  assertEquals(ann("cast grow on seed"), 'You see no "seed" here.');
  table.seat("Cy");
  assertEquals(ann("pick lamp", "use lamp on seed"), "It basks.\n[That was for Cy.]");
  table.assertSaved();
});

Deno.test("only a healing spell can be cast on a friend", () => {
  const { table, ann, bob } = pairIn(GARDEN);
  bob("trip");
  assertMatch(ann("study", "cast grow on bob"), /^That spell does not work on players/);
  ann("cast mend on bob");
  assertEquals([table.gauge("Bob", "Health"), table.gauge("Ann", "Mana")], [17, 9]);
  bob("attack ann");
  assertEquals(ann("accept", "cast grow"), "A duel is fought without spells.");
});

Deno.test("one who is past a lock opens it for a friend", () => {
  const { table, ann, bob } = pairIn(HOUSE);
  bob("down");
  ann("pick key", "north", "drop key", "south");
  assertEquals(bob("up", "north"), "The way north is locked.");
  assertEquals(ann("open north"), "You open the way north for Bob.");
  bob("north");
  assertEquals(table.roomOf("Bob"), "Hall");
});

Deno.test("a player who was beaten shares in the victory on coming back, once", () => {
  const { table, ann, bob } = pairIn(`${HOUSE}${TROLL}\nplace troll in hall\nplace lamp in cellar`);
  table.seat("Builder")("set player Bob health 1");
  ann("pick key", "north");
  bob("north", "attack");
  ann(...Array(5).fill("attack"));
  assertMatch(table.heardBy("Bob"), /Ann has defeated the troll. Go back/);
  assertMatch(bob("north"), /^You share in the victory over the troll/);
  bob("south", "north");
  assertEquals([table.gauge("Ann", "Score"), table.gauge("Bob", "Score")], [5, 5]);
});

Deno.test("a helper can fight a friend's monster, and is not paid twice", () => {
  const { table, ann } = pairIn(`${TROLL}\nset troll visible if my score < 5`);
  table.seat("Builder")("set player Ann score 5");
  table.type("Bob", "attack");
  assertNotMatch(ann(...Array(5).fill("attack troll")), /gain/);
  assertEquals([table.gauge("Ann", "Score"), table.gauge("Bob", "Score")], [5, 5]);
});

Deno.test("a home item leaves a holder who is idle, and not one who plays", () => {
  const { table, ann, bob } = pairIn(`${HOUSE}\nset lamp home room 0\nset key home room 0`);
  ann("pick lamp");
  bob("pick key", ...Array(100).fill("wait"));
  assertEquals(table.carriedBy("Ann"), ["A lamp"]);
  bob("wait");
  assertEquals([table.carriedBy("Ann"), table.carriedBy("Bob")], [[], ["A key"]]);
});

Deno.test("a follower comes along however the leader words a move", () => {
  for (const line of ["slide down chute", "abracadabra", "mumble"]) {
    const { table, ann, bob } = pairIn(`${HOUSE}
      scenery chute: Steep.
      set it verbs slide
      when use it then move hall
      when type abracadabra in world then move hall
      when type anything in world then move cellar`);
    bob("follow ann");
    assertEquals(ann(line), "Bob follows you.");
    assertEquals(table.roomOf("Bob"), line === "mumble" ? "Cellar" : "Hall");
  }
});

Deno.test("a magic word that does nothing for a follower leaves them behind", () => {
  const { table, ann, bob } = pairIn(`${HOUSE}
    when type abracadabra in world if has key then move hall`);
  bob("follow ann");
  assertEquals(ann("pick key", "abracadabra"), "Bob is left behind.");
  assertMatch(table.heardBy("Bob"), /That way is not open to you yet/);
});

Deno.test("one who would follow a player who is elsewhere is told how to find them", () => {
  const { ann, bob } = pairIn(HOUSE);
  ann("pick key", "north");
  assertEquals(bob("follow ann"), "You can't see Ann from here. Meet up first. Try: who");
  assertEquals(bob("follow zed"), "There is no player called zed here.");
});

Deno.test("the receiver of a gift may be named first", () => {
  const { table, ann } = pairIn(`${HOUSE}${TROLL}
    when join then set my coins 5
    when give key to troll then "He eats it."`);
  assertEquals(ann("give bob 1 coin"), "You give 1 coin to Bob, and have 4 left.");
  assertEquals(ann("pick key", "give the troll the key"), "He eats it.");
  ann("pick lamp", "give Bob lamp");
  assertEquals(table.carriedBy("Bob"), ["A lamp"]);
});

Deno.test("friends see who is talked to, unless there is no answer", () => {
  const { table, ann } = pairIn(`${TROLL}
    set troll talk Grr.
    item cat
    set it character`);
  ann("talk to cat", "talk to troll");
  assertEquals(table.heardBy("Bob"), "Ann talks to the troll.");
});
