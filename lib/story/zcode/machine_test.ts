import { assert, assertEquals, assertNotEquals, assertStringIncludes } from "@std/assert";
import { Random } from "../../die/random.ts";
import { machineFor, testStory } from "../probe/probe_testing.ts";
import { Machine } from "./machine.ts";
import { statusLines } from "./status_line.ts";

const BUDGET = 5_000_000;

function workbench(version = 5, machine = machineFor(`workbench.z${version}`)) {
  machine.run(BUDGET);
  machine.screen.take();
  const stopOf = (line) => (machine.type(line), machine.run(BUDGET));
  const ask = (line) => (stopOf(line), machine.screen.take().text.replace(/\s*>$/, ""));
  return { machine, stopOf, ask };
}

for (const version of [3, 4, 5, 7, 8]) {
  Deno.test(`version ${version} does sums, moves objects, prints and splits input`, () => {
    const { ask } = workbench(version);
    assertEquals(ask("sums"), "-3 -1 -14 -32767 1 249 6 1");
    assertEquals(ask("things"), "vice file 300 7 1 vice 0");
    assertEquals(ask("TEXT"), 'Café @ "naïve" {50%}');
    assertEquals(ask("  split up,count. zz"), "5:1 2:0 1:0 5:1 1:0 2:0");
    assertEquals(ask(`count ${"é😀".repeat(500)}`), "Count 1.");
  });
}

Deno.test("tables, shifts, throw and Unicode work, and no escape reaches the terminal", () => {
  assertEquals(workbench().ask("modern"), "aabc 4 -4 15 99 Ω?");
});

Deno.test("the upper window is kept apart from the text, and bold is noted", () => {
  const { machine, stopOf } = workbench();
  stopOf("status");
  assertEquals(statusLines(machine), ["    Moves: 1"]);
  assertEquals(machine.screen.take(), { text: "Heading and text.\n\n>", bold: ["Heading"] });
});

Deno.test("version 3 has a status line of score and moves, or of the time", () => {
  const { machine, ask } = workbench(3);
  ask("count");
  const status = () => statusLines(machine)[0].replace(/ +/g, " ");
  assertEquals(status(), " Workbench Score: 1 Moves: 1");
  machine.memory.setByte(1, 2);
  for (const [hours, time] of [[0, "12:01 am"], [12, "12:01 pm"], [23, "11:01 pm"]]) {
    machine.setGlobal(1, hours);
    assertEquals(status(), ` Workbench Time: ${time}`);
  }
});

Deno.test("a snapshot brings back memory and the generator", () => {
  const { machine, ask } = workbench();
  const before = machine.snapshot();
  const first = [ask("count"), ask("roll"), ask("roll")];
  assertNotEquals(first[1], first[2]);
  machine.restore(before);
  assertEquals([ask("count"), ask("roll"), ask("roll")], first);
});

Deno.test("a turn run an instruction at a time is the same turn", () => {
  const { machine, ask } = workbench();
  const before = machine.snapshot();
  ask("things");
  const after = machine.snapshot();
  machine.restore(before);
  machine.type("things");
  while (machine.run(1) === "budget");
  assertEquals(machine.snapshot(), after);
});

Deno.test("an unanswered request is made again, and changes nothing", () => {
  const { machine, stopOf } = workbench();
  assertEquals(stopOf("key"), "key");
  const waiting = machine.snapshot();
  assertEquals(machine.run(BUDGET), "key");
  assertEquals(machine.snapshot(), waiting);
  machine.press("A");
  machine.run(BUDGET);
  assertStringIncludes(machine.screen.take().text, "Key 65.");
});

Deno.test("a story that breaks the rules stops with the cause", () => {
  const causes = {
    divide: "a division by zero",
    recurse: "a stack overflow",
    poke: "a write to read-only memory",
    babble: "printing that never ends",
  };
  for (const [line, cause] of Object.entries(causes)) {
    const { machine, stopOf } = workbench();
    assertEquals(stopOf(line), "fault");
    assert(machine.fault.startsWith(cause), machine.fault);
  }
});

Deno.test("curly quotes reach a story as straight ones", () => {
  const { text } = workbench().machine;
  assertEquals(text.toZscii("say “it’s ‘so’” „ja‟"), text.toZscii(`say "it's 'so'" "ja"`));
});

Deno.test("a restart ends the story's own seeding, and otherwise leaves the generator", () => {
  const rollAfter = (...lines) => {
    const { machine, stopOf, ask } = workbench();
    for (const line of lines) {
      if (stopOf(line) === "restart") machine.restart(), machine.run(BUDGET);
      machine.restore(machine.snapshot());
    }
    return ask("roll");
  };
  assertEquals(rollAfter("roll", "seed"), rollAfter("seed"));
  assertNotEquals(rollAfter("seed", "restart"), rollAfter("seed"));
  assertEquals(rollAfter("roll", "restart"), rollAfter("roll"));
});

Deno.test("with nowhere to send a transcript, the story sees it fail", () => {
  const { ask } = workbench();
  assertEquals([ask("script"), ask("flag")], ["Script: 0.", "Flag: 0."]);
});

Deno.test("the PC's frame codes are lines in an Infocom story, and accents in any other", () => {
  const story = testStory("workbench.z5");
  const frameIn = (bytes) => workbench(5, new Machine({ ...story, bytes }, 1)).ask("frame");
  const wantsGraphics = story.bytes.with(0x11, story.bytes[0x11] | 8);
  assertEquals(frameIn(wantsGraphics), "ÐÂÚ");
  assertEquals(frameIn(wantsGraphics.fill(0, 0x3c, 0x40)), "+-|");
});

const LINES = {
  "ferry.z5": ["take all", "w", "e", "robot, jump", "roll", "i", "look", "x me", "wait"],
  "bare_layout.z3": ["north", "south", "east", "look", "inventory"],
  "workbench.z5": ["sums", "things", "modern", "split a,b", "roll", "mark", "recurse", "divide"],
};

for (const [name, lines] of Object.entries(LINES)) {
  Deno.test(`${name} does the same compiled as not, at the same cost, however it is paused`, () => {
    const play = (hot, pauses) => {
      const machine = machineFor(name);
      const [choices, slices] = [new Random(1), new Random(2)];
      machine.hot = hot;
      machine.run(BUDGET);
      const start = machine.snapshot();
      const turns = Array.from({ length: 25 }, () => {
        machine.type(choices.choose(lines));
        let [stop, spent] = ["budget", 0];
        for (; stop === "budget"; spent += machine.spent) {
          stop = machine.run(pauses ? 1 + slices.below(300) : BUDGET);
        }
        if (stop !== "fault") {
          return [
            stop,
            spent,
            machine.screen.take(),
            machine.registers(),
            machine.memory.dynamic.join(),
          ];
        }
        machine.restore(start);
        return machine.fault.split(",")[0];
      });
      return {
        turns,
        compiled: machine.story.bytes.some((_, at) => machine.decoder.known(at)?.compiled),
      };
    };
    const plain = play(Infinity, false);
    assertEquals(plain.compiled, false);
    assertEquals(play(2, false), { ...plain, compiled: true });
    assertEquals(play(3, true), { ...plain, compiled: true });
  });
}
