import { assert, assertEquals } from "@std/assert";
import { Server } from "./server_testing.ts";
import { testInBrowsers } from "./web_driver_testing.ts";
import { PHONE } from "./web_page_testing.ts";
import { pageOf } from "./web_testing.ts";

/** Where the walkthrough's word for a thing is not the one on its button. */
const BUTTON_WORDS = {
  coins: "fountain",
  doctor: "Fulminate",
  hook: "rope",
  page: "sheet",
  spoon: "teaspoon",
  tea: "cup",
};
const WALK = Deno.readTextFileSync(new URL("../../../testdata/clockwork.walk", import.meta.url))
  .trim().split("\n").slice(1).map((line) =>
    line.replace(/\w+/g, (word) => BUTTON_WORDS[word] ?? word)
  );

/** Runs in the page. Presses the buttons that mean a line, and gives whether it found them. */
function tap($, $$, line) {
  const words = (text) => text.toLowerCase().match(/[\p{L}\d']+/gu) ?? [];
  const named = (css, name) =>
    $$(`${css} button`).filter((e) =>
      words(name).every((word) => words(e.textContent).includes(word))
    )
      .sort((a, b) => a.textContent.length - b.textContent.length);
  const press = (css, name) => named(css, name).slice(0, 1).map((e) => e.click()).length > 0;
  const [, verb, object, joint, target] = /^(\S+) ?(?:to )?(.*?)(?: (on|in|to) (.*))?$/.exec(line);
  if (press("#exits", line)) return !$("#menu").open || press("#choices", "go");
  if (press(":is(#offers, #skills)", target ? `${verb} ${object} ${joint}` : line)) {
    return !target || press("#choices", target);
  }
  for (const chip of object ? named(":is(#here, #carried)", object) : []) {
    chip.click();
    if (press("#choices", `${{ take: "pick", read: "examine" }[verb] ?? verb} ${joint ?? ""}`)) {
      if (!target || press("#choices", target)) return true;
    }
    $("#menu").close();
  }
  return false;
}

testInBrowsers("Clockwork is won with no keyboard but for its riddles", async (browser) => {
  const args = ["--world", "clockwork", "--save", "/dev/null", "--web", "0", "--seed", "1"];
  await using server = await Server.start(".", args);
  await using page = await browser.open(pageOf(server), PHONE);
  await page.sees("h1", "Clockwork");
  await page.sees("#game-blurb", "Great Clock");
  await page.logIn("Ada");
  const missed = await page.value(`(async (tap, missed) => {
    for (const line of ${JSON.stringify(WALK)}) {
      if (line.startsWith("say ")) {
        $("#command").value = line;
        $("#prompt").requestSubmit();
      } else if (!tap($, $$, line)) {
        $("#menu").close();
        missed.push(line);
      }
      while ($(".waiting")) await new Promise((done) => setTimeout(done));
    }
    return missed;
  })(${tap}, [])`);
  const text = await page.value(`$("#transcript").textContent`);
  assert(text.includes("You have won"), `no buttons for: ${missed.join("; ")}`);
  assertEquals(browser.errors, []);
});
