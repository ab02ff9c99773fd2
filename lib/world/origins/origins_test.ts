import { assert, assertEquals } from "@std/assert";
import { Random } from "../../die/random.ts";
import { Driver } from "../../game/game_testing.ts";
import { historyOf } from "../core/history.ts";
import { gameFrom, linesOf, loaded, stateOf } from "../game_testing.ts";
import { copierOf, removePeople } from "./copy.ts";

const WORLD = linesOf(`dig north south Vault
  label vault
  set exit north here locked Shut.
  set world pulls 0
  set world style adventure
  item lever
  label lever
  describe lever 1 A "stiff"  lever \\ of brass.
  when use lever then unset exit north room 0 locked and add world pulls 1 and set my strong and give lever
  item box
  label box
  describe box 2 Oak.
  set it container
  item bag
  label bag
  set it container
  when examine box then rename box "crate" and describe vault "Looted." and set vault lit
  item rat
  label rat
  set it health 2
  set it respawn 2
  countdown here candle 3`);
const PLAY = `use lever,use lever,attack rat,pick all,pick all,pick box,drop box,drop all,drop all,
  examine box,north,north,south,south,up,down,wait,put lever in box,put cup in bag,pick cup,
  put bag in box,put box in bag,get bag from box,get box from bag`.split(/,\s*/);
const BUILDING = `item cup,place lever in here,place lever in box,place box in vault,
  place bag in here,place rat nowhere,place rat in here,set world pulls 5,set world pulls 1,
  unset world pulls,set vault lit,unset vault lit,countdown room 0 candle 2,unset room 0 candle,
  rename box chest,describe lever 3 Oiled,scene vault Bare.,destroy item 3,destroy item 2,
  disconnect north 0,connect north 0 1,set exit north 0 locked No.,unset exit north 0 locked,
  group set world pulls 2; unset world pulls,group set vault lit 0; place box in here,
  set player Builder strong 2,destroy player Ann`.split(/,\s*/);

/** A game, and the building commands that stand in it, each with the place and ids that it had. */
class Lesson {
  driver = new Driver(loaded([]), WORLD);
  building = [];
  /** For each step that can be undone, where it starts in `building`; and what was taken back. */
  done = [];
  undone = [];
  checkpoint = { lines: [...this.driver.game.snapshot()], building: [] };
  script = [];

  get world() {
    return this.driver.game.world;
  }

  type(name, line) {
    const { game } = this.driver;
    if (!this.world.isConnected(name.toLowerCase())) this.driver.join(name);
    const step = game.run(name.toLowerCase(), line);
    this.script.push(`${name}> ${line}: ${this.driver.keep(step)}`);
    return !step.refused;
  }

  build(line) {
    const { world } = this;
    const { done } = historyOf(world, "builder");
    const command = { line, room: world.player("builder").room, next: { ...world.next } };
    const steps = done.length;
    this.type("Builder", line);
    if (done.length > steps) {
      this.done.push(this.building.length);
      this.undone = [];
    }
    this.building.push(command);
  }

  travel(verb) {
    if (!this.type("Builder", verb)) return this.forgetSteps();
    if (verb === "undo") return void this.undone.push(this.building.splice(this.done.pop()));
    this.done.push(this.building.length);
    this.building.push(...this.undone.pop());
  }

  forgetSteps() {
    const { done, undone } = historyOf(this.world, "builder");
    for (const steps of [done, undone, this.done, this.undone]) steps.length = 0;
  }

  rewind() {
    const { lines, building } = this.checkpoint;
    const rewind = this.driver.game.rewind({ lines, player: "builder", notice: "Rewound." });
    Array.from(rewind.preparation);
    this.driver.keep(rewind.finish());
    rewind.close();
    this.building = [...building];
    this.forgetSteps();
  }

  restart(game) {
    this.driver = new Driver(game);
    this.forgetSteps();
  }

  /** The game that the building alone makes. */
  unplayed() {
    const game = gameFrom(WORLD);
    for (const { line, room, next } of this.building) {
      Object.assign(game.world.next, next);
      game.load(`goto ${room}`);
      game.load(line);
    }
    game.load("goto 0");
    return game;
  }
}

const EVENTS = {
  undo: (lesson) => lesson.travel("undo"),
  undoTwice: (lesson) => [lesson.travel("undo"), lesson.travel("undo")],
  redo: (lesson) => lesson.travel("redo"),
  reset: (lesson) => lesson.type("Builder", "reset"),
  checkpoint(lesson) {
    lesson.checkpoint = { lines: [...lesson.driver.save], building: [...lesson.building] };
  },
  rewind: (lesson) => lesson.rewind(),
  restart: (lesson) => lesson.restart(loaded(lesson.driver.save)),
  compact: (lesson) => lesson.restart(loaded(lesson.driver.game.snapshot())),
  export: (lesson) => lesson.restart(gameFrom(lesson.driver.game.snapshot())),
};

function builtCopy(game) {
  const job = copierOf(game, undefined)(1);
  let step = job.next();
  while (!step.done) step = job.next();
  removePeople(step.value.world);
  return step.value;
}

Deno.test("after any building, play, undo, rewind and restart, a reset leaves the building alone", () => {
  for (let seed = 1; seed <= 150; seed++) {
    const [random, lesson] = [new Random(seed), new Lesson()];
    for (let step = 0; step < 50; step++) {
      const roll = random.below(10);
      if (roll < 6) lesson.type(roll < 2 ? "Builder" : "Ann", random.choose(PLAY));
      else if (roll < 8) lesson.build(random.choose(BUILDING));
      else {
        lesson.script.push(random.choose(Object.keys(EVENTS)));
        EVENTS[lesson.script.at(-1)](lesson);
      }
    }
    const { game } = lesson.driver;
    const copy = builtCopy(game);
    assert(lesson.type("Builder", "reset"));
    assertEquals(stateOf(loaded(lesson.driver.save)), stateOf(game));
    removePeople(game.world);
    const [built, story] = [stateOf(lesson.unplayed()).rows, lesson.script.join("\n")];
    assertEquals(stateOf(game).rows, built, `seed ${seed}:\n${story}`);
    assertEquals(stateOf(gameFrom(copy.snapshot())).rows, built, `seed ${seed}:\n${story}`);
  }
});
