import { Option, subnegotiation } from "./telnet.ts";

export interface GmcpMessage {
  /** Such as `Room.Info`, in the sender's letter case. GMCP says that case does not matter. */
  readonly name: string;
  /** Undefined when the message has no body. */
  readonly data: unknown;
}

const encoder = new TextEncoder();
const decoder = new TextDecoder();

/** A whole telnet frame for a GMCP message. Undefined `data` sends the name alone. */
export function gmcpFrame(name: string, data: unknown): Uint8Array {
  const text = data === undefined ? name : `${name} ${JSON.stringify(data)}`;
  return subnegotiation(Option.GMCP, encoder.encode(text));
}

/** Reads a GMCP subnegotiation's payload. Undefined if it has no name, or its body is not JSON. */
export function parseGmcp(payload: Uint8Array): GmcpMessage | undefined {
  const parts = /^([\w.-]+)(.*)$/s.exec(decoder.decode(payload).trim());
  if (!parts) return undefined;
  const [, name, body] = parts;
  try {
    return { name, data: body === "" ? undefined : JSON.parse(body) };
  } catch {
    return undefined;
  }
}
