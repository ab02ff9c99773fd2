import { causeOf, explained, InputError } from "../../base/errors.ts";
import { type Address, formatAddress } from "./address.ts";

export interface Tls {
  /** Certificates in PEM form, trusted beside the usual authorities. */
  readonly caCerts: string[];
}

/** Nothing listens at the address. */
export class NoServerError extends InputError {}

const LOOPBACK = "127.0.0.1";
const RETRY_FOR_MS = 3000;
const RETRY_EVERY_MS = 50;
const ANSWER_WITHIN_MS = 15_000;

/** What the TLS library's complaints mean to a player. */
const TLS_CAUSES: readonly [RegExp, string][] = [
  [
    /UnknownIssuer|BadSignature/,
    "its certificate is not trusted; if it is self-signed, get a copy and add --ca FILE",
  ],
  [
    /CaUsedAsEndEntity/,
    "its certificate is an authority's; its host must make one with basicConstraints=CA:FALSE",
  ],
  [/NotValidForName|not valid for name/, "its certificate is for another host name"],
  [/expired/i, "its certificate has expired"],
  [/corrupt message|handshake eof/i, "that port does not speak TLS; try without --tls"],
];

export function nameOf({ host, port }: Address): string {
  return formatAddress(host ?? LOOPBACK, port);
}

/** Connects, retrying for a while if refused, since scripts start both programs at once. */
export async function connect(address: Address, tls: Tls | undefined): Promise<Deno.Conn> {
  const socket = await connectPatiently(address);
  socket.setNoDelay(true);
  // A server that vanishes without a word is then noticed, and routers keep an idle game open.
  socket.setKeepAlive(true);
  if (!tls) return socket;
  try {
    const secure = await Deno.startTls(socket, { hostname: address.host ?? "localhost", ...tls });
    await inTime(secure.handshake());
    return secure;
  } catch (error) {
    const cause = TLS_CAUSES.find(([pattern]) => pattern.test(causeOf(error)))?.[1];
    throw explained(`no secure connection to ${nameOf(address)}`, cause ?? error);
  }
}

async function connectPatiently(address: Address): Promise<Deno.TcpConn> {
  const host = address.host ?? LOOPBACK;
  // "localhost" may mean ::1 first, where the server does not listen unless it is told to.
  const hostnames = host.toLowerCase() === "localhost" ? [LOOPBACK, host] : [host];
  const deadline = Date.now() + RETRY_FOR_MS;
  for (let attempt = 0; Date.now() < deadline; attempt++) {
    try {
      const hostname = hostnames[attempt % hostnames.length];
      return await inTime(Deno.connect({ hostname, port: address.port }));
    } catch (error) {
      if (!(error instanceof Deno.errors.ConnectionRefused)) {
        const isUnknown = /lookup address|no such host|ENOTFOUND|EAI_/i.test(causeOf(error));
        const cause = isUnknown ? "no host of that name was found" : error;
        throw explained(`cannot reach ${nameOf(address)}`, cause);
      }
    }
    await new Promise((resolve) => setTimeout(resolve, RETRY_EVERY_MS));
  }
  throw new NoServerError(`no server at ${nameOf(address)}; is mugServer running there?`);
}

/** The system would wait for minutes on a host that is off, or behind a firewall. */
function inTime<T>(work: Promise<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    const late = new Error(`no answer in ${ANSWER_WITHIN_MS / 1000} s`);
    const timer = setTimeout(() => reject(late), ANSWER_WITHIN_MS);
    work.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}
