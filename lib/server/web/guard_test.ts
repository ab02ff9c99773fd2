import { assertEquals } from "@std/assert";
import { objectionTo } from "./guard.ts";

function admits(bound: string, host: string, origin?: string): boolean {
  return objectionTo(new URL(`http://${host}/ws`), origin, { host: bound }) === undefined;
}

Deno.test("a server on loopback answers only to the names of loopback", () => {
  const own = ["localhost:80", "LOCALHOST", "127.0.0.1:8080", "[::1]:8080"];
  const foreign = ["mug.example", "localhost.mug.example", "127.0.0.1.mug.example:80"];
  for (const bound of ["127.0.0.1", "localhost", "::1"]) {
    assertEquals([...own, ...foreign].filter((host) => admits(bound, host)), own);
  }
});

Deno.test("a server on the network answers to any name", () => {
  assertEquals(admits("0.0.0.0", "mug.example", "https://mug.example"), true);
});

Deno.test("an Origin must be the server's own, port included", () => {
  const origins = ["http://localhost:8080", "http://localhost:9", "http://mug.example", "null"];
  for (const bound of ["127.0.0.1", "0.0.0.0"]) {
    assertEquals(origins.filter((origin) => admits(bound, "localhost:8080", origin)), [origins[0]]);
  }
});
