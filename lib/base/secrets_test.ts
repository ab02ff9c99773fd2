import { assertEquals } from "@std/assert";
import { holdsSecret, readSignInFragment, signInFragment, withoutSecret } from "./secrets.js";

Deno.test("a secret is masked, even after a mistyped verb", () => {
  const verbs = [
    "password",
    " /PASSWORD ",
    "pasword",
    "passwrod",
    "passsword",
    "passwd",
    "set password",
  ];
  for (const start of [...verbs, "player Ann", "plyer  Ann", "palyer Ann"]) {
    assertEquals(withoutSecret(`${start} sword fish`), `${start} ********`);
  }
});

Deno.test("other lines stay as they are", () => {
  const lines = [
    "",
    "password ",
    "player Ann ",
    "passport stamp",
    "play the flute",
    "say password x",
  ];
  assertEquals(lines.map(withoutSecret), lines);
});

Deno.test("a long secret is found anywhere, a short one as a word, and a tiny one never", () => {
  const lines = ["say Lamp!", "lamplight", "clamp, lamp", "xOpen Sesamex", "open", "x lamp"];
  const holding = (secret) => lines.filter((line) => holdsSecret(line, secret));
  assertEquals(holding("lamp"), ["say Lamp!", "clamp, lamp", "x lamp"]);
  assertEquals([holding("open sesame"), holding("x")], [["xOpen Sesamex"], []]);
});

Deno.test("a sign-in fragment gives back any name, and never a second word", () => {
  const { hash } = new URL(signInFragment("Zoë-O'Hara", "abc2"), "https://example.org/");
  assertEquals(readSignInFragment(hash), { name: "Zoë-O'Hara", token: "abc2" });
  for (const bad of ["", "#signin=Ann", "#signin=Ann+password&token=x", "#signin=A&token=a%0Ab"]) {
    assertEquals(readSignInFragment(bad), undefined);
  }
});
