import { assert, assertEquals, assertStringIncludes } from "@std/assert";
import { testInBrowsers } from "./web_driver_testing.ts";
import { MARKUP } from "./web_game_testing.ts";
import {
  card,
  choose,
  chooseFile,
  follow,
  giveName,
  inGame,
  inLobby,
  ODD_NAME,
  startShelf,
  STORY,
} from "./web_lobby_testing.ts";
import { DESKTOP, KEY, PHONE } from "./web_page_testing.ts";
import { pageOf } from "./web_testing.ts";

const DIALOG_BUTTON = "dialog[open] button";
const hasWorkshop = async (page) => (await page.texts("#tabs button")).includes("Build");
const textOf = (page, css) => page.value(`$("${css}").textContent`);

testInBrowsers("the lobby", async (browser, t) => {
  await using shelf = await startShelf();
  const bob = await shelf.server.connect("Bob");
  await bob.ask("play hall");
  await using page = await browser.open(pageOf(shelf.server), DESKTOP);
  const toLobby = async () => {
    await page.click("#to-lobby");
    await inLobby(page);
  };

  await t.step("a visitor sees the shelf, with counts and no names, and text as text", async () => {
    await page.sees(`${card("hall")} .who`, "1 playing");
    assertEquals(await page.texts(`${card(ODD_NAME)} :is(h3, .author, .blurb)`), [
      `Odd title ${MARKUP}`,
      `by Odd author ${MARKUP}`,
      `Odd blurb ${MARKUP}`,
    ]);
    assertEquals(await page.value(`$$('${card("clockwork")} .kind')[0].textContent`), "world");
    assert(
      (await page.value(`$$(".kind").map((it) => it.textContent)`)).includes(`world · ${ODD_NAME}`),
    );
    assertEquals(await page.value(`$$("img").length`), 0);
    assertEquals(await page.texts("#making button, #prompt"), []);
  });

  await t.step("Play asks for a name, Back returns to the shelf, and a name leads in", async () => {
    await page.click(`${card(ODD_NAME)} button`, "Play");
    await page.sees("#game-title", "Odd title");
    await page.value("history.back()");
    await page.click(`${card("hall")} button`, "Play");
    await giveName(page, "Ann");
    await inGame(page, "hall");
    await page.sees("#here", "Bob");
    await page.command("say only in the hall", "up");
    await page.sees("#room", "Attic");
  });

  await t.step("back in the lobby, the shelf follows who is playing", async () => {
    await toLobby();
    await page.sees(`${card("hall")} .who`, "Bob is playing");
    await page.value(`$('${card("hall")} button').focus()`);
    await bob.ask("lobby");
    await page.sees(`${card("hall")} .who`, "Nobody is playing");
    assertEquals(await page.value("document.activeElement.textContent"), "Continue");
  });

  await t.step("a story has nothing of the world before it", async () => {
    await page.click(`${card("ferry")} button`, "Play");
    await inGame(page, "ferry");
    const text = await textOf(page, "#game");
    assert(!/only in the hall|Attic/.test(text), text);
    await page.sees("#exits .tool");
  });

  await t.step("a typed command goes from the story to a new world, as its Builder", async () => {
    const room = await textOf(page, "#room");
    await page.click("#command");
    await page.press(`/create den${KEY.enter}`);
    await inGame(page, "den");
    await page.sees("#transcript", "You are Builder of den");
    await page.sees("#tabs button", "Build");
    assert(!(await textOf(page, "#rooms")).includes(room));
    await page.command("room Snug");
    await page.click("#tabs button", "Test");
    // The copy has one player, so only the link below may open it.
    await page.value("void (globalThis.open = () => {})");
    await page.click("#test button", "Try it");
    await page.sees("#test a");
    {
      await using copy = await browser.open(await page.value(`$("#test a").href`), DESKTOP);
      await copy.sees("#speaker", "Tester");
      assertEquals(await copy.texts("#to-lobby"), []);
    }
    await page.reload();
    await page.sees("#tabs button", "Build");
    assertEquals(await textOf(page, "#speaker"), "Builder");
    assertEquals(await page.value(`localStorage.name`), "Ann");
  });

  await t.step("Back goes through the games, and the workshop stays behind", async () => {
    await page.value("history.back()");
    await page.sees("#speaker", "Ann");
    await inGame(page, "ferry");
    assert(!await hasWorkshop(page));
    await page.value("history.back()");
    await inLobby(page);
    await page.click(`${card("hall")} button`, "Continue");
    await page.sees("#room", "Attic");
    await page.sees("#region", "hall");
    assertEquals(await page.value("document.title"), "Attic · hall");
    await toLobby();
  });

  await t.step("a world is listed, downloaded and removed from its card", async () => {
    const fromMenu = async (label) => {
      await page.click(`${card("den")} .square`);
      await page.click("#choices button", label);
    };
    await fromMenu("Put it on the public shelf");
    await page.sees("#news", "Listed den");
    assertStringIncludes(await bob.ask("games"), "Ann's world");
    assertStringIncludes(new TextDecoder().decode(await downloaded("den.txt", fromMenu)), "Snug");
    await fromMenu("Remove the world");
    await page.click(DIALOG_BUTTON, "Remove the world");
    await page.until(`!$('${card("den")}')`);
  });

  async function downloaded(name, fromMenu) {
    const folder = `${shelf.folder}/downloads`;
    await Deno.mkdir(folder, { recursive: true });
    await page.downloadTo(folder);
    await fromMenu("Download");
    for (let tries = 0; tries < 600; tries++) {
      const bytes = await Deno.readFile(`${folder}/${name}`).catch(() => []);
      if (bytes.length > 0) return bytes;
      await new Promise((resolve) => setTimeout(resolve, 50));
    }
    throw new Error(`${name} never came`);
  }

  await t.step("a bad upload says why, and a story of two pieces comes back whole", async () => {
    await page.click("#upload");
    await chooseFile(page, "hall.txt", new TextEncoder().encode("room Cellar\n"));
    await page.click(DIALOG_BUTTON, "Upload");
    await page.sees("dialog[open] .message", "is taken");
    const story = new Uint8Array(250_000);
    story.set(await Deno.readFile(STORY));
    await chooseFile(page, "My Férry (2).z5", story);
    await page.click(DIALOG_BUTTON, "Upload");
    await page.sees(card("My-Ferry-2"), "Your story");
    const copy = await downloaded("My-Ferry-2.z5", async (label) => {
      await page.click(`${card("My-Ferry-2")} .square`);
      await page.click("#choices button", label);
    });
    assert(copy.length === story.length && copy.every((byte, at) => byte === story[at]));
  });

  await t.step("the form creates a world, and keeps a name that is refused", async () => {
    await page.click("#create");
    await page.press(`a/b${KEY.enter}`);
    await page.sees("dialog[open] .message", "letters, digits");
    await page.press(`${KEY.backspace.repeat(2)}ttic${KEY.enter}`);
    await inGame(page, "attic");
    await page.sees("#tabs button", "Build");
    await toLobby();
  });

  await t.step(
    "a party's starter invites, removes a player, changes the code, ends it",
    async () => {
      const invitation = async () => {
        await page.sees("dialog[open] code", "play ");
        const link = await page.value(`$("dialog[open] input").value`);
        await page.click(DIALOG_BUTTON, "Copy the link");
        await page.sees("dialog[open] .message", "Copied");
        await page.click(DIALOG_BUTTON, "Done");
        return link;
      };
      await page.click(`${card("hall")} button`, "Start a party");
      const link = await invitation();
      await using friend = await browser.open("about:blank", PHONE);
      await follow(friend, link);
      await giveName(friend, "Cy");
      await inGame(friend, "hall-party");
      await friend.sees("#here", "Ann");
      await friend.click("#options");
      assert(!(await friend.texts("#choices button")).some((it) => /Invite|Your party/.test(it)));

      await choose(page, "Your party", "Remove a player");
      await page.press(`Cy${KEY.enter}`);
      await friend.sees("#news", "removed from hall-party");
      await inLobby(friend);
      assert(await friend.value(`$("#lobby").scrollWidth <= $("#lobby").clientWidth`));

      await choose(page, "Your party", "Change the code");
      await page.click(DIALOG_BUTTON, "Change it");
      assert(await invitation() !== link);
      await follow(friend, link);
      await friend.sees("#news", "No game has that name or code");

      await choose(page, "Your party", "End the party");
      await page.click(DIALOG_BUTTON, "End the party");
      await inLobby(page);
      assertEquals(await page.texts(card("hall-party")), []);
    },
  );

  await t.step("on a phone, every control has a name, fits, and suits a finger", async () => {
    await page.resize({ width: 320, height: 640 });
    const faults = await page.value(`$$("#lobby :is(button, input)")
      .filter((it) => it.checkVisibility()).filter((it) => {
        const { width, height, right } = it.getBoundingClientRect();
        return !(it.ariaLabel || it.innerText) || Math.min(width, height) < 43.5 || right > 320;
      }).map((it) => it.outerHTML)`);
    await page.resize(DESKTOP);
    assertEquals(faults, []);
  });

  await t.step("the host closes a game by keyboard, and its player is told why", async () => {
    await page.click(`${card("hall")} button`, "Continue");
    await inGame(page, "hall");
    await using host = await browser.open(pageOf(shelf.server), DESKTOP);
    await host.until(`document.activeElement.id === "lobby-title"`);
    await host.press(KEY.tab + KEY.enter);
    await giveName(host, "Builder");
    await inLobby(host);
    await host.value(`$('${card("hall")} .primary').focus()`);
    await host.press(KEY.tab + KEY.tab + KEY.enter + KEY.down + KEY.enter);
    await host.sees(`${card("hall")} .trouble`, "closed");
    assertEquals(await host.value("document.activeElement.ariaLabel"), "More: hall");
    await page.sees("#news", "The host has closed hall");
    assertEquals(await page.texts(`${card("hall")} .primary`), []);
  });

  await t.step("the lobby takes typed commands, and a long shelf can be searched", async () => {
    for (let number = 1; number <= 60; number++) {
      await Deno.writeTextFile(`${shelf.folder}/tale${number}.txt`, "room Cellar\n");
    }
    await page.click("#command");
    await page.press(`games${KEY.enter}`);
    await page.sees("#news", "64 games");
    await page.click("#news-close");
    await page.click("#shelf-more");
    await page.until(`$$("#public-cards .card").length === 64`);
    await page.click("#shelf-search");
    await page.press("odd AUTHOR");
    await page.until(`$$(".card").length === 1`);
  });

  assertEquals(browser.errors, []);
});
