// TLS over a socket that we can still close. One from `Deno.listenTls` keeps its descriptor after
// `close` until the handshake ends and its output is read, which a client can put off for ever.
import { Duplex } from "node:stream";
import { type SecureContext, TLSSocket } from "node:tls";
import type { Socket } from "./socket_pipe.ts";

const READ_SIZE = 4096;
/** Writing one record at a time keeps the encrypted copy small for a client that does not read. */
const RECORD_SIZE = 16_384;
/** The first byte of every TLS connection: a record of the type "handshake" (RFC 8446, 5.1). */
const HANDSHAKE = 22;

/** The server's side of a TLS connection. It closes if no handshake is done in `handshakeTime`. */
export class TlsSocket implements Socket {
  readonly #raw: Socket;
  readonly #tls: TLSSocket;
  readonly #deadline: ReturnType<typeof setTimeout>;
  /** Decrypted and not read yet. */
  readonly #received: Uint8Array[] = [];
  readonly #waiters: (() => void)[] = [];
  /** Until the first byte has come. */
  #plainAnswer: Uint8Array | undefined;
  #hasEnded = false;
  #isClosed = false;

  /** A client that does not speak TLS gets `plainAnswer`, unencrypted, and nothing else. */
  constructor(
    raw: Socket,
    secureContext: SecureContext,
    handshakeTime: number,
    plainAnswer?: Uint8Array,
  ) {
    this.#raw = raw;
    this.#plainAnswer = plainAnswer;
    this.#deadline = setTimeout(() => this.close(), handshakeTime);
    // Not `Duplex.fromWeb`, which closes the socket when its input ends.
    const wire: Duplex = new Duplex({
      read: () => void this.#readRaw().then((bytes) => wire.push(bytes), () => this.close()),
      write: (bytes, _encoding, done) => void this.#writeRaw(bytes).then(() => done(), done),
      final: (done) => void raw.closeWrite().then(() => done(), done),
    }).on("error", () => this.close());
    this.#tls = new TLSSocket(wire, { isServer: true, secureContext })
      .on("secure", () => clearTimeout(this.#deadline))
      .on("data", (bytes: Uint8Array) => this.#change(() => this.#received.push(bytes)))
      .on("end", () => this.#change(() => this.#hasEnded = true))
      .on("error", () => this.close())
      .on("close", () => this.close());
    // A client that has finished sending still gets its replies.
    this.#tls.allowHalfOpen = true;
  }

  async read(buffer: Uint8Array): Promise<number | null> {
    await this.#until(() => this.#received.length > 0 || this.#hasEnded);
    const [bytes] = this.#received;
    if (!bytes) return null;
    buffer.set(bytes.subarray(0, buffer.length));
    if (bytes.length > buffer.length) this.#received[0] = bytes.subarray(buffer.length);
    else this.#change(() => this.#received.shift());
    return Math.min(bytes.length, buffer.length);
  }

  async write(bytes: Uint8Array): Promise<number> {
    const record = bytes.subarray(0, RECORD_SIZE);
    await this.#finish((done) => this.#tls.write(record, done));
    return record.length;
  }

  closeWrite(): Promise<void> {
    return this.#finish((done) => this.#tls.end(done));
  }

  close(): void {
    if (this.#isClosed) return;
    this.#change(() => this.#isClosed = true);
    clearTimeout(this.#deadline);
    this.#raw.close();
    this.#tls.destroy();
  }

  /** Input is held back here, because a paused `TLSSocket` can miss its end. */
  async #readRaw(): Promise<Uint8Array | null> {
    await this.#until(() => this.#received.length === 0);
    const buffer = new Uint8Array(READ_SIZE);
    const count = await this.#raw.read(buffer);
    if (count === null) return null;
    if (this.#plainAnswer && buffer[0] !== HANDSHAKE) {
      await this.#writeRaw(this.#plainAnswer);
      await this.#raw.closeWrite();
      // To close with input unread would reset the connection, and might lose the answer.
      while (await this.#raw.read(buffer) !== null);
      throw new Error("the client does not speak TLS");
    }
    this.#plainAnswer = undefined;
    return buffer.subarray(0, count);
  }

  async #writeRaw(bytes: Uint8Array): Promise<void> {
    for (let sent = 0; sent < bytes.length;) sent += await this.#raw.write(bytes.subarray(sent));
  }

  /** Waits for a callback, which a closed stream may never make. */
  #finish(start: (done: () => void) => void): Promise<void> {
    let isDone = false;
    start(() => this.#change(() => isDone = true));
    return this.#until(() => isDone);
  }

  async #until(isSo: () => boolean): Promise<void> {
    while (!isSo()) {
      if (this.#isClosed) throw new Error("the connection is closed");
      await new Promise<void>((resolve) => this.#waiters.push(resolve));
    }
  }

  #change(action: () => void): void {
    action();
    for (const resolve of this.#waiters.splice(0)) resolve();
  }
}
