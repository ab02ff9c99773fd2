// A server's ports, and the protocol that each speaks.
import { UsageError } from "../base/errors.ts";
import { VERSION } from "../base/version.ts";
import { every, STARTED_AT } from "./host/clock.ts";
import { type Certificate, outwardAddresses, Port } from "./host/ports.ts";
import { type Socket, SocketPipe } from "./host/socket_pipe.ts";
import type { Hub } from "./session/hub.ts";
import { Terminal, type TerminalHost } from "./session/terminal.ts";
import { responseBytes } from "./web/http.ts";
import { Site, TICK_GAP } from "./web/site.ts";

const NEEDS_TLS = new TextEncoder()
  .encode("This port speaks only TLS. Turn it on in your client, as with: mugClient --tls\r\n");
const NEEDS_HTTPS = responseBytes({
  status: 400,
  body: "This port speaks only HTTPS. Start the address with https:// in place of http://\n",
});

/** Where a server listens. A port of 0 picks a free one. */
export interface ListenOptions {
  /** The address to listen on: `127.0.0.1` by default. `0.0.0.0` lets other machines in. */
  readonly host?: string;
  /** The port for mugClient and MUD clients: 4000 by default. */
  readonly port?: number;
  /** A port for the browser client and its WebSocket, `/ws`. */
  readonly webPort?: number;
  /** Adds an encrypted port, and serves the browser client over TLS. */
  readonly tls?: Certificate & { readonly port: number };
  /** Where a reverse proxy on this machine shows the web port. */
  readonly publicUrl?: string;
}

export class Listeners {
  readonly host: string;
  readonly publicUrl: URL | undefined;
  readonly plain: Port;
  readonly tls: Port | undefined;
  readonly web: Port | undefined;
  readonly #cleanUps: (() => void)[] = [];

  /** Binds every port, or none. */
  constructor({ host = "127.0.0.1", port = 4000, webPort, tls, publicUrl }: ListenOptions) {
    this.host = host;
    this.publicUrl = publicUrl === undefined ? undefined : siteUrl(publicUrl);
    const bind = (port: number, setting: string, plainAnswer?: Uint8Array): Port => {
      const certificate = plainAnswer && tls && { cert: tls.cert, key: tls.key };
      const bound = new Port({ hostname: host, port, setting, certificate, plainAnswer });
      this.#cleanUps.push(() => bound.close());
      return bound;
    };
    try {
      this.plain = bind(port, "--port");
      this.tls = tls && bind(tls.port, "--tls-port", NEEDS_TLS);
      this.web = webPort === undefined ? undefined : bind(webPort, "--web", NEEDS_HTTPS);
    } catch (error) {
      this.close();
      throw error;
    }
  }

  /** Starts letting connections in. */
  open(hub: Hub): void {
    const { log } = hub.session;
    for (const port of [this.plain, this.tls]) {
      port?.acceptAll((socket, address) => serveTerminal(socket, hub, address), log);
    }
    const { web, host, publicUrl } = this;
    if (!web) return;
    const site = new Site(hub, { host, port: web.number, publicUrl });
    this.#cleanUps.push(every(TICK_GAP, () => site.tick()), () => site.close());
    web.acceptAll(
      (socket, address) => new SocketPipe(socket, (it) => site.accept(it, address)),
      log,
    );
  }

  /** Where other machines can open the page, unless it is at the host's own name. */
  pageAddresses(): string[] {
    const { host, publicUrl, web, tls } = this;
    if (publicUrl) return [publicUrl.href];
    const outward = web && (host === "0.0.0.0" || host === "::") ? outwardAddresses() : [];
    return outward.map((address) => `${tls ? "https" : "http"}://${address}:${web?.number}/`);
  }

  close(): void {
    for (const cleanUp of this.#cleanUps.splice(0)) cleanUp();
  }
}

/** Settles when the socket is closed. `address` is the peer's, or nothing at this terminal. */
export function serveTerminal(
  socket: Socket,
  hub: Hub,
  address: string | undefined,
): Promise<void> {
  const { game, online } = hub.session;
  const host: TerminalHost = {
    open: (screen) => hub.open(screen, address),
    facts: () => ({
      NAME: game.title ?? game.atlas.site(0)?.name ?? "mugEngine",
      PLAYERS: online.size,
      UPTIME: STARTED_AT,
      CODEBASE: `mugEngine ${VERSION}`,
      FAMILY: "Custom",
      "UTF-8": 1,
      ANSI: 1,
      GMCP: 1,
    }),
  };
  return new Promise((resolve) => {
    new SocketPipe(socket, (pipe) => new Terminal(pipe, host), resolve);
  });
}

/** The address of the page, with the final slash that its relative links need. */
export function siteUrl(text: string): URL {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (!url || !/^https?:$/.test(url.protocol) || url.username || url.search || url.hash) {
    throw new UsageError(`the public URL must be like https://mug.example.org, not "${text}"`);
  }
  if (!url.pathname.endsWith("/")) url.pathname += "/";
  return url;
}
