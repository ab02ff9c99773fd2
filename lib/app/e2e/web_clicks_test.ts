// What a player's clicks and taps do, and what a second one does not.
import { assert, assertEquals, assertStringIncludes } from "@std/assert";
import { testInBrowsers } from "./web_driver_testing.ts";
import { DESKTOP, PHONE } from "./web_page_testing.ts";
import { pageOf, startHall } from "./web_testing.ts";

const MARKET = [
  ...["room Market", "label market", "room Lane", "label lane", "room Moor", "label moor"],
  ...["connect on market lane", "connect on lane moor", "goto market"],
  ...["item grocer", "label grocer", "set it character"],
  ...["item toffee", "set it price 1", "place it in grocer"],
  ...["item ticket", "label ticket", "set it personal", "item salt and pepper", "item hat for two"],
];

async function play(browser, t, size) {
  await using server = await startHall();
  const [builder, bob] = [await server.connect("Builder"), await server.connect("Bob")];
  await using page = await browser.open(pageOf(server), size);
  await page.logIn("Ann");
  const arrivals = ["Ann", "Bob"].map((name) => `place player ${name} room market`);
  for (const line of [...MARKET, ...arrivals, "set player Ann coins 5"]) await builder.ask(line);
  await bob.ask("take hat");
  await page.command("take salt", "take ticket");
  /** The commands that `act` sends. One more is sent after it, so that a stray one has shown. */
  const sentBy = async (act) => {
    const before = (await page.texts(".echo")).length;
    await act();
    await page.command("who");
    return (await page.texts(".echo")).slice(before, -1);
  };

  await t.step("a trade is made by clicks, of what can be traded", async () => {
    await page.click("#here button", "Bob");
    await page.click("#choices button", "Trade");
    await page.sees(".trade");
    assertEquals(await page.texts(".trade .tick"), ["salt and pepper", "hat for two"]);
    await page.click(".trade .tick", "salt");
    await page.click(".trade .tick", "hat");
    await page.click(".trade [type=number]");
    await page.press("9");
    await page.click(".trade .primary");
    await page.sees(".trade .trouble", "not have 9 coins");
    await page.value(`$(".trade [type=number]").value = 2`);
    await page.click(".trade .primary");
    await page.until(`!$(".trade")`);
    await bob.ask("look");
    assertStringIncludes(await bob.ask("accept"), "for the salt and pepper and 2 coins");
  });

  await t.step("a double click on Accept buys nothing, and Buy names what it buys", async () => {
    await bob.ask("trade nothing for nothing with Ann");
    await page.sees("#offers", "Accept");
    // Whichever button is there next, it is one that sends a command.
    await page.value(`void new MutationObserver(() => {
      const buy = $$("#offers button").find((it) => it.textContent.startsWith("Buy"));
      if ($("#offers").textContent.includes("Accept") || globalThis.isMoved) return;
      globalThis.isMoved = true;
      const { style } = buy;
      Object.assign(style, { position: "fixed", left: spot.x - 20 + "px", top: spot.y - 20 + "px" });
    }).observe($("#offers"), { childList: true })`);
    const accept = () => page.doubleClick("#offers button", "Accept", "globalThis.isMoved");
    assertEquals(await sentBy(accept), ["accept @Bob"]);
    assertEquals(await sentBy(() => page.click("#offers button", "Buy")), ["buy toffee"]);
  });

  await t.step("a double click on a thing opens its menu, and chooses nothing", async () => {
    await page.doubleClick("#here button", "grocer", `$("#menu").open`);
    assert(await page.value(`$("#menu").open`));
    assertEquals(await sentBy(() => page.click("#choices button", "Cancel")), []);
  });

  await t.step("a double click on an exit walks one room, and a later click another", async () => {
    const walk = () => page.doubleClick("#exits button", "on", `$("#room").textContent === "Lane"`);
    assertEquals(await sentBy(walk), ["on"]);
    await page.click("#exits button", "on");
    await page.sees("#room", "Moor");
  });

  if (size !== PHONE) return;
  await t.step("Text is marked when someone speaks while it is out of sight", async () => {
    for (const tab of ["Map", "You"]) {
      await page.click("#tabs button", tab);
      assertEquals(await page.texts(".news"), []);
      await bob.ask("shout hello");
      await page.click("#tabs button:has(.news)", "Text");
    }
  });
}

testInBrowsers("clicks", async (browser, t) => {
  await t.step("by mouse", (t) => play(browser, t, DESKTOP));
  await t.step("by finger", (t) => play(browser, t, PHONE));
  assertEquals(browser.errors, []);
});
