// A server of several games in this process, on a folder of its own.
import { join } from "node:path";
import { type Lobby, openLobby } from "../../server/lobby/lobby.ts";
import { TestClient } from "../../server/session/hub_testing.ts";
import { type Started, startServer } from "../../server/start.ts";
import { folderSupply } from "./folder_supply.ts";
import { GameFolder, STATE_FOLDER } from "./game_folder.ts";

export const ATTIC =
  "set world title The Attic\nroom Loft\nconnect up 0 1\nconnect down 1 0\nitem lamp";

export class TestGames {
  readonly folder: string = Deno.makeTempDirSync();
  readonly logged: string[] = [];
  /** For the next start, as `--transcripts`. */
  transcripts: string | undefined;
  #running: { server: Started; lobby: Lobby } | undefined;

  static async start(files: Record<string, string | Uint8Array>, isPublic = false) {
    const games = new TestGames();
    for (const [name, contents] of Object.entries(files)) games.write(name, contents);
    await games.restart(isPublic);
    return games;
  }

  get lobby(): Lobby {
    if (!this.#running) throw new Error("the server is not running");
    return this.#running.lobby;
  }

  write(name: string, contents: string | Uint8Array): void {
    const bytes = typeof contents === "string" ? new TextEncoder().encode(contents) : contents;
    Deno.writeFileSync(join(this.folder, name), bytes);
  }

  async restart(isPublic = false): Promise<void> {
    await this.stop();
    const log = (line: string) => void this.logged.push(line);
    const supply = folderSupply(new GameFolder(this.folder, log), 1);
    const opened = await openLobby(join(this.folder, STATE_FOLDER), supply, log);
    const server = await startServer(() => Promise.resolve(opened), {
      ...{ port: 0, log, logActivity: log, transcripts: this.transcripts },
      ...isPublic && { publicUrl: "https://mug.example.org", builderPassword: "hosts own" },
    });
    this.#running = { server, lobby: opened.lobby };
  }

  /** Someone who has logged in with `player LOGIN`, and typed some lines. */
  async connect(login: string, ...lines: string[]): Promise<TestClient> {
    const client = new TestClient(this.lobby.front.hub, "127.0.0.1");
    while (await client.heard() === "");
    for (const line of [`player ${login}`, ...lines]) await client.ask(line);
    return client;
  }

  /** Closes every game, as if all had been empty for long. */
  async sleep(): Promise<void> {
    const { front, stage } = this.lobby;
    await front.hub.inBatch(() => stage.sessions.forEach(([id]) => stage.stop(id, "Asleep.")));
    await stage.settle();
  }

  async stop(): Promise<void> {
    this.#running?.server.hub.stop();
    await this.#running?.server.finished;
    this.#running = undefined;
  }

  async [Symbol.asyncDispose](): Promise<void> {
    await this.stop();
    Deno.removeSync(this.folder, { recursive: true });
  }
}

/** The line that a reply gives for friends to type. */
export function invitationIn(reply: string): string {
  const [line] = /^play [a-z\d]{12}$/m.exec(reply) ?? [];
  if (!line) throw new Error(`there is no code in: ${reply}`);
  return line;
}
