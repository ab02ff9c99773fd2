// The slips that a builder can make in the workshop, and what comes of them.
import { assert, assertEquals, assertStringIncludes } from "@std/assert";
import { Server } from "./server_testing.ts";
import { testInBrowsers } from "./web_driver_testing.ts";
import { DESKTOP } from "./web_page_testing.ts";
import { pageOf } from "./web_testing.ts";
import { downloaded, Workshop } from "./web_workshop_testing.ts";

const UNSAVED = ["--save", "/dev/null", "--web", "0"];

/** Runs a test with Builder in the workshop of a new world, after some commands. */
async function building(browser, lines, test) {
  await using server = await Server.start(".", ["--world", "empty", ...UNSAVED]);
  await using page = await browser.open(pageOf(server), DESKTOP);
  const shop = new Workshop(page);
  await page.logIn("Builder");
  await page.command(...lines);
  await page.sees("#build .sheet");
  await test({ server, page, shop });
}

async function buildWinResetDownload({ server, page, shop }) {
  for (const name of ["key", "gate", "chest"]) {
    await shop.press("Thing");
    await shop.answer({ name });
    await shop.shows(name);
    if (name === "gate") {
      await shop.press("Show all");
      await shop.tick("key");
      await shop.pick("key");
      await shop.ran("key item 0");
    }
    if (name !== "chest") await page.click(".path button", "Welcome");
  }
  await shop.press("Thing");
  await shop.answer({ name: "coin" });
  await shop.shows("coin");
  await shop.find("Welcome");
  await shop.press("New room");
  await shop.answer({ name: "Vault", way: "down" });
  await shop.shows("Vault");
  await shop.press("Rule");
  await shop.type(".line textarea", "when enter room 1 if has item 3 then win");
  await shop.press("Save rule");
  await page.click(`[data-list="entrances"] button`, "down");
  await shop.tick("door");
  await shop.pick("gate");
  await shop.ran("door exit down 0 item 1");

  const win = async (player) => {
    for (const line of ["take gate", "take coin from chest"]) await player.ask(line);
    assertStringIncludes(await player.ask("down"), "locked");
    await player.ask("take key");
    assertStringIncludes(await player.ask("down"), "You have won");
  };
  await win(await server.connect("Winifred"));
  await shop.open("Test");
  await page.sees("#test", "None.");
  await shop.press("Reset play");
  await shop.answer();
  await win(await server.connect("Xavier"));
  const folder = await Deno.makeTempDir();
  await page.downloadTo(folder);
  await shop.press("Download the world");
  assert(!/winifred|xavier/i.test(await downloaded(folder, "world.txt")));
  {
    await using copy = await Server.start(folder, ["world.txt", ...UNSAVED]);
    await win(await copy.connect("Yvonne"));
  }
  await Deno.remove(folder, { recursive: true });
}

async function keepTextInItsField({ page, shop }) {
  const text = `5 "a"; {b} ;; and\nthen`;
  await shop.press("Thing");
  await shop.fill({ name: "  ", text });
  await page.click("dialog[open] .primary");
  await page.sees("dialog[open] .fault", "Name must be filled in");
  await shop.fill({ name: "7; up" });
  await page.reload();
  await page.sees("dialog[open] h2", "New thing");
  await shop.answer();
  await shop.shows("7; up");
  await shop.type(`[data-field="Worth"] input`, "5 coins\n");
  await page.sees(".fault", "a whole number");
  await shop.type(`[data-field="Worth"] input`, "5\n");
  await shop.ran("describe 0 5 5");
  await page.until(`!$(".save")`);
  assertEquals(await page.value(`$$(".field :is(input, textarea)").map((it) => it.value)`), [
    "7; up",
    text.replace("\n", " "),
    "5",
  ]);
  await page.reload();
  await page.sees("#build .sheet");
  assertEquals(await page.texts("dialog[open]"), []);
}

async function keepARulesSense({ page, shop }) {
  await shop.find("Vault");
  await page.click(`[data-list="rules"] button`, "win");
  await page.click(".clauses:enabled .clause.effects > button");
  await page.click("#choices button", "Remove");
  await page.sees(`[aria-disabled="true"]`, "Save rule");
  await shop.press("Effect");
  await shop.pick("lose");
  await shop.press("Save rule");
  await page.sees(`[data-list="rules"]`, "if my luck then lose else win");
  await page.click(`[data-list="rules"] button`, "win");
  await page.click(`.clauses:enabled .clause[aria-label^="else"] > button`);
  await page.click("#choices button", "Remove");
  await shop.press("Else");
  await shop.pick("win");
  await page.sees(`.clause[aria-label="else win"]`);
  await shop.find("Vault");
  await page.doubleClick(".danger", "Delete room", `$("dialog[open]")`);
  await page.sees("dialog[open] .warning", "1 rule with it: “when enter room 1");
  await shop.answer();
  await shop.ran("destroy room 1");
}

async function teach({ server, page, shop }) {
  const [ana, ben] = [await server.connect("Ana"), await server.connect("Ben")];
  for (const line of ["visit", "item cup", "when pick it then win"]) await ana.ask(line);
  for (const line of ["visit", "item hat"]) await ben.ask(line);
  await shop.open("Test");
  await page.command("visit ana");
  await page.sees("#test h2", "ana");
  await shop.press("Run the solver");
  await page.sees("#test pre", "cup");
  await page.command("visit ben");
  await page.sees("#test h2", "ben");
  assertEquals(await page.texts("#test pre"), []);

  await shop.open("History");
  await page.click("#history li button", "lesson");
  await page.click("#choices button", "Rewind");
  await page.sees("dialog[open] select", "Choose");
  assertEquals(await page.value(`$("dialog[open] form").checkValidity()`), false);
  const choose = (part) =>
    page.value(`Object.assign($("dialog[open] select"), { value: "${part}" })
      .dispatchEvent(new Event("input"))`);
  await choose("The whole game");
  await page.sees("dialog[open] .warning", "by Ana (2 steps), Ben (1 step).");
  await choose("ben");
  await page.sees("dialog[open] .warning", "by Ben (1 step).");
  await shop.answer();
  assertStringIncludes(await ana.ask("items"), "cup");
  assert(!(await ben.ask("items")).includes("hat,"));

  await page.resize({ width: 768, height: 1024 });
  await page.until(`$("#map").clientWidth > 380 && $("#command").clientWidth > 240 &&
    $("#map").clientHeight > 250 && $("#transcript").clientHeight > 250`);
}

testInBrowsers("the workshop's forms", async (browser, t) => {
  const step = (title, test, ...lines) => t.step(title, () => building(browser, lines, test));
  await step("a game is built, won, reset, won, downloaded and won", buildWinResetDownload);
  await step("text stays in its field, and a form outlasts a reload", keepTextInItsField);
  await step(
    "an else stays an else, and a room's rules are named before they go",
    keepARulesSense,
    ...["dig down up Vault", `when enter room 1 if my luck then "Hm." else win`],
  );
  await step(
    "each area has its own verdict, a rewind says whose work goes, and a tablet fits it all",
    teach,
    ...["area ana for Ana", "area ben for Ben", "checkpoint lesson"],
  );
  assertEquals(browser.errors.filter((error) => !/WebSocket|ws:/.test(error)), []);
});
