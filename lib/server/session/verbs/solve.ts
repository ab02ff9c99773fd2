// A builder's `solve`. The search runs in slices, so the game goes on meanwhile.
import type { Step } from "../../../game/game.ts";
import { inSlices } from "../../../game/history/pacer.ts";
import type { Session } from "../session.ts";
import { type Answer, type Call, refusing, type SessionVerb } from "../verb.ts";

/** One search runs at a time, so a whole class costs no more memory than one builder. */
const queues = new WeakMap<Session, Promise<unknown>>();

function solve({ session, connection, player, text }: Call): Answer {
  const search = session.game.solve?.(player, text);
  if (!search) return refusing("Only a built world can be solved.");
  if ("refusal" in search) return refusing(...search.refusal);
  let reply = refusing("Not solved.");
  function* steps(job: Iterator<void, Step>): Iterable<void> {
    while (!connection.isClosing) {
      const step = job.next();
      if (step.done) return void (reply = step.value);
      yield;
    }
  }
  const work = (queues.get(session) ?? Promise.resolve())
    .then(() => inSlices(session.clock, steps(search.data)));
  queues.set(session, work.catch(() => {}));
  session.defer(connection, work, () => reply);
}

export const SOLVE: SessionVerb = {
  name: "solve",
  usage: ["solve [AREA]"],
  help: "Finds the commands that win your area or the world, or says what stands in the way. " +
    "It works on a copy, and changes nothing.",
  topic: "Building adventures",
  builderOnly: true,
  // Whoever watches the builder would see the answer.
  isPrivate: true,
  isOpenTo: ({ session, player }) => session.game.hasArea?.(player) ?? false,
  run: solve,
};
