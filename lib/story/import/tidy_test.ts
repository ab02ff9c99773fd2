import { assertEquals } from "@std/assert";
import { tidied } from "./tidy.ts";

function room(object, name, description, items = []) {
  return { object, name, description, exits: new Map(), items };
}

Deno.test("a room with no way in, no way out and no description of its own is dropped", () => {
  const rooms = [
    room(1, "Start", ""),
    room(2, "Limbo", ""),
    room(3, "Topics", "You cannot be here."),
    room(4, "Spares", "You cannot be here."),
    room(5, "Oubliette", "Damp."),
  ];
  assertEquals(tidied(rooms).map(({ name }) => name), ["Start", "Oubliette"]);
});

Deno.test("a stock reply is no description, but like things may share one", () => {
  const stock = ["rope", "key", "hat"].map((name) => ({ name, description: "Nothing special." }));
  const coins = [1, 2, 3].map(() => ({ name: "coin", description: "Silver." }));
  const [{ items }] = tidied([room(1, "Start", "", [...stock, ...coins])]);
  assertEquals(items.map((item) => item.description), [
    "",
    "",
    "",
    "Silver.",
    "Silver.",
    "Silver.",
  ]);
});
