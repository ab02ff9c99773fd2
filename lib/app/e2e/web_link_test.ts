import { assert, assertEquals } from "@std/assert";
import { Server } from "./server_testing.ts";
import { testInBrowsers } from "./web_driver_testing.ts";
import { DESKTOP, KEY, PHONE } from "./web_page_testing.ts";
import { FaultyProxy } from "./web_proxy_testing.ts";
import { pageOf } from "./web_testing.ts";

const IS_BACK = `!$("#link.down") && !$("#game").hidden`;

testInBrowsers("logging in and staying in", async (browser, t) => {
  const folder = await Deno.makeTempDir();
  const start = () => Server.start(folder, ["--world", "hall", "--resume", "--web", "0"]);
  await using first = await start();
  using proxy = new FaultyProxy(pageOf(first));
  await using page = await browser.open(proxy.url, PHONE);
  const bob = await first.connect("Bob");

  await t.step("through a proxy, a new player is protected without being asked", async () => {
    await page.logIn("Ann");
    assert((await (await first.connect()).ask("player Ann")).includes("has a password"));
  });

  await t.step("a dropped link keeps what was typed, and comes back by itself", async () => {
    proxy.drop();
    await page.sees("#link", "Trying again");
    await page.click("#exits button", "north");
    await page.click("#command");
    await page.press(`pick b${KEY.enter}`);
    await page.pointAt("#reconnect");
    proxy.mend();
    await page.until(IS_BACK);
    await page.press(KEY.enter);
    await page.sees("#transcript", "pick b");
    assertEquals(await page.texts(".echo"), ["pick b"]);
  });

  await t.step(
    "a frozen link is noticed, its lost command is named, and the name is free",
    async () => {
      await page.command("password changed", "up", "down");
      await using other = await browser.open(proxy.url, DESKTOP);
      await other.logIn("Cy");
      proxy.freeze();
      await other.press(`north${KEY.enter}`);
      await other.sees(".waiting", "north");
      await other.sees("#link", "No connection");
      await other.sees(".trouble", "“north” may not have run");
      await page.sees("#link", "No connection");
      proxy.mend();
      await other.until(`!$("#link").textContent.includes("No connection")`);
      assertEquals(await other.texts("#link-state"), [""]);
      await other.command("say back");
      assert(await bob.upTo('Cy says, "back"') !== undefined);
      await page.until(IS_BACK);
    },
  );

  await first.stop();
  await using second = await start();
  proxy.target = pageOf(second);
  const builder = await second.connect("Builder");

  await t.step(
    "after a restart, it logs in again with the newest password, and has its map",
    async () => {
      await page.activate();
      await page.until(IS_BACK);
      await page.command("say again");
      assert(await builder.upTo('Ann says, "again"') !== undefined);
      assert((await page.value(`$("#rooms").textContent`)).includes("Attic"));
    },
  );

  await t.step("a reload keeps this tab's own player, whoever plays in another", async () => {
    await using other = await browser.open(proxy.url, PHONE, page);
    await other.logIn("Di");
    await page.activate();
    await page.reload();
    await page.sees("#transcript", "Your name is  Ann");
    await page.sees("#here", "Di");
  });

  await t.step("a kick gives its cause, and leaves nothing for the next player", async () => {
    await builder.ask("tell Ann a private word");
    await builder.ask("kick Ann too loud");
    await page.sees("#login-message", "too loud");
    await page.logIn("Ed");
    assert(!(await page.value(`document.body.textContent`)).includes("a private word"));
  });

  await t.step("after leaving, it stays out, and a held name is refused in words", async () => {
    await page.click("#options");
    await page.click("#choices button", "Leave");
    await page.sees("#login-message", "You have left");
    await second.connect("Flo");
    await page.press(`Flo${KEY.enter}`);
    await page.sees("#login-message", "Flo is taken");
    assert((await builder.ask("tell Ed hello")).includes("Ed is not connected"));
  });

  await t.step("a pupil's line from enrol logs in, and a full name is refused", async () => {
    const slip = /player Gil .*/.exec(await builder.ask("enrol Gil"))?.[0];
    await page.press(`Gil Gray${KEY.enter}`);
    await page.sees("#login-message", "one word");
    await page.logIn(`${slip}`);
    assert(!(await builder.ask("tell Gil hello")).includes("not connected"));
  });

  await second.stop();
  await Deno.remove(folder, { recursive: true });
  assertEquals(browser.errors.filter((error) => !/WebSocket|ws:/.test(error)), []);
});
