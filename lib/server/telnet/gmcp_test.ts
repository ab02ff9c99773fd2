import { assertEquals } from "@std/assert";
import { gmcpFrame, parseGmcp } from "./gmcp.ts";

const parse = (text) => parseGmcp(new TextEncoder().encode(text));

Deno.test("a GMCP frame is read back as it was written", () => {
  for (const data of [{ name: "café\nÿ", exits: { north: 1 } }, ["Mug 1"], null, undefined]) {
    const frame = gmcpFrame("Room.Info", data);
    assertEquals([...frame.slice(0, 3), ...frame.slice(-2)], [255, 250, 201, 255, 240]);
    assertEquals(parseGmcp(frame.slice(3, -2)), { name: "Room.Info", data });
  }
});

Deno.test("a GMCP body needs no space before it", () => {
  assertEquals(parse('Core.Hello{"client":"x"}'), { name: "Core.Hello", data: { client: "x" } });
});

Deno.test("a GMCP message with no name or a broken body is ignored", () => {
  for (const text of ["", " ", "{}", "Core.Hello {"]) assertEquals(parse(text), undefined);
});
