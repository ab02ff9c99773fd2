// The two sides of a socket, as the protocols see them.

/** Takes what a client sends. */
export interface ByteReceiver {
  /** If it returns a promise, push no more until that settles. It may alter `bytes`. */
  push(bytes: Uint8Array): Promise<void> | undefined;
  /** The client will send no more. */
  end(): void;
  /** The link has broken. */
  abort(): void;
}

/** The far end of a stream of bytes. Neither method rejects. */
export interface Pipe {
  write(bytes: Uint8Array): Promise<void>;
  close(): Promise<void>;
}

export interface SocketEnd extends Pipe {
  /** Closes at once, and abandons what is unsent. */
  destroy(): void;
}
