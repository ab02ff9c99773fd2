import { assert, assertEquals, assertMatch, assertNotMatch } from "@std/assert";
import { withFolder } from "../../die/folder_testing.ts";
import { STRANGERS_PER_ADDRESS } from "../../server/session/limits.ts";
import { isInstalled } from "./client_testing.ts";
import { freePort, ProxiedClient, PUBLIC_NAME, startCaddy, startNginx } from "./proxy_testing.ts";
import { Browser, isAvailable } from "./web_driver_testing.ts";
import { DESKTOP, KEY } from "./web_page_testing.ts";
import { pageOf, startHall } from "./web_testing.ts";

const PROXIES = [
  { name: "nginx", start: startNginx, ignore: !isInstalled("nginx", "-v") },
  { name: "Caddy", start: startCaddy, ignore: !isInstalled("caddy", "version") },
];

for (const { name, start, ignore } of PROXIES) {
  Deno.test(
    `behind ${name}, configured as the manual says`,
    { ignore },
    (t) =>
      withFolder(async (folder) => {
        const port = freePort();
        const url = `https://${PUBLIC_NAME}:${port}/`;
        await using server = await startHall("--public-url", url);
        await using _proxy = await start({ folder, port, webPort: Number(pageOf(server).port) });
        using clients = new DisposableStack();
        const open = async (from: string, ...headers: string[]) =>
          clients.use(await ProxiedClient.open(port, from, ...headers));
        const greeted = async (from: string, ...headers: string[]) => {
          const client = await open(from, ...headers);
          assertEquals(await client.next(), "Type: player NAME");
          return client;
        };
        const secret = /only this once: (\w+)/.exec(server.announcement)?.[1];
        const builder = await greeted("127.0.0.2");
        assert(server.announcement.includes(`Others can join with: ${url}\n`));

        await t.step("Builder needs the password on every port", async () => {
          assertMatch(await (await server.connect()).ask("player Builder"), /has a password/);
          assertMatch(await builder.ask("player Builder"), /has a password/);
          assertMatch(await builder.ask(`player Builder ${secret}`), /Your name is/);
        });

        await t.step({
          name: "a browser plays with a TCP player",
          ignore: !isAvailable("chromium"),
          async fn() {
            await using browser = await Browser.start("chromium");
            const cy = await server.connect("Cy");
            const page = await browser.open(url, DESKTOP);
            await page.logIn("Ann");
            await page.sees("#here", "Cy");
            await page.press(`say hello${KEY.enter}`);
            assert(await cy.upTo('Ann says, "hello"') !== undefined);
            await cy.ask("say welcome");
            await page.sees("#transcript", "welcome");
          },
        });

        await t.step("another site's page is refused", async () => {
          const foreign = await open("127.0.0.2", "Origin: https://other.example");
          assertEquals(await foreign.next(), "status 403");
        });

        await t.step("a ban follows the player's own address, whatever they claim", async () => {
          const claim = "X-Forwarded-For: 127.0.0.4";
          await (await greeted("127.0.0.3", claim)).ask("player Bob");
          assertEquals(await builder.ask("ban Bob"), "Banned Bob, and new players from 127.0.0.3.");
          assertMatch(await (await greeted("127.0.0.3", claim)).ask("player Bob2"), /is banned/);
          assertMatch(await (await greeted("127.0.0.4")).ask("player Dee"), /Your name is/);
        });

        await t.step("one address's limit leaves the others alone", async () => {
          const crowd = Array.from({ length: STRANGERS_PER_ADDRESS }, () => greeted("127.0.0.5"));
          await Promise.all(crowd);
          assertMatch(await (await open("127.0.0.5")).next(), /Too many connections/);
          await greeted("127.0.0.6");
        });

        await t.step("the log has each with its time and address, and no secret", async () => {
          const { stderr } = await server.stop();
          assertMatch(stderr, /^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ 127\.0\.0\.3: Bob logged in$/m);
          assertMatch(stderr, /Z Builder: Banned Bob.*Z 127\.0\.0\.3: login refused \(banned\)/s);
          assertNotMatch(stderr, new RegExp(`${secret}|proxy sends no`));
        });
      })(),
  );
}

Deno.test(
  "without --public-url, a script behind nginx cannot be Builder, though nothing is forwarded",
  { ignore: PROXIES[0].ignore },
  withFolder(async (folder) => {
    const port = freePort();
    await using server = await startHall();
    const webPort = Number(pageOf(server).port);
    const edit = (manual: string) => manual.replace(/.*X-Forwarded-For.*/, "");
    await using _proxy = await startNginx({ folder, port, webPort, edit });
    using script = await ProxiedClient.open(port, "127.0.0.2", `Origin: ${pageOf(server).origin}`);
    await script.next();
    assertMatch(await script.ask("player Builder"), /Builder needs a password/);
    assertMatch((await server.stop()).stderr, /--public-url/);
  }),
);
