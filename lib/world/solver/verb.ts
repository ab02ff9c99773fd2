// A builder's `solve`. It works on a copy, in slices, so the game goes on meanwhile.
import { InputError } from "../../base/errors.ts";
import { Engine } from "../engine.ts";
import { Refusal } from "../core/verb.ts";
import { BUILDER, QUIET, type Step } from "../../game/game.ts";
import { inSlices } from "../../game/history/pacer.ts";
import { type Area, areaAround, areaByName, areasBuiltBy } from "../areas/areas.ts";
import { keepsOrigins } from "../areas/origins.ts";
import type { ReplyFacts } from "../../server/session/screen.ts";
import type { Session } from "../../server/session/session.ts";
import { type Answer, type Call, refusing, type SessionVerb } from "../../server/session/verb.ts";
import { copierOf } from "./copy.ts";
import type { Solution } from "./solution.ts";
import { Solver, USUAL_SEED } from "./solve.ts";

/** One search runs at a time, so a whole class costs no more memory than one builder. */
const queues = new WeakMap<Session, Promise<unknown>>();

/** The area to solve. Nothing stands for the main world, which is only for Builder. */
function areaMeant({ world }: Engine, { player, text }: Call): Area | Refusal | undefined {
  const [around, own] = [areaAround(world, player), areasBuiltBy(world, player)];
  const named = text === "" ? undefined : areaByName(world, text);
  if (player === BUILDER || named instanceof Refusal) return named ?? around;
  return own.find(({ name }) => name === (named ?? around)?.name) ??
    (named ? new Refusal("You can solve only an area that you build.") : own[0]);
}

function solve(call: Call): Answer {
  const { session, connection, session: { game, clock } } = call;
  if (!(game instanceof Engine)) return refusing("Only a built world can be solved.");
  const area = areaMeant(game, call);
  if (area instanceof Refusal) return refusing(...area.lines);
  const copy = copierOf(game, area?.name);
  const job = new Solver({ open: () => copy(USUAL_SEED), area: area?.name }).run();
  let outcome: Solution | InputError | undefined;
  function* steps(): Iterable<void> {
    try {
      while (!outcome && !connection.isClosing) {
        const step = job.next();
        if (step.done) outcome = step.value;
        yield;
      }
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      outcome = error;
    }
  }
  const work = (queues.get(session) ?? Promise.resolve()).then(() => inSlices(clock, steps()));
  queues.set(session, work.catch(() => {}));
  const isAsBuilt = keepsOrigins(game.world);
  session.defer(connection, work, () => {
    if (!outcome || outcome instanceof InputError) {
      return refusing(`Not solved: ${outcome?.message}.`);
    }
    return replyFor(outcome, area, isAsBuilt);
  });
}

function replyFor(
  solution: Solution,
  area: Area | undefined,
  isAsBuilt: boolean,
): Step & ReplyFacts {
  const { verdict, commands, report, usesDice } = solution;
  const reply = [...report, ...commands.map((command) => `  ${command}`)];
  if (usesDice) {
    reply.push("Chance has a part in it, so these very commands may not win next time.");
  }
  if (!isAsBuilt) reply.push("This is for a new player, with things as play has left them.");
  return { ...QUIET, reply, refused: verdict !== "won", data: { ...solution, area: area?.name } };
}

export const SOLVE: SessionVerb = {
  name: "solve",
  usage: ["solve [AREA]"],
  help: "Finds the commands that win your area or the world, or says what stands in the way. " +
    "It works on a copy, and changes nothing.",
  topic: "Building adventures",
  builderOnly: true,
  liveOnly: true,
  // Whoever watches the builder would see the answer.
  isPrivate: true,
  isOpenTo: ({ session, player }) => session.game.hasArea?.(player) ?? false,
  run: solve,
};
