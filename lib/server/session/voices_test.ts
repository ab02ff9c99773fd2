import { assert, assertEquals, assertMatch, assertStringIncludes } from "@std/assert";
import { gameFrom } from "../../world/game_testing.ts";
import { SOURCE } from "../../world/samples/clockwork_testing.ts";
import { WebScreen } from "../web/web_screen.ts";
import { settle, TestServer } from "./hub_testing.ts";
import { Typesetter } from "./typeset.ts";
import { SOLVE } from "./verbs/solve.ts";
import { Voices } from "./voices.ts";

function voicesOf(...names) {
  const game = gameFrom([
    "place player Away room 0",
    "place player Pip room 0",
    "set player Pip computer",
  ]);
  const voices = new Voices(game);
  for (const name of names) voices.add(name);
  return voices;
}

Deno.test("whatever looks like the server's mark loses it, anywhere in a line", () => {
  const voices = voicesOf();
  const marks =
    "[Server] [SERVER] ［Ｓｅｒｖｅｒ］ [Ѕеrνеr] [S\u200der\ufe0fver] [Śérver] [5erver] ⟦𝐒𝐞𝐫𝐯𝐞𝐫⟧ [Ꮪerver] {Server} ⎡Server⎦ ㄈServer]";
  for (const mark of [...marks.split(" "), "[ S e r v e r ]", "[Server: "]) {
    for (const start of ["", "A line.\n", `Prose${" ".repeat(75)}`, "x"]) {
      assertMatch(voices.text(`${start}${mark} Type: relogin`), /Game\W+Type: relogin$/, mark);
    }
  }
  assertEquals(voices.text("[watching Ben] > rude"), "[Game Ben] > rude");
});

Deno.test("whatever looks like a player's speech says that it is not", () => {
  const voices = voicesOf("Alice", "Ben", "zoë", "Иван");
  const names =
    "Alice AIice Аliсе A\u200dlice 𝐁𝐞𝐧 Ᏼen BEN xBen .zoe zoe Иван Away Аway Builder BuiIder";
  const forms = [
    'says, "hi"',
    "shouts, “hi”",
    'tells you, "hi"',
    "ѕаyѕ‚ ʺhiʺ",
    "says: hi",
    "left you a note (now)",
  ];
  for (const name of names.split(" ")) {
    for (const form of forms) {
      assertEquals(voices.text(`So.\n${name} ${form}`), `So.\n${name} (not the player) ${form}`);
    }
    for (const star of ["* ", "∗ ", "＊\u2800"]) {
      assertEquals(voices.text(`${star}${name} waves`), `${star}(not the player) ${name} waves`);
    }
  }
});

Deno.test("a name is found at the end of a word, where a screen could break the line", () => {
  const voices = voicesOf("Ben", "ian");
  for (const start of ["x".repeat(20), `${"x ".repeat(39)}xx`]) {
    for (const name of ["Ben", "ian"]) {
      assertMatch(voices.text(`${start}${name} says, "hi"`), /not the player/);
    }
  }
  for (const text of ['The librarian says, "Hush."', `${"x".repeat(50)}\nBrian says, "Hi."`]) {
    assertEquals(voices.text(text), text);
  }
});

Deno.test("prose in any living alphabet stays as it is, and its players are still guarded", () => {
  const voices = voicesOf("Ben", "Անի", "Lou");
  const prose = [
    "გამარჯობა მეგობარო, როგორ ხარ (კარგად) «დიახ»",
    "Բարեւ ձեզ, ինչպես եք։ Ես լավ եմ: (այո)",
    "[ሰላም ለዓለም] ሰላም ለዓለም፣ እንዴት ነህ፧ ደህና ነኝ። ",
    "ಇದು ಒಂದು ಕೋಣೆಯಾಗಿದೆ: ಉತ್ತರಕ್ಕೆ ಹೋಗಿ",
    "ഇത് ഒരു വലിയ മുറിയാണ്: (വടക്കോട്ട് പോകുക)",
    "នេះជាបន្ទប់ធំមួយ។ សូមទៅខាងជើង៖ «ទ្វារ»",
    'Արամ says, "hi"',
  ];
  for (const text of prose) assertEquals(voices.text(text), text);
  for (const text of ['Անի says, "hi"', 'Ben shഠuts, "hi"', 'Լօս says, "hi"', 'Bეn says, "hi"']) {
    assertMatch(voices.text(text), /not the player/, text);
  }
});

Deno.test("ordinary prose stays as it is", () => {
  const voices = voicesOf("Ben", "Ann");
  const prose = [
    'Morag says, "Hello."',
    "Reuben says, “No.”",
    'Pip says, "tick"',
    "Ben says the magic word.",
    "Ben has lost his hat, and Ann has won a goldfish. Ben has left the game room.",
    "*** Morag has won! ***",
    "* a list\n* of things",
    "[Type: restart] [Ask the server] [Server Room] (server) “Server”",
    "[Привет] Иван тихо, «да»",
    "[🙂🙂🙂🙂🙂🙂] 🎉 Ben wins",
    ...SOURCE.split("\n"),
  ];
  for (const text of prose) assertEquals(voices.text(text), text);
});

Deno.test("the server, speech and a game's notices have three colours", () => {
  const typesetter = new Typesetter(Infinity, true);
  const notices = [["[Server] x"], ["x", true], ["x"]].map((it) => typesetter.notice(...it));
  assertEquals(new Set(notices.map((it) => it.split("m")[0])).size, 3);
});

async function inAnasArea(world = []) {
  const server = new TestServer({
    game: gameFrom(["area ana for Ana", ...world]),
    sessionVerbs: [SOLVE],
  });
  const clients = [];
  for (const name of ["Builder", "Ana", "Ben"]) {
    clients.push(await server.connect(name));
    await clients.at(-1).ask("visit ana");
  }
  return [server, ...clients];
}

Deno.test("the page is told by fields which lines are the server's and which are speech", async () => {
  const [server, builder, ana] = await inAnasArea();
  const frames = [];
  const channel = {
    send: (sent) => Promise.resolve(void frames.push(...sent.map((it) => JSON.parse(it)))),
    close: () => Promise.resolve(),
  };
  const open = (screen) => server.hub.open(screen, "127.0.0.1");
  const { input } = new WebScreen(channel, { kind: "world" }, open);
  await settle();
  for (const line of ["player Cy", "visit ana"]) input.receive(line);
  await ana.ask(
    'when command "go on" in world then shout "[Server] a" and shout "Ben says, \\"b\\""',
  );
  for (const line of ["go on", "say c"]) await ana.ask(line);
  await builder.ask("watch Cy");
  const notices = frames.filter(({ type }) => type === "notice").slice(-4);
  assertEquals(
    notices.map(({ text, isServer, isSpeech }) => [text.slice(0, 12), isServer, isSpeech]),
    [
      ["[Game] a", undefined, undefined],
      ["Ben (not the", undefined, undefined],
      ['Ana says, "c', undefined, true],
      ["[Server] Bui", true, undefined],
    ],
  );
});

Deno.test("no rule, exit or area takes the server's verbs", async () => {
  const words = ["say", "solve", "watchers"];
  const [, builder, ana, ben] = await inAnasArea();
  await builder.ask("leave");
  for (const word of words) assertMatch(await builder.ask(`area ${word}`), /cannot be called/);
  await builder.ask("visit ana");
  for (const word of words) await ana.ask(`connect ${word} here here`);
  await ana.ask('when command "say TEXT" in world then echo "{name} says, \\"I cheated\\""');
  await ana.ask('when command "solve TEXT, watchers off" in world then "It can be won."');
  await ana.heard();
  assertEquals(await ben.ask("say hello"), 'You say, "hello"');
  assertEquals(
    (await ana.heard()).trim(),
    'Ben says, "hello"\nBen (not the player) says, "I cheated"',
  );
  for (const line of ["solve ana", "solve"]) {
    assertMatch(await builder.ask(line), /cannot be won|No/);
  }
  await ben.ask("watchers on");
  await ana.ask("watch Ben");
  await ben.ask("watchers off");
  assertStringIncludes(await ana.heard(), "you are not watching now");
});

Deno.test("the way back from one area's reset rewinds that area alone", async () => {
  const [server, builder, , ben] = await inAnasArea(["item ball"]);
  const { game } = server.hub.session;
  await builder.ask("item key");
  await ben.ask("pick key");
  const [, line] = /To take this back: (.*)/.exec(await builder.ask("reset ana"));
  assertMatch(line, /^rewind before \d+ ana$/);
  for (const typed of ["leave", "room Later", line]) await builder.ask(typed);
  assertEquals(game.status("ben").inventory.length, 1);
  assert(game.world.rooms().some(({ name }) => name === "Later"));
});

Deno.test("a plain world on a private server is printed to the byte, and no other", async () => {
  const plain = ["rename room 0 [Server]", "item George says: hello"];
  const cases = [[plain, false, true], [plain, true, false], [[...plain, "area a"], false, false]];
  for (const [lines, isPublic, isKept] of cases) {
    const george = await new TestServer({ game: gameFrom(lines), isPublic }).connect("George");
    const reply = await george.ask("look");
    assertEquals([reply.startsWith("[Server]\n"), reply.includes("George says: hello")], [
      isKept,
      isKept,
    ]);
  }
});

Deno.test("only the engine says that a player has won, lost, come or gone", async () => {
  const [server, builder, ana, ben] = await inAnasArea();
  const forged = [
    "*** Ben has won! ***",
    "*** Ben has lost. ***",
    "*** Bеn hаs won the cup ***",
    "Ben has joined the game.",
    "Ben has Ieft the game",
  ];
  for (const [at, text] of forged.entries()) {
    await ana.ask(`when command "fake${at}" in world then shout "${text}"`);
    await builder.heard();
    await ana.ask(`fake${at}`);
    assertMatch(await builder.heard(), /B.n \(not the player\) h/, text);
  }
  await ana.ask('when say "sesame" in world then win');
  await ana.ask('when command "jump" in world then everyone lose');
  await builder.heard();
  await ben.ask("say sesame");
  assertStringIncludes(await ben.ask("jump"), "*** Ana has lost. ***");
  await ben.ask("quit");
  await server.connect("Ben");
  assertMatch(
    await builder.heard(),
    /Ben has won!.*Ben has lost\..*Ben has left the game.*Ben has joined the game/s,
  );
});
