import { assertEquals } from "@std/assert";
import { testInBrowsers } from "./web_driver_testing.ts";
import { DESKTOP } from "./web_page_testing.ts";
import { pageOf, startHall } from "./web_testing.ts";

testInBrowsers("a built world", async (browser, t) => {
  await t.step(
    "a follower reads what led to a move, then the room; a slip hides a password",
    async () => {
      await using server = await startHall();
      const builder = await server.connect("Builder");
      await builder.ask('when go north room 0 then "The door creaks."');
      await using page = await browser.open(pageOf(server), DESKTOP);
      await page.logIn("Ann");
      const creaksBeforeTheRoom = (times) =>
        page.until(
          `$("#transcript").textContent.split("creaks.NorthRoom").length === ${times + 1}`,
        );
      await page.command("north", "west", "follow builder");
      await creaksBeforeTheRoom(1);
      await builder.ask("north");
      await creaksBeforeTheRoom(2);
      await page.sees(".room.here", "NorthRoom");
      await page.command("pasword swordfish");
      assertEquals(await page.value(`document.body.innerHTML.includes("swordfish")`), false);
    },
  );
  assertEquals(browser.errors, []);
});
