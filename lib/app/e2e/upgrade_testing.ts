import { inRepository } from "./program_testing.ts";
import { type Launch, type Line, Server } from "./server_testing.ts";

export const SAVES = inRepository("testdata/saves");

export function copyFolder(from: string, to: string): void {
  Deno.mkdirSync(to, { recursive: true });
  for (const { name, isDirectory } of Deno.readDirSync(from)) {
    if (isDirectory) copyFolder(`${from}/${name}`, `${to}/${name}`);
    else Deno.writeFileSync(`${to}/${name}`, Deno.readFileSync(`${from}/${name}`));
  }
}

/** Every file in a folder, however deep, as text. */
export function filesIn(folder: string): Record<string, string> {
  return Object.fromEntries(
    [...Deno.readDirSync(folder)].flatMap(({ name, isDirectory }) =>
      isDirectory
        ? Object.entries(filesIn(`${folder}/${name}`)).map(([it, text]) => [`${name}/${it}`, text])
        : [[name, Deno.readTextFileSync(`${folder}/${name}`)]]
    ),
  );
}

/** Types the lines `PLAYER> COMMAND` of a transcript on a server, and gives it with the replies. */
export async function replay(folder: string, args: string[], transcript: string, launch?: Launch) {
  await using server = await Server.start(folder, ["--seed", "1", ...args], launch);
  const [players, exchanges]: [Map<string, Line>, string[]] = [new Map(), []];
  for (const [typed, name, command] of transcript.matchAll(/^(\w+)> (.*)$/gm)) {
    const line = players.get(name) ?? await server.connect();
    players.set(name, line);
    // What a player has overheard comes first, and may end with a prompt of its own.
    await line.send("help quit\n");
    await line.upTo("Leaves the game");
    await line.reply();
    exchanges.push(`${typed}\n${await line.ask(command)}\n`);
  }
  // A time is in the reader's own zone.
  const text = exchanges.join("\n").replace(/(?:\d{4}-\d\d-\d\d )?\d\d:\d\d/g, "TIME");
  return { text, log: (await server.stop()).stderr };
}
