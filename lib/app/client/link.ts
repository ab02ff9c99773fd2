import type { Socket } from "../../server/host/socket_pipe.ts";

/** A connection to a server. */
export type ClientLink = Omit<Socket, "closeWrite">;

/** Passes on all that `source` has to give. A reset connection is just its end. */
export async function readEach(
  source: ClientLink,
  receive: (bytes: Uint8Array) => void,
): Promise<void> {
  const buffer = new Uint8Array(65536);
  while (true) {
    const count = await source.read(buffer).catch(() => null);
    if (count === null) return;
    receive(buffer.subarray(0, count));
  }
}

/** A function that writes to `link` whole and in order. It never fails: reading finds the cause. */
export function senderTo(link: ClientLink): (bytes: Uint8Array) => void {
  let written = Promise.resolve();
  return (bytes) => {
    written = written.then(async () => {
      for (let at = 0; at < bytes.length;) at += await link.write(bytes.subarray(at));
    }).catch(() => {});
  };
}
