import { assert, assertEquals, assertMatch, assertStringIncludes } from "@std/assert";
import { serve } from "../../server/mod.ts";
import { Line } from "./server_testing.ts";
import { testInBrowsers } from "./web_driver_testing.ts";
import { FairGame, MARKUP } from "./web_game_testing.ts";
import { DESKTOP, KEY, PHONE, PHONE_ON_ITS_SIDE } from "./web_page_testing.ts";

const FOCUS = "document.activeElement";

/** Whatever can be pressed and is smaller than 44 pixels. */
const SMALL_TARGETS = `$$("button, input, .room").filter((e) => {
  const { width, height } = e.getBoundingClientRect();
  return e.checkVisibility() && width > 0 && Math.min(width, height) < 43.9;
}).map((e) => e.id || e.textContent)`;

const box = (css) => `$(${JSON.stringify(css)}).getBoundingClientRect()`;
const paste = (text) =>
  `$("#command").dispatchEvent(Object.defineProperty(new Event("paste", { cancelable: true }),
    "clipboardData", { value: { getData: () => ${JSON.stringify(text)} } }))`;

async function choose(page, list, chip, ...choices) {
  await page.click(`${list} button`, chip);
  for (const choice of choices) await page.click("#choices button", choice);
}

async function startFair() {
  const server = await serve(new FairGame(), { port: 0, webPort: 0, log() {} });
  const lines = [];
  return {
    url: `http://127.0.0.1:${server.webPort}/`,
    async connect(name) {
      const line = new Line(await Deno.connect({ hostname: "127.0.0.1", port: server.port }));
      lines.push(line);
      await line.reply();
      await line.ask(`player ${name}`);
      return line;
    },
    async [Symbol.asyncDispose]() {
      lines.forEach((line) => line.close());
      await server.stop();
    },
  };
}

async function onADesktop(browser, t) {
  await using fair = await startFair();
  await using page = await browser.open(fair.url, DESKTOP);
  const bob = await fair.connect("Bob");
  const typed = () => page.value(`$("#command").value`);

  await t.step("the first screen names the game, and has one place to type", async () => {
    await page.sees("h1", "The Fair");
    assertEquals(await page.value(`$$("form").filter((e) => e.checkVisibility()).length`), 1);
    await page.logIn("Ann");
  });

  await t.step("speech is marked as speech, and everyone's text stays text", async () => {
    await page.press(`say hello${KEY.enter}`);
    assert(await bob.upTo('Ann says, "hello"') !== undefined);
    await bob.ask(`emote ${MARKUP}`);
    await page.sees(".speech", `* Bob ${MARKUP}`);
    await page.sees(".speech", "You say");
    await page.sees("#offers", MARKUP);
    assertEquals(await page.value(`$$("img").length`), 0);
  });

  await t.step("Tab completes, and then moves on to the buttons", async () => {
    await page.press(`pick co${KEY.tab}`);
    assertEquals(await typed(), "pick coin ");
    await page.press(KEY.enter + KEY.tab + KEY.tab);
    assertEquals(await page.value(`${FOCUS}.textContent`), "down");
    await page.press(KEY.enter);
    await page.sees("#here", "Too dark to see");
    assertMatch(await page.value(`$("#scenery").style.maskImage`), /#caves/);
    await page.press(KEY.enter);
    await page.sees("#room", "Fairground");
  });

  await t.step("a secret stays out of the page and the history", async () => {
    await page.press(`password hunter2${KEY.enter}`);
    await page.until(`$("#transcript").textContent.includes("Password set") && !$(".waiting")`);
    await page.press(`say half${KEY.up}`);
    assertEquals(await typed(), "pick coin ");
    await page.press(KEY.down);
    assertEquals(await typed(), "say half");
    await page.press(KEY.enter);
    const kept = `document.body.innerHTML + JSON.stringify([localStorage, sessionStorage])`;
    assert(!(await page.value(kept)).includes("hunter2"));
  });

  await t.step("a name in the text is a link only while its owner is here", async () => {
    await page.click(".listing .item", "balloon");
    await page.click("#choices button", "Examine");
    await page.sees(".echo", "examine balloon");
    await page.click(".listing .item", "balloon");
    await bob.ask("pop");
    await page.until(`!$("#here").textContent.includes("balloon") && !$("#menu").open`);
    await page.click(".listing .item", "balloon");
    assertEquals(await page.value(`$("#menu").open`), false);
  });

  await t.step("pasted lines are commands, unless they finish one", async () => {
    await page.value(paste("one\ntwo\n"));
    await page.sees("#transcript", "oneRan: one.twoRan: two.");
    await page.press("scene here ");
    await page.value(paste("First.\n\nSecond.\n\nThird"));
    await page.click("#paste button", "Send");
    await page.sees("#transcript", "Ran: scene here First.\\n\\nSecond.\\n\\nThird.");
    assertEquals([await typed(), await page.value(`$("#paste").open`)], ["", false]);
  });

  await t.step(
    "a full scrollback announces only new lines, and stays where it is put",
    async () => {
      await bob.send(Array.from({ length: 1100 }, (_, i) => `shout ${i}\n`).join(""));
      await page.sees("#transcript", '"1099"');
      await page.until(`$("#transcript").scrollTop > 5000 && $("#latest").hidden`);
      assertEquals(await page.value(`$("#transcript").childElementCount`), 1000);
      await page.value(`new Promise((done) => {
      $("#transcript").onscroll = () => $("#transcript").scrollTop === 200 && done();
      $("#transcript").scrollTop = 200;
      globalThis.heard = [];
      new MutationObserver((changes) => heard.push(...changes.flatMap((c) => [...c.addedNodes])))
        .observe($("#announcer"), { childList: true, subtree: true });
    })`);
      await bob.ask("shout more");
      await page.sees("#transcript", '"more"');
      await page.sees("#latest");
      assertEquals(await page.value(`heard.map((e) => e.textContent)`), ['Bob shouts, "more"']);
      assertEquals(await page.value(`$("#transcript").scrollTop`), 200);
    },
  );

  await t.step(
    "the downloaded transcript has more than the scrollback, and no secret",
    async () => {
      const folder = await Deno.makeTempDir();
      await page.downloadTo(folder);
      await page.click("#options");
      await page.click("#choices button", "Download");
      const read = () => Deno.readTextFile(`${folder}/The Fair Ann transcript.txt`).catch(() => "");
      for (let tries = 0; tries < 500 && !await read(); tries++) {
        await page.value(
          "new Promise(requestAnimationFrame)",
        );
      }
      const text = await read();
      await Deno.remove(folder, { recursive: true });
      assertStringIncludes(text, '\n> say hello\nYou say, "hello"\n');
      assert(text.endsWith('Bob shouts, "more"\n') && !text.includes("hunter2"));
    },
  );

  await t.step("the map is walked by keyboard, and says what it shows", async () => {
    const spoken = () => page.value(`${FOCUS}.getAttribute("aria-label")`);
    await page.click("#find");
    await page.press(KEY.tab);
    assertEquals(
      await spoken(),
      "Fairground. You are here. Here: Bob. Exits: down to Cellar, east to an unexplored room, " +
        "north to an unexplored room (locked)",
    );
    const visited = new Set();
    for (let turn = 0; turn < 4; turn++) {
      await page.press(KEY.pageDown);
      visited.add(await page.value(`${FOCUS}.dataset.room`));
    }
    assertEquals([...visited].sort(), ["0", "1", "2", "3"]);
    await page.press(KEY.home + KEY.right + KEY.enter);
    await page.sees("#room", "Café");
  });

  await t.step("a room is found by name, and a click walks there", async () => {
    await page.click("#find");
    await page.press(`cell${KEY.enter}`);
    assertEquals(
      await page.value(`${FOCUS}.getAttribute("aria-label")`),
      "Cellar. Dark. Exits: up to Fairground",
    );
    await page.click(".room.dark");
    await page.sees("#room", "Cellar");
  });

  await t.step("a builder's map shows locks, areas, cut-off rooms and builders", async () => {
    assertEquals(await page.value(`$$(".note, .unreachable, .builder").length`), 0);
    await fair.connect("Di");
    await using builder = await browser.open(fair.url, DESKTOP);
    await builder.logIn("Builder");
    await builder.sees(".party.builder", "Di");
    assertEquals(await builder.texts(".note"), [`Ann <img src=…`, "no way in"]);
    const overlaps = await builder.value(`$$(".note, .lock").filter((mark) => {
      const a = mark.getBoundingClientRect();
      return $$(mark.matches(".lock") ? ".room:not(.here) rect, #lines text" : "#lines text, .lock")
        .map((it) => it.getBoundingClientRect())
        .some((b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom);
    }).length`);
    assertEquals(overlaps, 0);
    assertEquals(await builder.value(`[".lock", ".moon", "img"].map((css) => $$(css).length)`), [
      1,
      1,
      0,
    ]);
  });
}

async function onAPhone(browser, t) {
  await using fair = await startFair();
  await using page = await browser.open(fair.url, PHONE);
  await fair.connect("Bob");
  const tab = (name) => page.click("#tabs button", name);
  const ran = (line) => page.sees("#transcript", `Ran: ${line}.`);
  const places = `$$(".room").map((room) => room.dataset.room + room.style.transform).sort()`;
  await page.sees("#login");
  assertEquals(await page.value(SMALL_TARGETS), []);
  await page.logIn("Ann");

  await t.step("all that the game offers can be tapped", async () => {
    await choose(page, "#offers", "Buy");
    await ran("buy toffee");
    await choose(page, "#here", "coin", "Pick up");
    await ran("pick #3");
    await choose(page, "#here", "crank", "Turn");
    await ran("turn #4");
    await choose(page, "#exits", "north", "Open");
    await ran("open north");
    await choose(page, "#here", "Bob", "Follow");
    await ran("follow Bob");
    await choose(page, "#here", "Bob", "Give", "ring");
    await ran("give #5 to Bob");
    await tab("You");
    await choose(page, "#carried", "ring", "Sell");
    await page.sees(".echo", "sell ring");
    await tab("You");
    await choose(page, "#carried", "ring", "Put in", "chest");
    await ran("put #5 in #2");
    await tab("You");
    await choose(page, "#skills", "Cast", "crank");
    await ran("cast spark on #4");
  });

  for (const size of [PHONE_ON_ITS_SIDE, PHONE]) {
    await t.step(
      `at ${size.width} by ${size.height}, the text comes first, and all is large enough`,
      async () => {
        await page.resize(size);
        await page.command("east");
        await page.until(`((log, echo) => echo.top >= log.top && echo.top < log.top + 40)(
        ${box("#transcript")}, $$(".echo").at(-1).getBoundingClientRect())`);
        await page.sees("#latest");
        const { width, height } = await page.value(box("#transcript"));
        assert(width * height > 0.4 * size.width * size.height, `${width} by ${height}`);
        await page.command("west", "wait");
        await page.until(`$("#latest").hidden &&
        ${box("#transcript > :last-child")}.bottom <= ${box("#transcript")}.bottom`);
        for (const name of ["You", "Map", "Text"]) {
          await tab(name);
          assertEquals(await page.value(SMALL_TARGETS), []);
          const extent = `["scrollWidth", "scrollHeight"].map((side) => $("html")[side])`;
          assertEquals(await page.value(extent), [size.width, size.height]);
        }
      },
    );
  }

  await t.step("the map fills the screen, and fingers pinch and drag it", async () => {
    await tab("Map");
    assert((await page.value(box("#map"))).height > 0.9 * PHONE.height);
    const path = (from, to) =>
      [0, 1, 2, 3, 4].map((i) => ({ x: from + (to - from) * i / 4, y: 560 }));
    const before = await page.value(box(".room.here"));
    await page.drag(path(120, 60), path(200, 260));
    await page.until(`${box(".room.here")}.width > 2 * ${before.width}`);
    await page.drag(path(60, 140), path(260, 180));
    await page.until(`${box(".room.here")}.width < ${before.width} && !$(".dragging")`);
    const { x } = await page.pointAt(".room.here");
    await page.drag(path(200, 120));
    await page.until(
      `((it) => Math.abs(it.x + it.width / 2 - ${x - 80}) < 2)(${box(".room.here")})`,
    );
  });

  await t.step("past a one-way exit, a reload brings back the same map", async () => {
    await page.click("#recentre");
    await page.click(".room", "Café");
    await page.sees("#room", "Café");
    const before = await page.value(places);
    await choose(page, "#exits", "east");
    await page.sees("#room", "Chute");
    await page.reload();
    await page.sees("#room", "Chute");
    assertEquals(await page.value(places), before);
  });
}

async function whileOthersPlay(browser, t) {
  await using fair = await startFair();
  await using page = await browser.open(fair.url, DESKTOP);
  await page.logIn("Ann");
  await page.sees("#here", "A chest");

  await t.step("a click counts, though the lists change while the button is down", async () => {
    await page.hold("#offers button", "toffee", async () => {
      await fair.connect("Bob");
      await page.until(`(await import("/state.js")).state.view.players.includes("Bob")`);
    });
    await page.sees("#transcript", "Ran: buy toffee.");
    await page.sees("#here", "Bob");
  });

  await t.step("the driver's click follows a control that moves as it is aimed at", async () => {
    await page.value(`addEventListener("pointermove", () => {
      $("#exits").append(...[...$("#exits").children].reverse());
    }, { once: true })`);
    await page.click("#exits button", "down");
    await page.sees("#room", "Cellar");
    assertEquals(await page.texts(".echo"), ["buy toffee", "down"]);
  });

  await t.step("the driver's keys reach a page that has lost the focus", async () => {
    await using _other = await browser.open(fair.url, DESKTOP);
    await page.value(`$("#exits button").focus()`);
    await page.press(KEY.enter);
    await page.sees("#room", "Fairground");
  });
}

testInBrowsers("playing", async (browser, t) => {
  await t.step("on a desktop", (t) => onADesktop(browser, t));
  await t.step("on a phone", (t) => onAPhone(browser, t));
  await t.step("while others play", (t) => whileOthersPlay(browser, t));
  assertEquals(browser.errors, []);
});
