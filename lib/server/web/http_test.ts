import { assert, assertEquals } from "@std/assert";
import { Random } from "../../die/random.ts";
import { upgradeRequest } from "./frames_testing.ts";
import { REQUEST_LIMIT, RequestReader } from "./http.ts";

/** The refusal's status, or the request, or nothing if it is unfinished. */
function read(text: string | Uint8Array, random?: Random) {
  const bytes = typeof text === "string" ? new TextEncoder().encode(text) : text;
  const reader = new RequestReader();
  for (let at = 0, size; at < bytes.length; at += size) {
    size = random ? 1 + random.below(9) : bytes.length;
    const received = reader.push(bytes.subarray(at, at + size));
    if (!received) continue;
    if ("refusal" in received) return received.refusal.status;
    const { method, url, headers } = received.request;
    const unread = received.rest.length + bytes.subarray(at + size).length;
    return { method, url: url.href, headers: [...headers], unread };
  }
}

Deno.test("a request ends at its blank line, with either kind of line end", () => {
  const request = "GET /a?b HTTP/1.1\nHOST:h:8\nVia: 1 \nvia:\t2\n\nxyz";
  const headers = [["host", "h:8"], ["via", "1, 2"]];
  for (const text of [request, request.replaceAll("\n", "\r\n")]) {
    assertEquals(read(text), { method: "GET", url: "http://h:8/a?b", headers, unread: 3 });
  }
  assertEquals(read("GET / HTTP/1.1\r\nHost: h\r\n"), undefined);
});

Deno.test("a whole URL gives the host, and empty lines before a request are passed over", () => {
  const urlOf = (start) => read(`${start} HTTP/1.1\r\nHost: other\r\n\r\n`, new Random(1)).url;
  assertEquals(urlOf("GET http://h:8/a?b"), "http://h:8/a?b");
  assertEquals(urlOf("GET HTTP://h?b"), "http://h/?b");
  assertEquals(urlOf("\r\n\r\n\nGET //a"), "http://other//a");
  assertEquals(read("\r\n\r\n"), undefined);
  assertEquals(read("\r\n".repeat(REQUEST_LIMIT)), 431);
});

Deno.test("what is not a request is refused", () => {
  const hosts = ["", "Host: a\nHost: b\n", "Host: a@b\n", "Host: a/b\n", "Host: a:99999\n"];
  const bad = [
    "\x16\x03\x01",
    "PRI * HTTP/2.0\n\n",
    "GET / HTTP/1.1\nHost: a\n folded\n\n",
    "GET / HTTP/1.1\nHost : a\n\n",
    "GET http://a/ HTTP/1.1\n\n",
    ...["http:///", "http://me@a/", "ftp://a/", "a"].map((it) => `GET ${it} HTTP/1.1\nHost: a\n\n`),
    ...hosts.map((host) => `GET / HTTP/1.1\n${host}\n`),
  ];
  assertEquals(bad.map((text) => read(text)), bad.map(() => 400));
  assertEquals(read(`GET /${"a".repeat(REQUEST_LIMIT)}`), 431);
});

Deno.test("a damaged request reads the same wherever it is cut, and never throws", () => {
  const random = new Random(3);
  const kinds = new Set();
  for (let round = 0; round < 2000; round++) {
    const bytes = new TextEncoder().encode(upgradeRequest("localhost:8080"));
    for (let count = random.below(4); count >= 0; count--) {
      const byte = random.below(2) ? random.below(256) : "\r\n :/".charCodeAt(random.below(5));
      bytes[random.below(bytes.length)] = byte;
    }
    assertEquals(read(bytes, random), read(bytes));
    kinds.add(typeof read(bytes));
  }
  assert(kinds.size === 3);
});
