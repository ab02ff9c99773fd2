// Debian's nginx and Caddy in front of a server, configured as docs/host/hosting.md prints.
import { once } from "node:events";
import { createConnection } from "node:net";
import { connect, type TLSSocket } from "node:tls";
import { REAL_CLOCK } from "../../server/host/clock.ts";
import { clientFrame, ServerOutput, upgradeRequest } from "../../server/web/frames_testing.ts";
import type { ServerMessage } from "../../server/web/protocol.ts";
import { inRepository } from "./program_testing.ts";

/** Browsers take it to mean this machine, and Caddy signs for it with no public authority. */
export const PUBLIC_NAME = "mug.localhost";

/** Writes `fullchain.pem` and `privkey.pem`. */
export async function makeCertificate(folder: string): Promise<void> {
  const request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=test " +
    "-addext subjectAltName=IP:127.0.0.1 -addext basicConstraints=critical,CA:FALSE " +
    "-out fullchain.pem -keyout privkey.pem";
  await new Deno.Command("openssl", { args: request.split(" "), cwd: folder }).output();
}

/** Neither proxy can pick a port and say which, and the server needs the URL before they start. */
export function freePort(): number {
  using probe = Deno.listen({ hostname: "127.0.0.1", port: 0 });
  return probe.addr.port;
}

export interface ProxySetup {
  readonly folder: string;
  readonly port: number;
  readonly webPort: number;
  /** Changes the manual's configuration. */
  readonly edit?: (configuration: string) => string;
}

function fromManual(
  language: string,
  { folder, port, webPort, edit = String }: ProxySetup,
): string {
  const manual = Deno.readTextFileSync(inRepository("docs/host/hosting.md"));
  return edit(manual.split(`\`\`\`${language}\n`)[1].split("```")[0])
    .replaceAll("/etc/letsencrypt/live/mug.example.org", folder)
    .replaceAll("mug.example.org", PUBLIC_NAME)
    .replace(":8080", `:${webPort}`)
    .replace("listen 443", `listen 127.0.0.1:${port}`);
}

export async function startNginx(setup: ProxySetup): Promise<AsyncDisposable> {
  const { folder } = setup;
  await makeCertificate(folder);
  const temporary = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"]
    .map((kind) => `${kind}_temp_path ${folder}/${kind};`).join("\n");
  Deno.writeTextFileSync(
    `${folder}/nginx.conf`,
    `daemon off; master_process off; pid ${folder}/nginx.pid; events { worker_connections 768; }
     http { access_log off; ${temporary} ${fromManual("nginx", setup)} }`,
  );
  return await run("nginx", ["-e", "stderr", "-c", `${folder}/nginx.conf`], setup);
}

export function startCaddy(setup: ProxySetup): Promise<AsyncDisposable> {
  const { folder, port } = setup;
  const local = `{
    admin off
    local_certs
    skip_install_trust
    auto_https disable_redirects
    default_bind 127.0.0.1
    https_port ${port}
  }\n`;
  Deno.writeTextFileSync(`${folder}/Caddyfile`, local + fromManual("caddyfile", setup));
  return run("caddy", ["run", "--config", `${folder}/Caddyfile`], setup);
}

async function run(program: string, args: string[], setup: ProxySetup): Promise<AsyncDisposable> {
  const { folder, port } = setup;
  const env = { HOME: folder, XDG_DATA_HOME: folder, XDG_CONFIG_HOME: folder };
  const child = new Deno.Command(program, { args, env, stderr: "piped" }).spawn();
  const complaints = new Response(child.stderr).text();
  let hasExited = false;
  const exit = child.status.then(() => hasExited = true);
  while (!await secureSocket(port, "127.0.0.1").then((socket) => socket.destroy(), () => false)) {
    if (hasExited) throw new Error(`${program} did not start: ${await complaints}`);
    await REAL_CLOCK.sleep(50);
  }
  return {
    async [Symbol.asyncDispose]() {
      child.kill("SIGKILL");
      await Promise.all([exit, complaints]);
    },
  };
}

async function secureSocket(port: number, localAddress: string): Promise<TLSSocket> {
  const plain = createConnection({ host: "127.0.0.1", port, localAddress });
  await once(plain, "connect");
  const socket = connect({ socket: plain, servername: PUBLIC_NAME, rejectUnauthorized: false });
  await once(socket, "secureConnect");
  return socket;
}

/** A script on `/ws`, through a proxy, from one of loopback's many addresses. */
export class ProxiedClient implements Disposable {
  readonly #socket: TLSSocket;
  readonly #output = new ServerOutput();
  readonly #messages: ServerMessage[] = [];

  private constructor(socket: TLSSocket) {
    this.#socket = socket;
    socket.on("error", () => socket.destroy()).on("data", (bytes: Uint8Array) => {
      this.#output.push(bytes);
      for (const text of this.#output.takeTexts()) this.#messages.push(JSON.parse(text));
    });
  }

  /** Each of `headers` is a whole line. */
  static async open(port: number, from: string, ...headers: string[]): Promise<ProxiedClient> {
    const client = new ProxiedClient(await secureSocket(port, from));
    client.#socket.write(upgradeRequest(`${PUBLIC_NAME}:${port}`, "/ws", ...headers));
    return client;
  }

  /** The text of the next reply, or of the notice that closes the connection. */
  async next(): Promise<string> {
    for (;; await REAL_CLOCK.sleep(2)) {
      const { status, head } = this.#output;
      if (head !== "" && status !== 101) return `status ${status}`;
      for (let message; (message = this.#messages.shift());) {
        if (message.type === "reply") return message.lines.join("\n");
        if (message.type === "notice" && message.closed) return message.text;
      }
      if (this.#socket.destroyed) throw new Error("the connection ended");
    }
  }

  ask(line: string): Promise<string> {
    this.#socket.write(clientFrame(line));
    return this.next();
  }

  [Symbol.dispose](): void {
    this.#socket.destroy();
  }
}
