import { assert, assertEquals, assertMatch, assertStringIncludes } from "@std/assert";
import { TestServer } from "../hub_testing.ts";

function passwordIn(reply: string, name: string) {
  return new RegExp(`player ${name} +(\\w{12}) `).exec(reply)?.[1];
}

Deno.test("enrol gives each a password and an area, and keeps both when it is repeated", async () => {
  const server = new TestServer();
  const builder = await server.connect("Builder");
  const reply = await builder.ask("enrol Ana Lopez, Look, Up, Ana Lopez");
  assertMatch(
    reply,
    /Look, area look-area\n.*Up, area up-area\nLeft out Ana Lopez: it is listed twice/,
  );
  const ana = await server.connect();
  assertStringIncludes(await ana.ask("player Ana"), "has a password");
  assertStringIncludes(await ana.ask(`player Ana ${passwordIn(reply, "Ana")}`), "Your name is");
  assertStringIncludes(await builder.ask("enrol ana"), "Enrolled already: Ana.");
  server.keys.accounts.lock("ana");
  assert(passwordIn(await builder.ask("enrol Ana"), "Ana"));
  assertEquals([...server.hub.session.game.areaReports()].length, 3);
  assert(!server.activity.join().includes(passwordIn(reply, "Ana")));
});

Deno.test("a changed list adds only the new, from wherever Builder stands", async () => {
  const server = new TestServer();
  const builder = await server.connect("Builder");
  await builder.ask("enrol Zoë O'Brien, Will Turner");
  await builder.ask("visit zoe");
  const reply = await builder.ask("enrol Zoe Adams, Zoë O'Brien, Will Smith");
  assertMatch(reply, /^Enrolled 2 players.*Zoe Adams, area zoe-adams.*area will-smith.*: Zoe\./s);
  assertMatch(await builder.ask("leave"), /Will-Smith.*Zoe-Adams/s);
  assertStringIncludes(await builder.ask("areas will"), "built by Will (Will Turner)");
});

Deno.test("slips gives new codes to any or all, and the old ones stop working", async () => {
  const server = new TestServer();
  const builder = await server.connect("Builder");
  const first = await builder.ask("enrol Ana Lopez, Ben Ng");
  const ana = await server.connect(`Ana ${passwordIn(first, "Ana")}`);
  assertStringIncludes(await builder.ask("slips Ana, Bem"), "no student called Bem");
  assertStringIncludes(await builder.ask("slips Builder"), "no student called Builder");
  assertEquals(passwordIn(await builder.ask("slips ben"), "Ana"), undefined);
  assert(!ana.isClosed);
  const second = await builder.ask("slips all");
  assert(ana.isClosed);
  for (const name of ["Ana", "Ben"]) {
    const client = await server.connect();
    assert(!(await client.ask(`player ${name} ${passwordIn(first, name)}`)).includes("Your name"));
    assertStringIncludes(
      await client.ask(`player ${name} ${passwordIn(second, name)}`),
      "Your name",
    );
  }
});

Deno.test("the rows of a pasted list are never run as commands", async () => {
  const server = new TestServer();
  const builder = await server.connect("Builder");
  for (const line of ["enrol Surname\tForename", "Room\tDig", "", "Ng\tUndo"]) {
    await builder.ask(line);
  }
  assertMatch(await builder.ask("END"), /^Enrolled 2 players.*player Dig .*player Undo /s);
  for (const line of ["enrol", "Cy", "cancel"]) await builder.ask(line);
  assertEquals(server.hub.session.game.nameOf("cy"), undefined);
  assertEquals(await builder.answerTo("pick lamp"), "Picked  lamp");
});

Deno.test("help and completion gain the building verbs with an area, and lose them with it", async () => {
  const server = new TestServer();
  const [builder, ana] = [await server.connect("Builder"), await server.connect("Ana")];
  const sight = server.hub.session.sightOf("ana");
  const offered = () =>
    ["dig", "reset", "areas", "history", "grant", "enrol", "kick"]
      .filter((name) => sight.verbs.some((verb) => verb.name === name));
  assertEquals(offered(), []);
  await builder.ask("area garden for Ana");
  await builder.ask("area other");
  assertEquals(offered(), ["dig", "reset", "areas", "history"]);
  assertMatch(await ana.ask("help"), /Building: .*dig/);
  assertMatch(await ana.ask("areas"), /^garden: built by Ana\n[^\n]*\n[^\n]*$/);
  assertStringIncludes(await ana.ask("areas other"), "You have no area called other");
  await builder.ask("revoke garden Ana");
  assertEquals(offered(), []);
});

Deno.test("a student whose player was destroyed gets their own area back, and no other", async () => {
  const server = new TestServer();
  const builder = await server.connect("Builder");
  const areas = () =>
    server.hub.session.game.areas().map(({ name, builders }) => `${name}:${builders}`).sort();
  for (const line of ["area rose", "enrol Eve Wu, Rose Day", "visit rose"]) await builder.ask(line);
  const before = areas();
  assertEquals(before, ["eve:eve", "rose-area:rose", "rose:"]);
  await builder.ask("destroy player Rose");
  await builder.ask("destroy player Eve\nenrol Eve Wu, Rose Day");
  assertEquals(areas(), before);
  for (const line of ["destroy player Eve", "demolish eve", "area eve", "enrol Eve Wu"]) {
    await builder.ask(line);
  }
  assertEquals(areas().slice(0, 2), ["eve-area:eve", "eve:"]);
});
