// Two players who share a walkthrough: each plays a stretch, and hands everything on to the other.
import { Party } from "../../lib/story/shared/party_testing.ts";
import { send } from "./replay.ts";

/** The walkthrough is cut into about this many stretches. */
const STRETCHES = 6;

export interface Relay {
  readonly replies: readonly string[];
  /** How many of the commands each player typed. */
  readonly shares: readonly number[];
  readonly handovers: number;
}

export function relay(party: Party, commands: readonly string[]): Relay {
  const names = ["Ann", "Bob"];
  const shares = [0, 0];
  let [handovers, stretch] = [0, 0];
  for (const name of names) party.join(name);
  const replies = commands.map((command) => {
    const [worker, next] = [names[handovers % 2], names[(handovers + 1) % 2]];
    const reply = send(party, worker, command);
    shares[handovers % 2]++;
    if (++stretch >= commands.length / STRETCHES && canHandOver(party, worker, next, reply)) {
      handOver(party, worker, next);
      [handovers, stretch] = [handovers + 1, 0];
    }
    return reply;
  });
  return { replies, shares, handovers };
}

/** Tried on a copy. A story may not let go of a thing, and then the same player carries on. */
function canHandOver(party: Party, worker: string, next: string, reply: string): boolean {
  if (/[?:]$/.test(reply)) return false;
  const copy = new Party(party.bytes, party.seed, party.game.snapshot());
  for (const name of [next, worker]) copy.join(name);
  const things = (name: string) => copy.type(name, "inventory").split(/\W+/).sort().join();
  copy.type(next, "lead");
  const before = things(worker);
  handOver(copy, worker, next);
  copy.type(worker, "lead");
  return copy.carriedBy(worker).length === 0 && things(next) === before;
}

function handOver(party: Party, worker: string, next: string): void {
  party.type(next, `join ${worker}`);
  party.type(next, "lead");
  const worn = party.type(worker, "inventory").split("\n").filter((line) => /\bworn\b/.test(line));
  for (const { handle } of party.game.status(worker.toLowerCase()).inventory.toReversed()) {
    party.type(worker, `give ${handle} to ${next}`);
    if (worn.some((line) => line.toLowerCase().includes(handle))) {
      party.type(next, `wear ${handle}`);
    }
  }
}
