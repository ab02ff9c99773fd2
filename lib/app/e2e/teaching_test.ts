// Runs docs/teacher/teaching.md from top to bottom, against the real program.
import { assert, assertEquals, assertStringIncludes } from "@std/assert";
import { join } from "node:path";
import { type Line, runServer, Server } from "./server_testing.ts";

const PAGE = Deno.readTextFileSync(new URL("../../../docs/teacher/teaching.md", import.meta.url));
const PASSWORD = /(?<=player \S+ +)[a-z2-9]{12}(?= )/;

/** The page's flags, but listening on this machine alone, at free ports. */
function onFreePorts(args: string[]) {
  const swaps = { "0.0.0.0": "127.0.0.1", "8080": "0" };
  return args.map((arg) => swaps[arg] ?? arg);
}

class Lesson {
  readonly passwords = new Map<string, string>();
  readonly servers: Server[] = [];
  readonly #lines = new Map<string, Line>();

  constructor(readonly folder: string) {}

  async shell(command: string) {
    const [call, file] = command.split(" > ");
    const args = call.split(" ").slice(1);
    if (args.includes("--web")) {
      return this.servers.push(await Server.start(this.folder, onFreePorts(args)));
    }
    const { code, stdout, stderr } = await runServer(this.folder, args);
    assertEquals([code, /warning/.test(stderr)], [0, false], `${command}: ${stderr}`);
    if (file) Deno.writeTextFileSync(join(this.folder, file), stdout);
  }

  /** Types the lines that have a prompt, and looks for the others in the last reply. */
  async converse(lines: string[]) {
    let reply = "";
    for (const [index, line] of lines.entries()) {
      const [, name, typed] = /^(\w+)> (.*)/.exec(line) ?? [];
      if (!name) {
        assertStringIncludes(reply.replace(RegExp(PASSWORD, "g"), ""), line.replace(PASSWORD, ""));
        continue;
      }
      reply = await (await this.lineOf(name)).ask(typed);
      for (const [, who, secret] of reply.matchAll(/player (\S+) +([a-z2-9]{12}) /g)) {
        this.passwords.set(who, secret);
      }
      const isChecked = !/^\w+> /.test(lines[index + 1] ?? "Nobody> ");
      const isRefused = /can't|cannot|not understand|Type: |Only Builder can|no (?:item|room|area)/;
      assert(isChecked || !isRefused.test(reply), `${line}: ${reply}`);
    }
  }

  async lineOf(name: string) {
    const login = `${name} ${this.passwords.get(name) ?? ""}`;
    if (!this.#lines.has(name)) this.#lines.set(name, await this.servers[0].connect(login));
    return this.#lines.get(name);
  }

  async [Symbol.asyncDispose]() {
    for (const server of this.servers) await server[Symbol.asyncDispose]();
    Deno.removeSync(this.folder, { recursive: true });
  }
}

Deno.test("the teacher's page takes a class from the first lesson to marking", async () => {
  await using lesson = new Lesson(Deno.makeTempDirSync());
  const read = (name: string) => Deno.readTextFileSync(join(lesson.folder, name));
  for (const [, kind, text] of PAGE.matchAll(/^```(\w*)\n(.*?)\n```$/gms)) {
    if (kind === "text") Deno.writeTextFileSync(join(lesson.folder, "class.txt"), text);
    else if (kind === "") await lesson.converse(text.split("\n"));
    else for (const command of text.split("\n")) await lesson.shell(command);
  }

  const [ana, ben] = JSON.parse(read("class.json")).areas;
  assertEquals([ana.finishers, ana.isFrozen, ana.lastChange.player], [["Ben"], true, "Ana"]);
  assertEquals([ana.students[0].fullName, ana.finishes[0].moves], ["Ana Lopez", 2]);
  assertEquals([ben.counts.rooms, ben.lastChange], [1, undefined]);
  assertStringIncludes(read("ana.svg"), "The Cellar");

  const marker = await lesson.servers[1].connect("Builder");
  for (const line of ["ana", "down"]) await marker.ask(line);
  assertStringIncludes(await marker.ask("take ring"), "You have won");

  const stranger = await lesson.servers[0].connect();
  assertStringIncludes(await stranger.ask("player Eve"), "for enrolled players");
  const { stderr } = await lesson.servers[0].stop("SIGKILL");
  const files = ["game.txt", "game.txt.keys", "game.txt.history/entries-1.txt"];
  const kept = [stderr, ...files.map(read)].join("\n");
  assertEquals([...lesson.passwords.values()].map((it) => kept.includes(it)), [false, false]);
});

Deno.test("a reset that was answered is whole after kill -9, and one cut short never began", async () => {
  await using lesson = new Lesson(Deno.makeTempDirSync());
  const save = join(lesson.folder, "game.txt");
  await lesson.shell("mugServer --resume --web 0");
  await lesson.converse(
    ["area ana", "ana", "item a", "item b", "pick all", "reset"].map((it) => `Builder> ${it}`),
  );
  await lesson.servers[0].stop("SIGKILL");
  const places = async () =>
    JSON.parse((await runServer(lesson.folder, ["--export", "json", "game.txt"])).stdout).items
      .filter(({ area }) => area).map(({ place }) => place.split(" ")[0]);
  assertEquals(await places(), ["room", "room"]);
  Deno.truncateSync(save, Deno.statSync(save).size - 30);
  assertEquals(await places(), ["player", "player"]);
});

Deno.test("moves and finishes are exact after kill -9, a reset and a restart", async () => {
  await using lesson = new Lesson(Deno.makeTempDirSync());
  const sitting = async (...lines: string[]) => {
    await lesson.shell("mugServer --resume --web 0");
    const server = lesson.servers.at(-1);
    for (const [name, typed] of Map.groupBy(lines, (line) => line.split("> ")[0])) {
      const client = await server.connect(name);
      for (const line of typed) await client.ask(line.split("> ")[1]);
    }
    await server.stop("SIGKILL");
  };
  const game = ["area maze", "maze", "dig down up Pit", "down", "when enter here then win"];
  await sitting(...game.map((it) => `Builder> ${it}`), "Ben> maze", "Ben> out", "Ben> maze");
  await sitting();
  await sitting("Ben> down");
  await sitting("Builder> reset all");
  const { stdout } = await runServer(lesson.folder, ["--export", "json", "game.txt"]);
  assertEquals(JSON.parse(stdout).areas[0].finishes.map((it) => [it.name, it.moves]), [["Ben", 2]]);
});

Deno.test("the wins in an older save go on record once, when it is upgraded", async () => {
  await using lesson = new Lesson(Deno.makeTempDirSync());
  const old = new URL("../../../testdata/saves/areas_1.txt", import.meta.url);
  Deno.copyFileSync(old, join(lesson.folder, "game.txt"));
  const finishes = async () =>
    JSON.parse((await runServer(lesson.folder, ["--export", "json", "game.txt"])).stdout).areas[0]
      .finishes;
  assertEquals(await finishes(), [{ name: "Cy" }]);
  await lesson.shell("mugServer --resume --web 0");
  // Ana was half-way through, with her moves uncounted.
  await lesson.converse([
    "Builder> within ana when enter 1 then win",
    "Ana> up",
    "Builder> reset ana",
    "Builder> within ana set player Ben won",
  ]);
  await lesson.servers[0].stop("SIGKILL");
  await lesson.shell("mugServer --resume --web 0");
  assertEquals((await finishes()).map((it) => [it.name, "time" in it, it.moves]), [
    ["Cy", false, undefined],
    ["Ana", true, undefined],
  ]);
});

Deno.test("an enrolment that a crash cuts short leaves nobody, and can be done again", async () => {
  await using lesson = new Lesson(Deno.makeTempDirSync());
  const save = join(lesson.folder, "game.txt");
  await lesson.shell("mugServer --resume --web 0");
  await lesson.converse(["Builder> enrol Ana Lopez, Ben Ng"]);
  await lesson.servers[0].stop("SIGKILL");
  Deno.truncateSync(save, Deno.statSync(save).size - 30);
  await lesson.shell("mugServer --resume --web 0");
  const builder = await lesson.servers[1].connect("Builder");
  assertStringIncludes(await builder.ask("areas"), "There are no areas");
  assertEquals(
    (await builder.ask("enrol Ana Lopez, Ben Ng")).match(RegExp(PASSWORD, "g"))?.length,
    2,
  );
});

Deno.test("an included file reads no other, and its faults are named by file and line", async () => {
  await using lesson = new Lesson(Deno.makeTempDirSync());
  const files = {
    "hand in/good one.txt": "\ufeffitem lamp\r\ndestroy item 0\r\nplayer Eve\r\n",
    "hand in/nosy.txt": "item cup\ninclude class.txt as loop",
    "hand in/blank.txt": "",
    "hand in/nested.txt": "area inner",
    "hand in/huge.txt": "#".repeat(5_000_001),
    "hand in/class.txt": `item ball\nINCLUDE "good one.txt" AS Good\ninclude nosy.txt as a
      include nested.txt as b\ninclude huge.txt as c\ninclude none.txt as d
      include class.txt as e\ninclude good one.txt as good\ninclude blank.txt as f`,
  };
  Deno.mkdirSync(join(lesson.folder, "hand in"));
  for (const [name, text] of Object.entries(files)) {
    Deno.writeTextFileSync(join(lesson.folder, name), text);
  }
  const { code, stderr } = await runServer(lesson.folder, ["--check", "hand in/class.txt"]);
  assertEquals(code, 1);
  for (
    const cause of [
      "good one.txt: left out 1 player",
      "blank.txt makes no room and no item.",
      "nosy.txt:2: Only the file that is given to mugServer can include another.",
      "class.txt:4: hand in/nested.txt has areas",
      "class.txt:5: hand in/huge.txt is too large",
      "class.txt:6: cannot read hand in/none.txt",
      "class.txt:7: hand in/class.txt has 8 bad lines",
      "class.txt:8: There is already an area called good.",
      "class.txt has 6 bad lines",
    ]
  ) assertStringIncludes(stderr.replaceAll("\\", "/"), cause);
});

Deno.test("a plain world is reset after a crash, by its save alone", async () => {
  await using lesson = new Lesson(Deno.makeTempDirSync());
  await lesson.shell("mugServer --resume --web 0");
  await lesson.converse(["Builder> item cup", "Ann> pick all", "Ann> north", "Ann> drop cup"]);
  await lesson.servers[0].stop("SIGKILL");
  Deno.removeSync(join(lesson.folder, "game.txt.history"), { recursive: true });
  await lesson.shell("mugServer --resume --web 0");
  const reply = await (await lesson.servers[1].connect("Builder")).ask("reset");
  assertStringIncludes(reply, " A basketball\n A cup\n");
});
