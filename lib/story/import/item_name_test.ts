import { assertEquals } from "@std/assert";
import { itemName } from "./item_name.ts";

Deno.test("an item has the name that the inventory gives it", () => {
  for (
    const [own, noun, listed, name] of [
      ["lamp", "lamp", ["A lamp (providing light)"], "lamp"],
      ["coins", "coins", ["some coins"], "some coins"],
      ["", "key", ["a small key (being worn)"], "small key"],
      ["(orb)", "orb", ["The Orb of Zot"], "the Orb of Zot"],
      ["", "rope", ["You are carrying a coil of rope."], "coil of rope"],
      ["", "map", ["You stagger.", "an old map"], "old map"],
      ["scroll", "scroll", ["[Your score has gone up by two points.]"], "scroll"],
      ["", "bone", ["Between your teeth is a bone."], "bone"],
      ["rare coins", "coins", ["many rare coins"], "some rare coins"],
      ["set of keys", "keys", ["a set of keys"], "set of keys"],
      ["your gown", "gown", ["your gown"], "gown"],
      ["axe", "axe", [], "axe"],
    ]
  ) assertEquals(itemName(own, noun, listed), name);
});
