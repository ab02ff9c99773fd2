import { assertEquals, assertStringIncludes } from "@std/assert";
import { feed, startClient } from "./client_testing.ts";
import { Server } from "./server_testing.ts";

Deno.test("Clockwork's walkthrough, piped through mugClient, wins", async () => {
  const walk = await Deno.readFile(new URL("../../../testdata/clockwork.walk", import.meta.url));
  const args = ["--world", "clockwork", "--seed", "1", "--save", "/dev/null"];
  await using server = await Server.start(".", args);
  const { code, stdout } = await feed(startClient([`127.0.0.1:${server.port}`]), walk);
  assertEquals(code, 0);
  assertStringIncludes(stdout, "You have won");
  assertEquals(stdout.match(/^(?:You can't go|You see no|Which one).*/gm), null);
});
