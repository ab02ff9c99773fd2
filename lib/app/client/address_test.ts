import { assertEquals, assertThrows } from "@std/assert";
import { UsageError } from "../../base/errors.ts";
import { formatAddress, parseAddress } from "./address.ts";

Deno.test("an address is read in each form that people type", () => {
  const cases = [
    [[], undefined, 4000],
    [["5000"], undefined, 5000],
    [[":5000"], undefined, 5000],
    [["mud.example"], "mud.example", 4000],
    [["mud.example:23"], "mud.example", 23],
    [["10.0.0.7", "23"], "10.0.0.7", 23],
    [["telnet://mud.example:23/"], "mud.example", 23],
    [["::1"], "::1", 4000],
    [["fe80::1:23", "24"], "fe80::1:23", 24],
    [["[::1]:23"], "::1", 23],
  ];
  for (const [words, host, port] of cases) assertEquals(parseAddress(words, false), { host, port });
});

Deno.test("TLS has its own default port", () => {
  assertEquals(parseAddress(["mud.example"], true).port, 4001);
});

Deno.test("a wrong address is a usage error that names the fault", () => {
  const cases = [
    [["host:0"], 'not "0"'],
    [["host:"], 'not ""'],
    [["host", "65536"], 'not "65536"'],
    [["host", "1e3"], 'not "1e3"'],
    [["host:1", "2"], "two ports"],
    [["host", "1", "2"], 'unexpected "2"'],
    [["http://host:8080/"], "for a browser"],
    [["ann@host"], "not an address"],
  ];
  for (const [words, cause] of cases) {
    assertThrows(() => parseAddress(words, false), UsageError, cause);
  }
});

Deno.test("an IPv6 address is shown in brackets", () => {
  assertEquals(formatAddress("::1", 4000), "[::1]:4000");
});
