import { assert, assertEquals, assertMatch, assertStringIncludes } from "@std/assert";
import { withFolder } from "../../die/folder_testing.ts";
import { runServer, Server } from "./server_testing.ts";

const IS_WINDOWS = Deno.build.os === "windows";

function namesIn(folder: string) {
  return [...Deno.readDirSync(folder)].map(({ name }) => name).filter((name) =>
    !/\.(?:lock|history)$/.test(name)
  ).sort();
}

/** Plays some lines at the server's own terminal. */
function play(folder: string, args: string[], ...lines: string[]) {
  return runServer(folder, ["--play", "--port", "0", ...args], lines.join("\n"));
}

Deno.test(
  "a fresh start keeps the old save and its passwords, and its note brings them back",
  withFolder(async (folder) => {
    await play(folder, [], "player Ann", "pick basketball", "password sesame");
    const fresh = await play(folder, [], "player Ann", "player Ann sesame", "i");
    assertMatch(fresh.stdout, /has a password.*You are carrying nothing/s);
    assertEquals(namesIn(folder), ["game.txt", "game.txt.1", "game.txt.1.keys", "game.txt.keys"]);
    assertMatch(fresh.stderr, /--resume.*passwords and bans in game.txt.keys hold in this game/s);
    const args = /bring it back: deno task server (.*)/.exec(fresh.stderr)?.[1].split(" ") ?? [];
    const back = await play(folder, args, "player Ann", "player Ann sesame", "i");
    assertMatch(back.stdout, /has a password.*A basketball : 20/s);
    if (!IS_WINDOWS) {
      assertEquals(Number(Deno.statSync(`${folder}/game.txt.keys`).mode) & 0o777, 0o600);
    }
  }),
);

Deno.test(
  "--resume continues without a backup, unless a person has added lines",
  withFolder(async (folder) => {
    await play(folder, ["--resume"], "player Builder", "room Kitchen");
    assertStringIncludes(
      (await play(folder, ["--resume"], "player Builder", "room Pantry")).stdout,
      "Created room 4",
    );
    assertEquals(namesIn(folder), ["game.txt"]);
    Deno.writeTextFileSync(`${folder}/game.txt`, "room By hand", { append: true });
    assertMatch((await play(folder, ["game.txt", "game.txt"])).stderr, /Loaded game.txt: 6 rooms/);
    assertEquals(namesIn(folder), ["game.txt", "game.txt.1"]);
  }),
);

Deno.test(
  "init.txt is loaded if it is there, and a bad one touches no file",
  withFolder(async (folder) => {
    Deno.writeTextFileSync(`${folder}/init.txt`, "rename room 0 Porch\nsay skipped\n");
    assertStringIncludes((await play(folder, [], "player Ann")).stdout, "Porch");
    const save = Deno.readTextFileSync(`${folder}/game.txt`);
    Deno.writeTextFileSync(`${folder}/init.txt`, "room A\nconnect up 0 5\npassword x\n");
    const { code, stderr } = await play(folder, []);
    assertMatch(stderr, /^init.txt:2: There is no room 5.\ninit.txt:3: "password" cannot/);
    assertEquals([code, Deno.readTextFileSync(`${folder}/game.txt`), namesIn(folder)], [1, save, [
      "game.txt",
      "init.txt",
    ]]);
  }),
);

Deno.test(
  "a missing INIT, and a SAVE that cannot be one, are one-line errors",
  withFolder(async (folder) => {
    Deno.mkdirSync(`${folder}/dir`);
    Deno.writeTextFileSync(`${folder}/fixed`, "room A", { mode: 0o444 });
    for (
      const args of [["absent.txt"], ["--save", "dir"], ["--save", "no/such"], ["--save", "fixed"]]
    ) {
      const { code, stderr } = await play(folder, args);
      assertEquals(code, 1);
      assertMatch(stderr, new RegExp(`^mugServer: cannot .*${args.at(-1)}: .+\n$`));
    }
    assertEquals(namesIn(folder), ["dir", "fixed"]);
  }),
);

Deno.test(
  "NUL means no save, and a link is followed",
  { ignore: IS_WINDOWS },
  withFolder(async (folder) => {
    for (const name of ["NUL", "/dev/null"]) {
      assertEquals((await play(folder, ["--save", name], "player Ann")).code, 0);
    }
    assertEquals([...Deno.readDirSync(folder)], []);
    Deno.symlinkSync("real.txt", `${folder}/game.txt`);
    await play(folder, [], "player Ann");
    assert(Deno.lstatSync(`${folder}/game.txt`).isSymlink);
    assertStringIncludes(Deno.readTextFileSync(`${folder}/real.txt`), "place player Ann");
  }),
);

Deno.test(
  "a port or a save in use is one line and exit 1, and a crash leaves no lock",
  withFolder(async (folder) => {
    await using server = await Server.start(folder);
    const samePort = await runServer(folder, ["--port", `${server.port}`, "--save", "other.txt"]);
    assertMatch(samePort.stderr, /^mugServer: port \d+ is already in use.*\n$/);
    const sameSave = await play(folder, []);
    assertMatch(sameSave.stderr, /^mugServer: .*game.txt is in use by another mugServer.*\n$/);
    assertEquals([samePort.code, sameSave.code, [...Deno.readDirSync(folder)].length], [1, 1, 3]);
    await server.stop("SIGKILL");
    assertEquals((await play(folder, [])).code, 0);
  }),
);

Deno.test(
  "--check reports every fault, and warnings alone exit 0",
  withFolder(async (folder) => {
    Deno.writeTextFileSync(`${folder}/bad.txt`, "nonsense\n".repeat(30));
    Deno.writeTextFileSync(`${folder}/odd.txt`, "room Island\n");
    const [bad, odd] = [
      await runServer(folder, ["--check", "bad.txt"]),
      await runServer(folder, ["--check", "odd.txt"]),
    ];
    assertEquals([bad.code, bad.stderr.match(/^bad.txt:\d+: /gm)?.length, odd.code], [1, 30, 0]);
    assertMatch(odd.stderr, /odd.txt: warning: room 1 \(Island\) is unreachable/);
  }),
);

Deno.test(
  "--export gives a commented starter, and JSON that is the same for both",
  withFolder(async (folder) => {
    const exported = async (...args: string[]) =>
      (await runServer(folder, ["--export", ...args])).stdout;
    const starter = await exported("commands", "--world", "hall");
    assertMatch(starter, /^# /);
    Deno.writeTextFileSync(`${folder}/init.txt`, starter);
    const json = await exported("json", "init.txt");
    assertEquals(json, await exported("json", "--world", "hall"));
    assertEquals(JSON.parse(json).rooms[0], {
      id: 0,
      name: "Welcome to the reception hall...",
      description: "",
      exits: { north: 1, up: 2 },
      items: ["basketball"],
    });
    assertMatch(await exported("svg", "init.txt"), /<svg.*NorthRoom.*<\/svg>/s);
  }),
);

Deno.test(
  "a wrong command line is one line and exit 2",
  withFolder(async (folder) => {
    const mistakes = [
      "--port 99999",
      "--world nowhere",
      "a b c",
      "--world hall x",
      "--check",
      "--export yaml x",
      "--check x --play",
      "--tls-cert x",
    ];
    await Promise.all(mistakes.map(async (args) => {
      const { code, stderr } = await runServer(folder, args.split(" "));
      assertEquals([code, stderr.split("\n").length], [2, 2], args);
    }));
    assertEquals([...Deno.readDirSync(folder)], []);
  }),
);

Deno.test(
  "a save and a keys file of format 1 open whole",
  withFolder(async (folder) => {
    const sample = `${import.meta.dirname}/../../../testdata/saves/world_1.txt`;
    const lines = ["player Cy", "player Ann", "player Ann open sesame", "i", "say hi", "look"];
    const { stdout } = await play(folder, [sample], ...lines);
    assertMatch(
      stdout,
      /Cy is banned.*has a password.*A brass lamp : 7.*muted.*Zoë's Kitchen\nWarm.\nSmall./s,
    );
    const { stdout: json } = await runServer(folder, ["--export", "json", sample]);
    const expected = JSON.parse(Deno.readTextFileSync(sample.replace(".txt", ".json")));
    // Later releases may add keys, but must keep these.
    const known = [
      "rooms",
      "items",
      "players",
      "id",
      "name",
      "description",
      "value",
      "place",
      "room",
    ];
    assertEquals(JSON.stringify(JSON.parse(json), known), JSON.stringify(expected, known));
    const exits = (world: { rooms: { exits: object }[] }) => world.rooms.map((room) => room.exits);
    assertEquals(exits(JSON.parse(json)), exits(expected));
  }),
);

Deno.test(
  "a save that is edited or removed under a running server loses nothing",
  { ignore: IS_WINDOWS },
  withFolder(async (folder) => {
    const save = `${folder}/game.txt`;
    await using server = await Server.start(folder, ["--world", "empty"]);
    const builder = await server.connect("Builder");
    Deno.writeTextFileSync(save, "room By hand\n", { append: true });
    await builder.ask("room First");
    Deno.removeSync(save);
    await builder.ask("room Second");
    assertMatch(Deno.readTextFileSync(save), /room First\nroom Second\n/);
    Deno.writeTextFileSync(save, "room Overwritten\n");
    assertMatch((await server.stop()).stderr, /changed while.*removed while.*changed while/s);
    const texts = ["", ".1", ".2"].map((number) => Deno.readTextFileSync(save + number));
    assertMatch(texts.join(), /room Second.*room By hand.*room Overwritten/s);
  }),
);

const STORIES = `${import.meta.dirname}/../../../testdata/stories`;

Deno.test(
  "the way back to an old save fits that save, whatever replaces it",
  withFolder(async (folder) => {
    const wayBack = async (...args: string[]) =>
      /bring it back: deno task server (.*) --port 0 --play/.exec(
        (await play(folder, args, "player Ann")).stderr,
      )
        ?.[1];
    await wayBack();
    assertEquals(await wayBack(`${STORIES}/lighthouse.z5`), "game.txt.1 game.txt");
    assertMatch(
      await wayBack(`${STORIES}/lighthouse.z5`) ?? "",
      /lighthouse.z5"? game.txt.2 --resume$/,
    );
    assertEquals(await wayBack(`${STORIES}/ferry.z5`), "ITS-STORY-FILE game.txt.3 --resume");
    assertEquals(await wayBack(), "ITS-STORY-FILE game.txt.4 --resume");
    const flags = ["--web", "0", "--public-url", "http://127.0.0.1/mug/", "--seed", "7"];
    assertMatch(
      (await play(folder, [...flags, "--world", "hall"])).stderr,
      /game.txt.5 game.txt --port 0 --web 0 --public-url \S+mug\/\S? --seed 7 --play$/m,
    );
  }),
);

Deno.test(
  "starting a story over keeps the game so far under a number",
  withFolder(async (folder) => {
    const story = `${STORIES}/lighthouse.z5`;
    const { stderr } = await play(folder, [story], "player Builder", "take note", "newgame yes");
    assertMatch(stderr, /Kept the game so far in .*game.txt.1/);
    const carried = async (save: string) =>
      (await play(folder, [story, save, "--resume"], "player Builder", "i")).stdout.split("> i")[1];
    assertMatch(await carried("game.txt"), /nothing/);
    assertMatch(await carried("game.txt.1"), /note/);
  }),
);

Deno.test(
  "a new game's areas have no last change, whoever built in the old one's",
  withFolder(async (folder) => {
    Deno.writeTextFileSync(`${folder}/init.txt`, "area cy for Cy\n");
    await play(folder, [], "player Cy", "visit cy", "item cup");
    const asking = ["player Builder", "areas"];
    assertMatch((await play(folder, ["--resume"], ...asking)).stdout, /Last change: .* by Cy/);
    assertStringIncludes((await play(folder, [], ...asking)).stdout, "Last change: none");
  }),
);
