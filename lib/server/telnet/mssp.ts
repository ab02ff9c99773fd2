import { Option, subnegotiation } from "./telnet.ts";

const [VARIABLE, VALUE] = ["\x01", "\x02"];

/** The frame that tells a MUD listing about the server. */
export function msspFrame(facts: Readonly<Record<string, string | number>>): Uint8Array {
  const pairs = Object.entries(facts).map(([name, value]) => `${VARIABLE}${name}${VALUE}${value}`);
  return subnegotiation(Option.MSSP, new TextEncoder().encode(pairs.join("")));
}

/** The same as plain text, for a crawler that sends the line `MSSP-REQUEST`. */
export function msspText(facts: Readonly<Record<string, string | number>>): string {
  const lines = Object.entries(facts).map(([name, value]) => `${name}\t${value}`);
  return ["", "MSSP-REPLY-START", ...lines, "MSSP-REPLY-END", ""].join("\r\n");
}
