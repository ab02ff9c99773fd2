import { assert, assertEquals } from "@std/assert";
import { Random } from "../../die/random.ts";
import { fold } from "../../game/names.ts";
import { heldBy, inRoom } from "../tables/records.ts";
import { missingFor } from "../tables/references.ts";
import { gameFrom, loaded, stateOf } from "../game_testing.ts";
import type { WorldGame } from "../world_game.ts";

const PLAYERS = ["Builder", "Ann", "ZOË", "Straße"];
const NAMES = ["ball", "red ball", "the  Ball", "# end", "> x", "up", "all", "a\\nb\\", "Ann", "1"];
const EXITS = ["north", "N", "up", "look", "undo", "Tür", "7"];

function commandFrom(random: Random, { world }: WorldGame): [player: string, line: string] {
  const [name, exit, player] = [NAMES, EXITS, PLAYERS].map((list) => random.choose(list));
  const room = () =>
    random.below(3) ? random.choose(world.rooms()).id : random.below(world.next.room + 1);
  const item = world.next.item - random.below(6);
  const anyones = [
    exit,
    exit,
    `pick ${name}`,
    "pick all",
    `drop ${name}`,
    "drop all",
    `give all to ${player}`,
    `#${item}`,
  ];
  if (random.below(2)) return [random.choose(PLAYERS), random.choose(anyones)];
  return [
    "Builder",
    random.choose([
      `room ${name}`,
      `dig ${exit} ${random.choose(EXITS)} ${name}`,
      `connect ${exit} ${room()} ${room()}`,
      `disconnect ${exit} ${room()}`,
      `item ${name}`,
      `item ${name}`,
      `describe ${item} ${random.below(5) - 2} ${name}`,
      `rename item ${item} ${name}`,
      `rename room ${room()} ${name}`,
      `scene ${room()} ${random.below(3) ? name : ""}`.trim(),
      `place item ${item} room ${room()}`,
      `place item ${item} player ${player}`,
      `place player ${player} room ${room()}`,
      `goto ${room()}`,
      `destroy room ${room()}`,
      `destroy item ${item}`,
      `destroy player ${player}`,
      `next room ${world.next.room + 2}`,
      `next item ${world.next.item + 1}`,
      ...["/undo", "/undo", "/undo", "/undo", "/undo", "redo", "redo"],
    ]),
  ];
}

/** Plays random commands, and gives each line and its save lines once it has run. */
function* play(seed: number, game: WorldGame) {
  const random = new Random(seed);
  for (let count = 0; count < 250; count++) {
    const [name, line] = commandFrom(random, game);
    if (!game.world.isConnected(fold(name))) yield { line: "", ...game.join(name) };
    yield { line, ...game.run(fold(name), line) };
    if (random.below(10) === 0) yield { line: "", ...game.leave(fold(name)) };
  }
}

Deno.test("any command sequence, saved as it goes or as a late-read snapshot, loads as the same world", () => {
  for (let seed = 0; seed < 40; seed++) {
    const game = gameFrom([]);
    const journal: string[] = [];
    const snapshots: [Iterable<string>, unknown][] = [];
    for (const { save } of play(seed, game)) {
      journal.push(...save);
      if (journal.length % 40 === 0) {
        snapshots.push([game.snapshot(), structuredClone(stateOf(game))]);
      }
    }
    assertEquals(stateOf(loaded(journal)), stateOf(game), `seed ${seed}`);
    // Out of their blocks the lines are a person's, and so are all building.
    const asItStands = (
      it,
    ) => [stateOf(it).rows.filter((row) => !/"was:/.test(row)), it.world.next];
    assertEquals(asItStands(gameFrom(journal)), asItStands(game), `seed ${seed}`);
    for (const [lines, state] of snapshots) {
      assertEquals(stateOf(gameFrom(lines)), state, `seed ${seed}`);
    }
  }
});

Deno.test("no command sequence loses or doubles an item, or leaves anything dangling", () => {
  let undos = 0;
  for (let seed = 100; seed < 130; seed++) {
    const game = gameFrom([]);
    const { world } = game;
    let [before, idsBefore] = [structuredClone(stateOf(game)), [] as number[]];
    for (const { line, refused, reply } of play(seed, game)) {
      const places = [
        ...world.rooms().map(({ id }) => inRoom(id)),
        ...world.players().map(({ key }) => heldBy(key)),
      ];
      const ids = places.flatMap((place) => world.itemsAt(place)).map(({ id }) => id).sort();
      assertEquals(ids, world.items().map(({ id }) => id).sort(), line);
      if (!/^(item|destroy (item|room)|\/?undo|redo)/.test(line)) {
        assertEquals(ids, idsBefore, line);
      }
      for (const entry of [...world.exits(), ...world.players()]) {
        assertEquals(missingFor(world, entry), undefined);
      }
      for (const table of [world.rooms(), world.items()]) {
        assert(table.every(({ id }, at) => at === 0 || table[at - 1].id < id));
      }
      if (refused) assertEquals(stateOf(game), before, line);
      if (reply[0]?.startsWith("Undid")) undos++;
      [before, idsBefore] = [structuredClone(stateOf(game)), ids];
    }
  }
  assert(undos > 100);
});

Deno.test("undoing every step, with nobody else acting, leaves the first world's records", () => {
  for (let seed = 0; seed < 30; seed++) {
    const random = new Random(seed);
    const game = gameFrom(["dig north up Hut", "item ball"]);
    game.join("Builder");
    const records = () => JSON.stringify(stateOf(game)).replace(/"next":.*/, "");
    const first = records();
    for (let count = 0; count < 150; count++) {
      const [, line] = commandFrom(random, game);
      if (/^(?!place player|goto|pick|drop|give)\S+ /.test(line)) game.run("builder", line);
    }
    while (!game.run("builder", "/undo").refused);
    assertEquals(records(), first, `seed ${seed}`);
  }
});
