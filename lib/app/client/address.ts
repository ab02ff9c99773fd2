import { UsageError } from "../../base/errors.ts";

export interface Address {
  /** Undefined when the user named none, which means this machine. */
  readonly host: string | undefined;
  readonly port: number;
}

const PLAIN_PORT = 4000;
const TLS_PORT = 4001;

/** Reads `[HOST[:PORT]] [PORT]`. An IPv6 address needs brackets only when `:PORT` follows. */
export function parseAddress(words: readonly string[], usesTls: boolean): Address {
  if (words.length > 2) throw new UsageError(`unexpected "${words[2]}" after the host and port`);
  const [host, attachedPort] = splitHostAndPort(words[0] ?? "");
  if (attachedPort !== undefined && words.length > 1) {
    throw new UsageError(`two ports were given, ${attachedPort} and ${words[1]}`);
  }
  const port = attachedPort ?? words.at(1);
  const usualPort = usesTls ? TLS_PORT : PLAIN_PORT;
  return { host: host || undefined, port: port === undefined ? usualPort : parsePort(port) };
}

/** `host:port` as a user would type it. */
export function formatAddress(host: string, port: number): string {
  return host.includes(":") ? `[${host}]:${port}` : `${host}:${port}`;
}

function splitHostAndPort(word: string): [host: string, port?: string] {
  if (/^https?:\/\//i.test(word)) {
    throw new UsageError(`${word} is for a browser; give the game's HOST:PORT instead`);
  }
  const text = word.replace(/^telnet:\/\/(.*?)\/?$/i, "$1");
  if (/^\d+$/.test(text)) return ["", text];
  if (/^[\da-f]*:[\da-f]*:[\da-f:.]*(?:%\w+)?$/i.test(text)) return [text];
  const parts = /^(?:\[([\w:.%]+)\]|([^\s:/@[\]]*))(?::([^:]*))?$/.exec(text);
  if (!parts) throw new UsageError(`"${word}" is not an address like example.org:4000`);
  return [parts[1] ?? parts[2], parts[3]];
}

function parsePort(text: string): number {
  const port = /^\d+$/.test(text) ? Number(text) : 0;
  if (port >= 1 && port <= 65535) return port;
  throw new UsageError(`a port is a whole number from 1 up to 65535, not "${text}"`);
}
