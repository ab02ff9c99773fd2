// As much of HTTP/1.1 (RFC 9112) as the page needs: one request to a connection, and no body.
// `Deno.serve` has no deadline for a request, and cannot hand over a socket.
import { joinBytes } from "../../base/bytes.ts";

/** The most bytes in a request. Cookies of other programs on the same host can be large. */
export const REQUEST_LIMIT = 32_768;

const [LF, CR] = [10, 13];
const REQUEST_LINE = /^([A-Z]+) ([!-~]+) HTTP\/(1\.[01])$/;
/** The target is a path, or a whole URL (section 3.2.2). */
const TARGET = /^(?:https?:\/\/([^/?]*)|(?=\/))(.*)$/i;
const HEADER_LINE = /^([\w!#$%&'*+.^`|~-]+):([^\r\0]*)$/;
const HOST = /^(?:[\w.-]+|\[[\da-f:.]+\])(?::\d+)?$/i;

const PHRASES = {
  101: "Switching Protocols",
  200: "OK",
  400: "Bad Request",
  403: "Forbidden",
  404: "Not Found",
  405: "Method Not Allowed",
  426: "Upgrade Required",
  429: "Too Many Requests",
  431: "Request Header Fields Too Large",
} as const;

export interface HttpRequest {
  readonly method: string;
  /** Its host is the Host header's, unless the target was a whole URL. */
  readonly url: URL;
  readonly version: string;
  /** By lower-case name, in the order sent. Repeated ones are joined by commas. */
  readonly headers: ReadonlyMap<string, string>;
}

export interface HttpResponse {
  readonly status: keyof typeof PHRASES;
  readonly headers?: Readonly<Record<string, string>>;
  readonly body?: string;
}

/** A request and the bytes that followed it, or the refusal of something else. */
export type Received = { request: HttpRequest; rest: Uint8Array } | { refusal: HttpResponse };

/** Gathers bytes up to the blank line that ends a request. */
export class RequestReader {
  readonly #decoder = new TextDecoder();
  #text = "";
  #size = 0;
  #isAtLineStart = false;

  /** Gives nothing while more is needed. */
  push(bytes: Uint8Array): Received | undefined {
    if (this.#text === "") {
      // Empty lines before a request are passed over (section 2.2), but count towards its size.
      const start = bytes.findIndex((byte) => byte !== CR && byte !== LF);
      this.#size += start < 0 ? bytes.length : start;
      bytes = bytes.subarray(start < 0 ? bytes.length : start);
      if (bytes.length > 0 && !/^[A-Z]/.test(String.fromCharCode(bytes[0]))) {
        return { refusal: { status: 400, body: "This port speaks plain HTTP, to a browser.\n" } };
      }
    }
    const end = bytes.findIndex((byte) => this.#endsRequest(byte)) + 1;
    const piece = bytes.subarray(0, end || bytes.length);
    this.#size += piece.length;
    if (this.#size > REQUEST_LIMIT) {
      return {
        refusal: { status: 431, body: `A request holds ${REQUEST_LIMIT} bytes at most.\n` },
      };
    }
    this.#text += this.#decoder.decode(piece, { stream: true });
    if (end === 0) return undefined;
    const request = parseRequest(this.#text);
    if (request) return { request, rest: bytes.subarray(end) };
    return { refusal: { status: 400, body: "That is not an HTTP/1.1 request.\n" } };
  }

  #endsRequest(byte: number): boolean {
    if (byte === LF && this.#isAtLineStart) return true;
    if (byte !== CR) this.#isAtLineStart = byte === LF;
    return false;
  }
}

function parseRequest(text: string): HttpRequest | undefined {
  const [first, ...lines] = text.split(/\r?\n/).slice(0, -2);
  const [, method, target = "", version] = REQUEST_LINE.exec(first) ?? [];
  const [, authority, path] = TARGET.exec(target) ?? [];
  const headers = new Map<string, string>();
  for (const line of lines) {
    const [, name, value] = HEADER_LINE.exec(line) ?? [];
    if (!name) return undefined;
    const earlier = headers.get(name.toLowerCase());
    headers.set(name.toLowerCase(), (earlier === undefined ? "" : `${earlier}, `) + value.trim());
  }
  const host = headers.get("host") ?? (version === "1.0" ? "localhost" : "");
  const address = `http://${authority ?? host}${path}`;
  const areHosts = [host, authority ?? host].every((it) => HOST.test(it));
  if (path === undefined || !areHosts || !URL.canParse(address)) return undefined;
  return { method, url: new URL(address), version, headers };
}

/** The answer to HEAD has the body's length, and no body. */
export function responseBytes(response: HttpResponse, method?: string): Uint8Array {
  const { status, headers, body } = response;
  const encoder = new TextEncoder();
  const content = encoder.encode(body);
  const framing = status === 101 ? {} : {
    "content-type": "text/plain; charset=utf-8",
    "content-length": content.length,
    connection: "close",
  };
  const fields = Object.entries({ ...framing, ...headers }).map(([name, it]) => `${name}: ${it}`);
  const head = [`HTTP/1.1 ${status} ${PHRASES[status]}`, ...fields, "", ""].join("\r\n");
  return joinBytes([encoder.encode(head), ...method === "HEAD" ? [] : [content]]);
}
