// Listening sockets. A port is bound before any file is touched, so that one in use is found
// first, and it accepts only once the game is ready.
import { createSecureContext } from "node:tls";
import { causeOf, explained, InputError } from "../../base/errors.ts";
import { HANDSHAKE_TIME, isLoopback } from "../session/limits.ts";
import { REAL_CLOCK } from "./clock.ts";
import type { Socket } from "./socket_pipe.ts";
import { TlsSocket } from "./tls_socket.ts";

const ACCEPT_PAUSE = 50;
const COMPLAINT_GAP = 60_000;
/** How accepting fails when a connection was reset while it waited, which is no trouble of ours. */
const PEER_LEFT = [
  Deno.errors.NotConnected,
  Deno.errors.ConnectionReset,
  Deno.errors.ConnectionAborted,
];
/** The runtime of `compile:offline` can serve TLS only through `Deno.listenTls`. */
const IS_DENO_1 = Deno.version.deno.startsWith("1.");
const RAISE_LIMIT = " Each connection needs an open file. To let more in, run " +
  "`ulimit -n 16384` before you start the server, or set LimitNOFILE under systemd.";

/** A certificate chain and its key, in PEM. */
export interface Certificate {
  /** The chain, starting with the server's own certificate. */
  readonly cert: string;
  /** The private key. */
  readonly key: string;
}

export interface PortOptions {
  readonly hostname: string;
  readonly port: number;
  /** The flag or option that chooses another port, for the message if this one is in use. */
  readonly setting: string;
  readonly certificate?: Certificate;
  readonly handshakeTime?: number;
  /** What a client that does not speak TLS is sent, if there is a certificate. */
  readonly plainAnswer?: Uint8Array;
}

type Accepted =
  & Deno.Conn<Deno.NetAddr>
  & Partial<Pick<Deno.TcpConn, "setNoDelay" | "setKeepAlive">>;

/** A bound port: plain, or TLS with a certificate. */
export class Port {
  readonly number: number;
  readonly #listener: Deno.Listener<Accepted, Deno.NetAddr>;
  readonly #secure: ((socket: Socket) => Socket) | undefined;
  #complainedAt = -Infinity;
  #isClosed = false;

  constructor({ hostname, port, setting, certificate, handshakeTime, plainAnswer }: PortOptions) {
    try {
      // The default backlog drops connections when a whole class joins at once.
      const options = { hostname, port, tcpBacklog: 4096 };
      // Unlike node:tls, this says at once what is wrong with a certificate or a key.
      if (certificate) Deno.listenTls({ ...options, ...certificate }).close();
      this.#listener = certificate && IS_DENO_1
        ? Deno.listenTls({ ...options, ...certificate })
        : Deno.listen(options);
    } catch (error) {
      if (!(error instanceof Deno.errors.AddrInUse)) {
        throw explained(`cannot listen on ${hostname}:${port}`, error);
      }
      const advice = `Choose another with ${setting}.`;
      throw new InputError(`port ${port} is already in use on ${hostname}. ${advice}`);
    }
    this.number = this.#listener.addr.port;
    if (!certificate || IS_DENO_1) return;
    const context = createSecureContext({ ...certificate });
    this.#secure = (socket) =>
      new TlsSocket(socket, context, handshakeTime ?? HANDSHAKE_TIME, plainAnswer);
  }

  /** Passes on each connection until `close`. It never rejects. */
  async acceptAll(
    serve: (socket: Socket, address: string) => void,
    log: (line: string) => void,
  ): Promise<void> {
    while (!this.#isClosed) {
      try {
        const socket = await this.#listener.accept();
        tune(socket);
        serve(this.#secure?.(socket) ?? socket, socket.remoteAddr.hostname);
      } catch (error) {
        if (this.#isClosed || PEER_LEFT.some((kind) => error instanceof kind)) continue;
        this.#complain(causeOf(error), log);
        await REAL_CLOCK.sleep(ACCEPT_PAUSE);
      }
    }
  }

  close(): void {
    if (!this.#isClosed) this.#listener.close();
    this.#isClosed = true;
  }

  #complain(cause: string, log: (line: string) => void): void {
    if (REAL_CLOCK.now() - this.#complainedAt < COMPLAINT_GAP) return;
    this.#complainedAt = REAL_CLOCK.now();
    const advice = /too many open/i.test(cause) ? RAISE_LIMIT : "";
    log(`Could not accept a connection: ${cause}. Still serving the rest.${advice}`);
  }
}

function tune(socket: Accepted): void {
  try {
    socket.setNoDelay?.(true);
    socket.setKeepAlive?.(true);
  } catch {
    // It was reset already, which its first read will show.
  }
}

/** This machine's addresses that others could type. */
export function outwardAddresses(): string[] {
  try {
    return Deno.networkInterfaces()
      .filter(({ family, address }) => family === "IPv4" && !isLoopback(address))
      .map(({ address }) => address);
  } catch {
    // Without the permission, the host has to look them up.
    return [];
  }
}
