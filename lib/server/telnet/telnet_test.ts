import { assert, assertEquals } from "@std/assert";
import { Random } from "../../die/random.ts";
import { DO, GA, IAC, IP, negotiation, Option, SB, SE, subnegotiation } from "./telnet.ts";
import { TelnetParser, WILL } from "./telnet.ts";

function eventsOf(chunks, cap = undefined) {
  const events = [];
  const parser = new TelnetParser({
    data: (bytes) => events.push(...bytes),
    command: (code) => events.push({ code }),
    negotiate: (verb, option) => events.push({ verb, option }),
    subnegotiate: (option, payload) => events.push({ option, payload: [...payload] }),
  }, cap);
  for (const chunk of chunks) parser.push(Uint8Array.from(chunk));
  return events;
}

Deno.test("commands are taken out of the data, and a doubled IAC is data", () => {
  assertEquals(
    eventsOf([[97, IAC, IP, ...negotiation(DO, Option.TIMING_MARK), IAC, IAC, 98]]),
    [97, { code: IP }, { verb: DO, option: 6 }, 255, 98],
  );
});

Deno.test("a window size may hold a doubled IAC", () => {
  const frame = subnegotiation(Option.NAWS, Uint8Array.of(0, 255, 0, 24));
  assertEquals([...frame], [IAC, SB, 31, 0, 255, 255, 0, 24, IAC, SE]);
  assertEquals(eventsOf([frame]), [{ option: 31, payload: [0, 255, 0, 24] }]);
});

Deno.test("a subnegotiation over the cap is dropped whole, and the stream goes on", () => {
  const frame = (length) => subnegotiation(1, new Uint8Array(length));
  assertEquals(eventsOf([frame(4), frame(3), [97]], 3), [{ option: 1, payload: [0, 0, 0] }, 97]);
});

Deno.test("a command ends a subnegotiation that was never closed", () => {
  assertEquals(eventsOf([[IAC, SB, 1, 2, IAC, GA, 97]]), [{ code: GA }, 97]);
});

Deno.test("a chunk with no IAC is passed on without a copy", () => {
  const chunk = Uint8Array.of(1, 2, 3);
  let received;
  new TelnetParser({ data: (bytes) => received = bytes }).push(chunk);
  assert(received === chunk);
});

Deno.test("any split of a stream gives the same events", () => {
  const random = new Random(1);
  const alphabet = [IAC, IAC, IAC, SB, SE, WILL, GA, 0, 97];
  for (let round = 0; round < 500; round++) {
    const stream = Array.from({ length: 60 }, () => random.choose(alphabet));
    const chunks = [];
    for (const rest = [...stream]; rest.length > 0;) chunks.push(rest.splice(0, random.below(5)));
    assertEquals(eventsOf(chunks, 4), eventsOf([stream], 4));
  }
});
