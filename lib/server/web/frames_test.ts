import { assert, assertEquals } from "@std/assert";
import { joinBytes } from "../../base/bytes.ts";
import { Random } from "../../die/random.ts";
import { framed, FrameReader, Opcode } from "./frames.ts";
import { clientFrame, clientHeader } from "./frames_testing.ts";

/** What a reader finds in some bytes, cut at random or not at all. */
function read(bytes: Uint8Array, random?: Random) {
  const events: string[] = [];
  let message = "";
  const reader = new FrameReader({
    data: (piece) => message += `${piece},`,
    endOfMessage: () => {
      events.push(`message ${message.slice(0, -1)}`);
      message = "";
    },
    control: (opcode, payload) => events.push(`control ${opcode} ${payload}`),
    fault: () => events.push("fault"),
  });
  for (let at = 0, size; at < bytes.length; at += size) {
    size = random ? 1 + random.below(random.below(2) ? 4 : 3000) : bytes.length;
    reader.push(bytes.slice(at, at + size));
  }
  return events;
}

/** Messages in fragments, with pings among them, and the events that they should give. */
function conversation(random: Random, sizes: number[]) {
  const bytesOf = (length: number) => Uint8Array.from({ length }, () => random.below(256));
  const [frames, events] = [[] as Uint8Array[], [] as string[]];
  for (let messages = 1 + random.below(4); messages > 0; messages--) {
    const pieces = Array.from(
      { length: 1 + random.below(3) },
      () => bytesOf(sizes[random.below(sizes.length)]),
    );
    for (const [at, piece] of pieces.entries()) {
      if (random.below(3) === 0) {
        const ping = bytesOf(random.below(126));
        frames.push(clientFrame(ping, Opcode.PING));
        events.push(`control 9 ${ping}`);
      }
      const opcode = at === 0 ? 1 + random.below(2) : Opcode.CONTINUATION;
      frames.push(clientFrame(piece, opcode, at === pieces.length - 1));
    }
    events.push(`message ${joinBytes(pieces)}`);
  }
  return { bytes: joinBytes(frames), events };
}

Deno.test("the examples of RFC 6455, section 5.7", () => {
  const hello = new TextEncoder().encode("Hello");
  const masked = Uint8Array.of(0x81, 0x85, 0x37, 0xfa, 0x21, 0x3d, 0x7f, 0x9f, 0x4d, 0x51, 0x58);
  assertEquals(read(masked), [`message ${hello}`]);
  assertEquals(framed(Opcode.TEXT, [hello]), Uint8Array.of(0x81, 5, ...hello));
  const headerOf = (size: number) => [...framed(2, [new Uint8Array(size)]).subarray(0, -size)];
  assertEquals(headerOf(256), [0x82, 0x7e, 1, 0]);
  assertEquals(headerOf(65_536), [0x82, 0x7f, 0, 0, 0, 0, 0, 1, 0, 0]);
});

Deno.test("messages come out whole, however they are fragmented and cut", () => {
  const random = new Random(1);
  for (let round = 0; round < 300; round++) {
    const sizes = round < 5 ? [65_535, 65_536] : [0, 1, 5, 125, 126, 127, 700];
    const { bytes, events } = conversation(random, sizes);
    assertEquals(read(bytes, random), events);
  }
});

Deno.test("damaged frames give the same events wherever they are cut, and none after a fault", () => {
  const random = new Random(2);
  let faults = 0;
  for (let round = 0; round < 2000; round++) {
    const { bytes } = conversation(random, [0, 1, 3, 9]);
    for (let count = 0; count < 4; count++) bytes[random.below(bytes.length)] = random.below(256);
    const events = read(bytes);
    assertEquals(read(bytes, random), events);
    assert(!events.slice(0, -1).includes("fault"));
    if (events.includes("fault")) faults++;
  }
  assert(faults > 200 && faults < 1800, `${faults}`);
});

Deno.test("each way to break the protocol is a fault", () => {
  const broken = [
    framed(Opcode.TEXT, [Uint8Array.of(65)]),
    clientFrame("a", 0x40 | Opcode.TEXT),
    clientFrame("a", 3),
    clientFrame("a", Opcode.CONTINUATION),
    joinBytes([clientFrame("a", Opcode.TEXT, false), clientFrame("b")]),
    clientFrame("a", Opcode.PING, false),
    clientHeader(126, Opcode.PING),
  ];
  assertEquals(broken.map((bytes) => read(bytes)), broken.map(() => ["fault"]));
});
