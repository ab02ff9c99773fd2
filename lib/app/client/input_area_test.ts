import { assert, assertEquals } from "@std/assert";
import { columnsOf } from "../../base/columns.ts";
import { Random } from "../../die/random.ts";
import { InputArea } from "./input_area.ts";
import { Screen } from "./screen_testing.ts";

const LETTERS = ["a", "b", "c", "界", "e\u0301", "🐞"];

function* drafts(seed, maxLength) {
  const random = new Random(seed);
  const letters = [];
  for (let step = 0; step < 600; step++) {
    const added = Array.from({ length: random.below(7) }, () => random.choose(LETTERS));
    letters.splice(random.below(letters.length + 1), random.below(7), ...added);
    letters.splice(maxLength);
    const cursor = random.below(letters.length + 1);
    yield { before: `> ${letters.slice(0, cursor).join("")}`, after: letters.slice(cursor) };
  }
}

Deno.test("after any edit the screen reads as if the line had just been printed", () => {
  const [area, screen] = [new InputArea({ columns: 7, rows: 24 }), new Screen(7, 24)];
  screen.write("above\r\n");
  for (const { before, after } of drafts(1, 30)) {
    screen.write(area.draw(before, after.join("")));
    const [printed, next] = [new Screen(7, 24), after[0] ?? " "];
    printed.write(`above\r\n${before}${next}`);
    assertEquals([screen.row, screen.column], [printed.row, printed.column - columnsOf(next)]);
    printed.write(after.slice(1).join(""));
    assertEquals(screen.text, printed.text);
  }
});

Deno.test("a line taller than the window leaves nothing behind", () => {
  const [area, screen] = [new InputArea({ columns: 5, rows: 3 }), new Screen(5, 3)];
  screen.write("above\r\n");
  for (const { before, after } of drafts(2, 60)) {
    screen.write(area.draw(before, after.join("")));
    assert(screen.row <= 3);
  }
  screen.write(area.erase());
  assertEquals(screen.text, "above");
});

Deno.test("an entered line is shown whole, with no blank row after it", () => {
  for (let length = 1; length < 30; length++) {
    const [area, screen] = [new InputArea({ columns: 5, rows: 3 }), new Screen(5, 3)];
    const line = "x".repeat(length);
    screen.write(`${area.draw("", line)}${area.commit(line)}next`);
    assertEquals(screen.text.split("\n"), [...line.match(/.{1,5}/g), "next"]);
  }
});

Deno.test("typing at the end writes only the new letter", () => {
  const area = new InputArea({ columns: 80, rows: 24 });
  area.draw("> loo", "");
  assertEquals(area.draw("> look", ""), "k");
  assertEquals(area.commit("> look"), "\r\n");
});

Deno.test("a resize erases from the row where the rewrapped line now starts", () => {
  const rowsUp = (before, after, columns) => {
    const area = new InputArea({ columns: 80, rows: 24 });
    area.draw(before, after);
    return Number(/(\d+)A/.exec(area.resize({ columns, rows: 24 }))?.[1] ?? 0);
  };
  assertEquals(rowsUp("123456", "", 5), 1);
  assertEquals(rowsUp("12345", "6", 5), 1);
  assertEquals(rowsUp("12345", "", 5), 0);
  assertEquals(rowsUp("界界界界", "界", 5), 2);
});
