import { assert, assertEquals } from "@std/assert";
import { signInFragment } from "../../base/secrets.js";
import { testInBrowsers } from "./web_driver_testing.ts";
import { DESKTOP, KEY } from "./web_page_testing.ts";
import { FaultyProxy } from "./web_proxy_testing.ts";
import { pageOf, startHall } from "./web_testing.ts";

const HAS_WORKSHOP = `$$("button").some((button) => button.textContent.trim() === "Build")`;
const STORED = `[localStorage, sessionStorage].flatMap(Object.entries).join()`;

testInBrowsers("accounts behind --public-url", async (browser, t) => {
  using proxy = new FaultyProxy(new URL("http://127.0.0.1/"));
  await using server = await startHall("--public-url", `${proxy.url}`);
  proxy.target = pageOf(server);
  const password = /only this once: (\w+)/.exec(server.announcement)[1];
  await using teacher = await browser.open(proxy.url, DESKTOP);
  // It keeps the pupils' browser open while their tabs come and go.
  await using shared = await browser.open("about:blank", DESKTOP);
  const newTab = (fragment = "") => browser.open(proxy.url + fragment, DESKTOP, shared);
  const choose = async (page, label) => {
    await page.click("#options");
    await page.click("#choices button", label);
  };
  let code;

  await t.step("Builder needs the password once, and a reload keeps the workshop", async () => {
    await teacher.until(`document.activeElement.id === "login-name"`);
    await teacher.press(`Builder${KEY.enter}`);
    await teacher.sees("#login-message", "That name has a password");
    await teacher.press(`wrong${KEY.enter}`);
    await teacher.sees("#login-message", "Wrong password");
    await teacher.press(password + KEY.enter);
    await teacher.until(HAS_WORKSHOP);
    await teacher.reload();
    await teacher.until(HAS_WORKSHOP);
    await teacher.command("room Cellar");
    await teacher.sees("#transcript", "Created room");
    assert(!(await teacher.value(STORED)).includes(password));
  });

  await t.step("after a reload, a line with the password still goes nowhere", async () => {
    await teacher.command(`say it is ${password}`);
    await teacher.sees("#transcript", "holds your password");
    await teacher.click("#command");
    await teacher.press(KEY.up);
    assertEquals(await teacher.value(`$("#command").value`), "room Cellar");
    assert(!(await teacher.value(`document.body.textContent`)).includes(password));
  });

  await t.step("a wrong name with a password makes nobody", async () => {
    await using page = await newTab();
    await page.until(`document.activeElement.id === "login-name"`);
    await page.press(`Soren${KEY.tab}abcdefgh2345${KEY.enter}`);
    await page.sees("#login-message", "Nobody has that name");
    await teacher.command("kick Soren");
    await teacher.sees("#transcript", "There is no player called Soren");
  });

  await t.step("a new player is asked for nothing, and a reopened tab is them again", async () => {
    const first = await newTab();
    await first.logIn("Ann");
    code = /your password is: (\w{12})/.exec(await first.value(`document.body.textContent`))[1];
    // On a busy machine, Firefox stops the scripts of a tab that it is closing.
    await first.value(
      `void addEventListener("pagehide", (event) => event.stopImmediatePropagation(), true)`,
    );
    await first.close();
    await using page = await newTab();
    await page.sees("#speaker", "Ann");
    await choose(page, "Leave");
    await page.sees("#login-message", "You have left");
    await page.logIn("Ann");
  });

  await t.step("a link signs in, and Sign out ends it and leaves nothing", async () => {
    const token = await shared.visit(new URL("icon.svg", proxy.url)).then(async () =>
      /\b\w{26}\b/.exec(await shared.value(STORED))[0]
    );
    await using linked = await browser.open(proxy.url + signInFragment("Ann", token), DESKTOP);
    await linked.sees("#speaker", "Ann");
    assertEquals(await linked.value("location.hash"), "");
    await choose(linked, "Sign out");
    await linked.sees("#login-message", "signed out");
    assertEquals([await linked.value(STORED), await linked.value(`$("#login-name").value`)], [
      "",
      "",
    ]);
    await linked.visit(proxy.url + signInFragment("Ann", token));
    await linked.sees("#login-message", "That link does not work");
    await linked.press(code + KEY.enter);
    await linked.sees("#speaker", "Ann");
  });

  await t.step("someone with no password of their own is asked before signing out", async () => {
    await using page = await browser.open(proxy.url, DESKTOP);
    await page.logIn("Bob");
    await choose(page, "Sign out");
    await page.click("#choices button", "Set a password");
    await page.press(`open sesame${KEY.enter}`);
    await page.sees("#transcript", "Password set");
    await page.reload();
    await page.sees("#speaker", "Bob");
    await page.visit("about:blank");
    await teacher.command("unpassword Bob");
    await page.visit(proxy.url);
    await page.sees("#login-message", "Builder has given you a new password");
  });

  assertEquals(browser.errors.filter((error) => !/WebSocket|ws:/.test(error)), []);
});
