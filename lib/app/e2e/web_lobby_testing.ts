// A server with a shelf of games, and a player's ways round its lobby.
import { inRepository } from "./program_testing.ts";
import { Server } from "./server_testing.ts";
import { MARKUP } from "./web_game_testing.ts";
import { KEY, type Page } from "./web_page_testing.ts";

export const STORY = inRepository("testdata/stories/ferry.z5");
export const ODD_NAME = "café & co+";
const ODD_WORLD = ["title", "author", "blurb"]
  .map((field) => `set world ${field} Odd ${field} ${MARKUP}\n`).join("");

/** Two built-in worlds, a story, and a world whose name and texts need care. */
export async function startShelf(...args: string[]) {
  const folder = await Deno.makeTempDir();
  for (const name of ["hall.txt", "clockwork.txt"]) {
    await Deno.copyFile(inRepository(`lib/world/samples/${name}`), `${folder}/${name}`);
  }
  await Deno.copyFile(STORY, `${folder}/ferry.z5`);
  await Deno.writeTextFile(`${folder}/${ODD_NAME}.txt`, ODD_WORLD);
  const server = await Server.start(folder, ["--games", folder, "--web", "0", ...args]);
  return {
    server,
    folder,
    async [Symbol.asyncDispose]() {
      await server[Symbol.asyncDispose]();
      await Deno.remove(folder, { recursive: true });
    },
  };
}

export function card(name: string): string {
  return `.card[data-game="${name}"]`;
}

/** Follows a link, which may lead on to another address at once. */
export async function follow(page: Page, link: string): Promise<void> {
  await page.value(
    `void setTimeout(() => location.assign(${JSON.stringify(link)}), globalThis.isOld = 1)`,
  );
  await page.until("!globalThis.isOld");
}

export async function giveName(page: Page, name: string): Promise<void> {
  await page.until(`document.activeElement.id === "login-name"`);
  await page.press(name + KEY.enter);
}

export function inGame(page: Page, name: string): Promise<void> {
  const named = `new URLSearchParams(location.hash.slice(1)).get("play")`;
  return page.until(
    `!$("#game").hidden && ${named} === ${JSON.stringify(name)} &&
      $("#transcript").children.length > 1`,
  );
}

export function inLobby(page: Page): Promise<void> {
  return page.until(`!$("#lobby").hidden && $("#sign-in").hidden && !location.hash`);
}

/** Chooses from the game's menu, and then from each menu that follows. */
export async function choose(page: Page, ...labels: string[]): Promise<void> {
  await page.click("#options");
  for (const label of labels) await page.click("#choices button", label);
}

export async function chooseFile(page: Page, name: string, bytes: Uint8Array): Promise<void> {
  await page.sees("dialog[open] [type=file]");
  await page.value(`((input, files) => {
    files.items.add(new File([new Uint8Array([${bytes}])], ${JSON.stringify(name)}));
    input.files = files.files;
    input.dispatchEvent(new Event("change"));
  })($("dialog[open] [type=file]"), new DataTransfer())`);
}
