import { assertEquals } from "@std/assert";
import { Masker } from "./masker.ts";

Deno.test("a password is masked alone after its verb, and in any later line", () => {
  const masker = new Masker();
  const script = [
    ["player Ann password sesame", "player Ann ********"],
    ["say Sesame!", "********"],
    ["password", "password"],
    ["hunter2", "********"],
    ["relogin hunter2", "********"],
    ["say sesame", "say sesame"],
    ["password", "password"],
    ["", ""],
    ["look", "look"],
  ];
  for (const [line, shown] of script) {
    assertEquals(masker.masked(line), shown);
    masker.sent(line);
  }
});
