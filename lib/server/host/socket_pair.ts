import type { Socket } from "./socket_pipe.ts";

/** Bytes on their way from one end to the other. A write waits until all of it has been read. */
class Channel {
  #bytes: Uint8Array = new Uint8Array();
  #isClosed = false;
  #waiters: (() => void)[] = [];

  async read(buffer: Uint8Array): Promise<number | null> {
    while (this.#bytes.length === 0) {
      if (this.#isClosed) return null;
      await this.#nextChange();
    }
    const taken = this.#bytes.subarray(0, buffer.length);
    buffer.set(taken);
    this.#bytes = this.#bytes.subarray(taken.length);
    this.#changed();
    return taken.length;
  }

  /** As with a socket, one write at a time. */
  async write(bytes: Uint8Array): Promise<number> {
    if (this.#isClosed) throw new Error("the connection is closed");
    this.#bytes = bytes;
    this.#changed();
    while (this.#bytes.length > 0 && !this.#isClosed) await this.#nextChange();
    return bytes.length;
  }

  close(): void {
    this.#isClosed = true;
    this.#changed();
  }

  #nextChange(): Promise<void> {
    return new Promise((resolve) => this.#waiters.push(resolve));
  }

  #changed(): void {
    for (const resolve of this.#waiters.splice(0)) resolve();
  }
}

/** Two ends of a connection in memory, which is how `--play` joins its own server. */
export function socketPair(): [Socket, Socket] {
  const end = (incoming: Channel, outgoing: Channel): Socket => ({
    read: (buffer) => incoming.read(buffer),
    write: (bytes) => outgoing.write(bytes),
    closeWrite: () => Promise.resolve(outgoing.close()),
    close() {
      incoming.close();
      outgoing.close();
    },
  });
  const [there, back] = [new Channel(), new Channel()];
  return [end(back, there), end(there, back)];
}
