// A real mugServer in a child process, and raw connections to it.
import { assert } from "@std/assert";
import { feed } from "./client_testing.ts";
import { ALL_PIPED, argsToRun, type Ran } from "./program_testing.ts";
import { mugServer } from "../server/main.ts";

/** The arguments to Deno that start mugServer from any folder, with its task's permissions. */
export const SERVER_ARGS = argsToRun("main_mug_server.ts", mugServer.permissions);

export interface Launch {
  readonly env?: Record<string, string>;
  /** A shell command that runs first, such as a `ulimit`. */
  readonly shell?: string;
  /** Another checkout of this project, whose server runs in place of ours. */
  readonly checkout?: string;
}

function spawn(folder: string, args: string[], launch: Launch): Deno.ChildProcess {
  const { env, shell, checkout } = launch;
  const start = checkout ? SERVER_ARGS.with(-1, `${checkout}/main_mug_server.ts`) : SERVER_ARGS;
  const deno = [Deno.execPath(), ...start, ...args];
  const [program, ...rest] = shell ? ["sh", "-c", `${shell}; exec "$@"`, "sh", ...deno] : deno;
  return new Deno.Command(program, { args: rest, cwd: folder, env, ...ALL_PIPED }).spawn();
}

/** Runs mugServer in `folder` to its end. */
export function runServer(folder: string, args: string[], input = ""): Promise<Ran> {
  return feed(spawn(folder, args, {}), input);
}

export class Server {
  /** What it printed on stdout when it was ready. */
  announcement = "";
  readonly #child: Deno.ChildProcess;
  readonly #stderr: Promise<string>;
  readonly #lines: Line[] = [];
  #stdout = Promise.resolve("");
  #ending: Promise<Ran> | undefined;

  private constructor(child: Deno.ChildProcess) {
    this.#child = child;
    this.#stderr = new Response(child.stderr).text();
  }

  /** Starts on a free port. Hold it with `await using`, so that it is always stopped. */
  static async start(folder: string, args: string[] = [], launch: Launch = {}): Promise<Server> {
    const server = new Server(spawn(folder, ["--port", "0", ...args], launch));
    const reader = server.#child.stdout.getReader();
    server.announcement = new TextDecoder().decode((await reader.read()).value);
    reader.releaseLock();
    server.#stdout = new Response(server.#child.stdout.pipeThrough(new TransformStream())).text();
    if (server.announcement === "") throw new Error((await server.ended()).stderr);
    return server;
  }

  get pid(): number {
    return this.#child.pid;
  }

  get port(): number {
    return Number(/^Listening on .*:(\d+)$/m.exec(this.announcement)?.[1]);
  }

  /** A connection that has been greeted, and has logged in if a name is given. */
  async connect(name?: string): Promise<Line> {
    const line = new Line(await Deno.connect({ hostname: "127.0.0.1", port: this.port }));
    this.#lines.push(line);
    await line.reply();
    if (name) assert((await line.ask(`player ${name}`)).includes("Your name is"), `as ${name}`);
    return line;
  }

  /** Types at its terminal, for `--play`. */
  async type(text: string): Promise<void> {
    const writer = this.#child.stdin.getWriter();
    await writer.write(new TextEncoder().encode(text));
    writer.releaseLock();
  }

  signal(signal: Deno.Signal): void {
    this.#child.kill(signal);
  }

  /** Waits for it to exit. */
  ended(): Promise<Ran> {
    return this.#ending ??= (async () => {
      const { code } = await this.#child.status;
      await this.#child.stdin.close();
      return { code, stdout: await this.#stdout, stderr: await this.#stderr };
    })();
  }

  stop(signal: Deno.Signal = "SIGTERM"): Promise<Ran> {
    if (!this.#ending) this.signal(signal);
    return this.ended();
  }

  async [Symbol.asyncDispose](): Promise<void> {
    await this.stop("SIGKILL");
    for (const line of this.#lines) line.close();
  }
}

/** A plain connection that reads as a script would: by counting prompts. */
export class Line {
  readonly #decoder = new TextDecoder();
  #unread = "";
  #isClosed = false;

  constructor(readonly socket: Deno.Conn) {}

  async send(data: string | Uint8Array): Promise<void> {
    const bytes = typeof data === "string" ? new TextEncoder().encode(data) : data;
    for (let sent = 0; sent < bytes.length;) sent += await this.socket.write(bytes.subarray(sent));
  }

  /** Everything up to `mark`, which is consumed. Nothing if the connection ends first. */
  async upTo(mark: string): Promise<string | undefined> {
    while (!this.#unread.includes(mark)) if (!await this.#readMore()) return undefined;
    const at = this.#unread.indexOf(mark);
    const text = this.#unread.slice(0, at);
    this.#unread = this.#unread.slice(at + mark.length);
    return text;
  }

  /** Everything up to the next prompt, trimmed. */
  async reply(): Promise<string> {
    const text = await this.upTo("\n> ");
    assert(text !== undefined, `the connection ended after: ${this.#unread}`);
    return text.trim();
  }

  async ask(line: string): Promise<string> {
    await this.send(`${line}\n`);
    return await this.reply();
  }

  /** Everything until the server closes the connection. */
  async rest(): Promise<string> {
    while (await this.#readMore());
    return this.#unread;
  }

  close(): void {
    if (!this.#isClosed) this.socket.close();
    this.#isClosed = true;
  }

  async #readMore(): Promise<boolean> {
    const buffer = new Uint8Array(65536);
    const count = await this.socket.read(buffer).catch(() => null);
    this.#unread += this.#decoder.decode(buffer.subarray(0, count ?? 0), { stream: true });
    return count !== null;
  }
}
