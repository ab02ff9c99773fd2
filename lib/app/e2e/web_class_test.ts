import { assert, assertEquals, assertMatch, assertStringIncludes } from "@std/assert";
import { testInBrowsers } from "./web_driver_testing.ts";
import { DESKTOP, KEY } from "./web_page_testing.ts";
import { pageOf, startHall } from "./web_testing.ts";
import { Workshop } from "./web_workshop_testing.ts";

const TABLET = { width: 768, height: 1024 };
const NAMES = "#class tbody th b";
const LIST = 'Student,ID\r\n    Points Possible,\r\n"López, Ana",=7\r\n"Ng, Ben",8\r\n';

/** Chooses a file in the dialog that is open. */
function choose(page, bytes: Iterable<number>) {
  return page.value(`((input, files) => {
    files.items.add(new File([new Uint8Array(${JSON.stringify([...bytes])})], "7B.csv"));
    input.files = files.files;
    input.dispatchEvent(new Event("change"));
  })($("dialog[open] [type=file]"), new DataTransfer())`);
}

function utf8(text: string) {
  return new TextEncoder().encode(text);
}

async function openClass(browser, server, size) {
  const page = await browser.open(pageOf(server), size);
  const shop = new Workshop(page);
  await page.logIn("Builder");
  await shop.open("Class");
  return { page, shop };
}

async function enrolFromFile(browser) {
  await using server = await startHall();
  const { shop, ...opened } = await openClass(browser, server, DESKTOP);
  await using page = opened.page;
  await shop.press("Enrol");
  await choose(page, [0x5a, 0x6f, 0xeb]);
  await page.sees(".fault", "7B.csv is not text in UTF-8");
  await shop.fill({ names: "Lopez,Ana\nNg,Ben" });
  await page.sees(".fault", "header row");
  await page.reload();
  await page.sees(".fault", "header row");
  await choose(page, utf8(LIST));
  await page.sees(".warning", "Left out Points Possible");
  assertEquals(await page.texts("dialog[open] tbody tr"), ["Ana López=7AnaNew", "Ben Ng8BenNew"]);
  assertEquals(await page.texts(NAMES), []);
  await shop.audit(24);

  await page.click("dialog[open] button", "Enrol 2");
  await page.sees("dialog[open] .slip", "Ana López");
  const [address, , code] = await page.texts("dialog[open] .slip dd");
  const [link] = await page.texts("dialog[open] .slip a");
  assertEquals(address, pageOf(server).href);
  for (let count = 0; count < 2; count++) {
    await page.press(KEY.escape);
    await page.sees("#menu h2", "have not been printed");
    await page.press(KEY.escape);
    await page.until(`!$("#menu").open`);
  }
  await page.press(KEY.escape);
  await page.click("#choices button", "Close them anyway");
  await page.until(`!$(".slip")`);
  await shop.open("Class");
  await page.sees(NAMES, "Ben Ng");
  await using student = await browser.open(new URL(link), DESKTOP);
  await student.sees("#speaker", "Ana");

  await shop.press("Enrol");
  await choose(page, utf8(`${LIST}"Silva, Ana",9`));
  await page.sees("[role=status]", "1 student to enrol · 2 enrolled already");
  await page.click("dialog[open] button", "Enrol 1");
  await page.sees("dialog[open] .slip", "Ana-Silva");
  await page.click("dialog[open] button", "Done");

  await page.command("slips Ben");
  await page.sees("dialog[open] .slip", "Ben Ng");
  const [, , bens] = await page.texts("dialog[open] .slip dd");
  await page.click("dialog[open] button", "Done");
  await page.until(`!$(".slip")`);
  const kept = await page.value(
    `document.body.textContent + JSON.stringify([localStorage, sessionStorage])`,
  );
  assertStringIncludes(kept, "player Ben (on the slip)");
  assert(!kept.includes(code) && !kept.includes(bens));
  assertStringIncludes(await (await server.connect()).ask(`player Ben ${bens}`), "Your name is");
}

async function mark(browser) {
  await using server = await startHall();
  const teacher = await server.connect("Builder");
  const others = Array.from({ length: 22 }, (_, n) => `Kid${n + 1} Day`);
  const slips = await teacher.ask(`enrol Ana López, Ben Ng, ${others.join(", ")}`);
  const [ana, ben] = await Promise.all(
    ["Ana", "Ben"].map((name) =>
      server.connect(`${name} ${RegExp(`${name} +(\\w+)`).exec(slips)[1]}`)
    ),
  );
  for (const line of ["visit", "item ring", "label ring", "when pick ring then win"]) {
    await ana.ask(line);
  }
  for (const line of ["visit ana", "take ring"]) await ben.ask(line);
  await ana.ask("reset");
  await teacher.ask("quit");

  const { shop, ...opened } = await openClass(browser, server, TABLET);
  await using page = opened.page;
  await page.sees("#class tr:has(.won)", "Ana López");
  await page.until(`$$("#class .impossible").length === 23`);
  await shop.audit(24);
  assert(await page.value(`$("#class .sheet").scrollWidth <= $("#class .sheet").clientWidth`));
  assertEquals((await page.texts(NAMES)).slice(2, 5), ["Kid1 Day", "Kid2 Day", "Kid3 Day"]);
  await page.click("#class thead button", "Student");
  await page.until(`$("${NAMES}").textContent === "Kid22 Day"`);
  await page.click("#class thead button", "Finishers");
  await page.until(`$("${NAMES}").textContent === "Ana López"`);
  await page.click(`[title="Who has finished ana"]`);
  await page.sees("dialog[open] tbody", "Ben Ng");
  await page.press(KEY.escape);

  const folder = await Deno.makeTempDir();
  await page.downloadTo(folder);
  await shop.press("CSV");
  let csv = "";
  for (let tries = 0; !csv && tries < 600; tries++) {
    await new Promise((resolve) => setTimeout(resolve, 50));
    csv = await Deno.readTextFile(`${folder}/class.csv`).catch(() => "");
  }
  await Deno.remove(folder, { recursive: true });
  assertMatch(csv, /\n"Ana López",,"Ana","ana",1,1,1,.*"Can be won",1,1,"Ben Ng \(1 move, /);
  assertEquals(csv.split("\r\n").length, 26);

  await shop.type("#class [type=search]", "kid2");
  await page.sees("#class .summary", "4 of 24 shown");
  await page.press(KEY.down + KEY.down + KEY.enter);
  await page.sees("#menu h2", "Kid20 Day");
  await page.press(KEY.escape);
  await shop.type("#class [type=search]", "");
  await page.resize({ width: 360, height: 720 });
  await shop.open("Class");
  await page.sees("#class .verdict");
  const spare = await page.value(`((verdict) => {
    const [text] = verdict.childNodes;
    const was = text.data;
    text.data = "Checking…";
    const gap = verdict.closest("td").getBoundingClientRect().right -
      verdict.getBoundingClientRect().right;
    text.data = was;
    return gap;
  })($("#class .verdict"))`);
  assert(spare >= 4, `${spare} pixels`);
  await page.resize(TABLET);
  await page.click(`[aria-label="Manage the class"]`);
  await page.click("#choices button", "New slips for all");
  await shop.answer();
  await page.sees("dialog[open] h2", "24 slips");
  const pdf = new TextDecoder("latin1").decode(await page.print());
  assertMatch(pdf, /^%PDF/);
  const pages = pdf.match(/\/Type\s*\/Page\b/g)?.length;
  // A browser may compress the list of pages.
  assert(pages === undefined || pages === 2 || pages === 3, `${pages} pages`);
}

testInBrowsers("the class", async (browser, t) => {
  await t.step("a file is previewed and enrolled, and slips sign in", () => enrolFromFile(browser));
  await t.step("on a tablet, it is sorted, searched, marked and printed", () => mark(browser));
  assertEquals(browser.errors.filter((error) => !/WebSocket|ws:/.test(error)), []);
});
