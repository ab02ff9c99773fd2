import type { ByteReceiver, SocketEnd } from "../session/transport.ts";
import { REAL_CLOCK, within } from "./clock.ts";

/** An idle connection's buffer is most of its memory, so it grows only while input is pouring in. */
const [SMALL_READ, LARGE_READ] = [1024, 16_384];
/** How long a closing connection has to take its last output, and then to close its own side. */
const [SEND_PATIENCE, CLOSE_PATIENCE] = [3000, 300];
/** Milliseconds that all the sockets which pour in input may take between them, before a pause. */
const BULK_TIME = 2;

let bulkQueue = Promise.resolve();
let bulkTimeUsed = 0;

/**
 * A read that is ready at once gives nobody else a turn. So sockets that pour in input queue for
 * one read at a time, however many they are, and pause when they have used their time.
 */
function nextBulkTurn(timeUsed: number): Promise<void> {
  return bulkQueue = bulkQueue.then(() => {
    bulkTimeUsed += timeUsed;
    if (bulkTimeUsed < BULK_TIME) return REAL_CLOCK.yieldTurn();
    bulkTimeUsed = 0;
    return REAL_CLOCK.sleep(1);
  });
}

/** A connection, or its like in memory. */
export interface Socket {
  read(buffer: Uint8Array): Promise<number | null>;
  write(bytes: Uint8Array): Promise<number>;
  close(): void;
  closeWrite(): Promise<void>;
}

/** Serves a socket until both sides are done with it. Nothing that the peer does can throw. */
export class SocketPipe implements SocketEnd {
  readonly #socket: Socket;
  readonly #onClose: (() => void) | undefined;
  readonly #reading: Promise<void>;
  #writing: Promise<void> | undefined;
  #unfinishedWrites = 0;

  constructor(socket: Socket, serve: (pipe: SocketEnd) => ByteReceiver, onClose?: () => void) {
    this.#socket = socket;
    this.#onClose = onClose;
    this.#reading = this.#read(serve(this));
  }

  write(bytes: Uint8Array): Promise<void> {
    const earlier = this.#unfinishedWrites++ > 0 ? this.#writing : undefined;
    return this.#writing = this.#send(bytes, earlier);
  }

  async close(): Promise<void> {
    await within(SEND_PATIENCE, Promise.resolve(this.#writing));
    // Closing with input unread would reset the connection, and could destroy the last reply.
    await within(CLOSE_PATIENCE, this.#socket.closeWrite().then(() => this.#reading, () => {}));
    this.destroy();
    this.#onClose?.();
  }

  destroy(): void {
    try {
      this.#socket.close();
    } catch {
      // It is closed already.
    }
  }

  async #send(bytes: Uint8Array, earlier: Promise<void> | undefined): Promise<void> {
    if (earlier) await earlier;
    try {
      for (let sent = 0; sent < bytes.length;) {
        sent += await this.#socket.write(sent === 0 ? bytes : bytes.subarray(sent));
      }
    } catch {
      // The peer has gone. Reading finds that out, after the lines that it did send.
    }
    this.#unfinishedWrites--;
  }

  async #read(receiver: ByteReceiver): Promise<void> {
    let buffer = new Uint8Array(SMALL_READ);
    try {
      for (let count; (count = await this.#socket.read(buffer)) !== null;) {
        const isBulk = count >= SMALL_READ;
        const startedAt = isBulk ? REAL_CLOCK.now() : 0;
        const full = receiver.push(buffer.subarray(0, count));
        if (isBulk) await nextBulkTurn(REAL_CLOCK.now() - startedAt);
        if (full) await full;
        const size = isBulk ? LARGE_READ : SMALL_READ;
        if (size !== buffer.length) buffer = new Uint8Array(size);
      }
      receiver.end();
    } catch {
      receiver.abort();
    }
  }
}
