// Finds out who is behind a request that a reverse proxy has passed on.
import { isIP } from "node:net";
import { isLoopback } from "../session/limits.ts";
import type { HttpRequest } from "./http.ts";

const PROXY_HEADER =
  /^(?:via|forwarded|x-(?:forwarded|original)-.*|.*-(?:real|client|connecting)-ip)$/;

/** The address that the nearest proxy saw. Any before it are the client's own claims. */
export function forwardedAddress({ headers }: HttpRequest): string | undefined {
  const last = headers.get("x-forwarded-for")?.split(",").at(-1)?.trim() ?? "";
  // Some proxies add the port, and some write IPv4 as IPv6.
  const address = last.replace(/^\[(.*)\](?::\d+)?$|^([\d.]+):\d+$/, "$1$2")
    .toLowerCase().replace(/^::ffff:(?=\d+\.)/, "");
  return isIP(address) ? address : undefined;
}

/** Whether a request to `port` on loopback looks as if it began somewhere else. */
export function showsProxy({ url, version, headers }: HttpRequest, port: number): boolean {
  const names = [...headers.keys()];
  const comesBeforeHost = (name: string) => names.indexOf(name) < names.indexOf("host");
  // nginx adds no header by default, but it writes those that it was told to set before Host, and
  // the client's after it. A client that puts Host late puts its key before it too.
  const isInNginxOrder = headers.has("connection") && comesBeforeHost("connection") &&
    !comesBeforeHost("sec-websocket-key");
  const isOtherPort = Number(url.port || 80) !== port;
  return version === "1.0" || isInNginxOrder || isOtherPort || !isLoopback(url.hostname) ||
    names.some((name) => PROXY_HEADER.test(name));
}
