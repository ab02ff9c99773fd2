// Checks each of the workshop's requests, and answers it. Only `run` changes anything.
import { clean, isLongerThan } from "../../base/clean.ts";
import { Engine } from "../engine.ts";
import { historyOf } from "../core/history.ts";
import { Turn } from "../core/turn.ts";
import { Refusal } from "../core/verb.ts";
import { BUILDER, type PlayerKey, QUIET } from "../../game/game.ts";
import { firstWord, verbName } from "../../game/verb.ts";
import { areaNamed } from "../areas/areas.ts";
import { keepsOrigins } from "../areas/origins.ts";
import { answer } from "../../server/session/answer.ts";
import { type Connection, TOO_LONG as TOO_LONG_LINE } from "../../server/session/connection.ts";
import type { Session } from "../../server/session/session.ts";
import { type Answer, refusing } from "../../server/session/verb.ts";
import { LINE_LIMIT } from "../../server/telnet/line_reader.ts";
import { heldBy } from "../tables/records.ts";
import { pastFor, rollOf } from "./classroom.ts";
import { fileOf, freshCopy } from "./copies.ts";
import { factsOf, inspected } from "./facts.ts";
import { fieldsOf } from "./fields.ts";
import { cut } from "./links.ts";
import { outlineOf } from "./outline.ts";
import type { Kind, Requests, Standing } from "./protocol.ts";
import { search } from "./search.ts";
import { Trials } from "./trials.ts";
import { suggestionsFor, vocabularyOf } from "./vocabulary.ts";

/** In characters. It is about ten printed pages. */
export const COMMAND_LIMIT = 32_000;
/** In bytes: a command, and its guard's copy of the old text, in any script. */
export const REQUEST_LIMIT = 400_000;

const KINDS: readonly Kind[] = ["room", "exit", "item", "player", "rule"];
const TOKEN = /^[\w-]{16,64}$/;
const TOO_LONG = `A command from the workshop holds at most ${COMMAND_LIMIT} characters.`;

/** One request. Its fields are whatever the client sent. */
interface Asking {
  readonly session: Session;
  readonly connection: Connection;
  readonly player: PlayerKey;
  readonly fields: ReadonlyMap<string, unknown>;
}

type Handlers = {
  readonly [Name in Exclude<keyof Requests, "run">]: (
    asking: Asking,
  ) => Requests[Name][1] | Promise<Requests[Name][1] | Refusal> | Refusal;
};

const HANDLERS: Handlers = {
  facts: (asking) =>
    inOwnArea(asking, (turn) => {
      const it = inspected(turn, textIn(asking, "subject"));
      return it instanceof Refusal ? it : factsOf(turn.world, it);
    }),
  search(asking) {
    const wanted = [asking.fields.get("kinds")].flat();
    const kinds = KINDS.filter((kind) => wanted.includes(kind));
    const [text, room] = [textIn(asking, "text"), asking.fields.get("room")];
    return inOwnArea(
      asking,
      ({ world, actor }) =>
        search(world, text, kinds, typeof room === "number" ? room : actor.room),
    );
  },
  outline(asking) {
    const text = textIn(asking, "text");
    if (isLongerThan(text, COMMAND_LIMIT)) return new Refusal(TOO_LONG);
    return inOwnArea(asking, (turn) => outlineOf(turn, text));
  },
  suggestions: (asking) => inOwnArea(asking, ({ world }) => suggestionsFor(world)),
  vocabulary: ({ session, player }) =>
    session.game instanceof Engine
      ? vocabularyOf(session.game.world.rulebook, session.verbsFor(player))
      : NOT_BUILT,
  standing: ({ session: { game }, player }) =>
    game instanceof Engine ? standingOf(game, player) : {},
  past(asking) {
    const { session, player, fields } = asking;
    const [count, area] = [fields.get("count"), textIn(asking, "area") || undefined];
    return pastFor(session, player, typeof count === "number" ? count : 1, area);
  },
  roll: ({ session, player }) => player === BUILDER ? rollOf(session) : ONLY_BUILDER,
  file(asking) {
    const { session: { game, clock }, player } = asking;
    const area = textIn(asking, "area") || undefined;
    if (!(game instanceof Engine)) return NOT_BUILT;
    const isOwn = area !== undefined && game.areasBuiltBy(player).includes(area);
    return player === BUILDER || isOwn ? fileOf(clock, game, area) : ONLY_BUILDER;
  },
  async trial(asking) {
    const { session, session: { game, clock }, player } = asking;
    const token = textIn(asking, "token");
    if (!TOKEN.test(token)) {
      return new Refusal("A trial needs a secret word of 16 to 64 characters.");
    }
    if (!(game instanceof Engine)) return NOT_BUILT;
    const seed = Math.floor(clock.now());
    const copy = await inOwnArea(asking, ({ world }) => freshCopy(clock, game, world.scope, seed));
    if (copy instanceof Refusal) return copy;
    Trials.of(session).start(player, token, copy);
    return true;
  },
};

const NOT_BUILT = new Refusal("This game is not a built world.");
const ONLY_BUILDER = new Refusal("Only Builder can see that.");

/** `json` is nothing if the request was too long to keep. */
export function answerRequest(
  session: Session,
  connection: Connection,
  json: string | undefined,
): Answer {
  const { player } = connection;
  if (player === undefined || !(player === BUILDER || session.game.hasArea?.(player))) {
    return refusing("The workshop is for builders.");
  }
  if (json === undefined) return refusing(TOO_LONG);
  const asking = { session, connection, player, fields: fieldsIn(parsedJson(json)) };
  const name = textIn(asking, "ask");
  if (name === "run") return run(asking);
  const handler = Object.entries(HANDLERS).find(([known]) => known === name)?.[1];
  const result = handler ? handler(asking) : new Refusal("That is not a request of the workshop.");
  if (!(result instanceof Promise)) return stepFor(result);
  session.defer<unknown>(connection, result, stepFor);
}

function stepFor(data: unknown): NonNullable<Answer> {
  return data instanceof Refusal ? { ...refusing(...data.lines), data: null } : { ...QUIET, data };
}

/** It goes the way of a typed line, with all the checks that those get. */
function run(asking: Asking): Answer {
  const { session, connection, fields } = asking;
  const line = textIn(asking, "line");
  if (isLongerThan(line, COMMAND_LIMIT)) return refusing(TOO_LONG);
  const name = verbName(firstWord(line)[0]);
  const isBuilding = session.verbsFor(BUILDER).some((it) => it.name === name && it.builderOnly);
  if (!isBuilding && isLongerThan(line, LINE_LIMIT)) {
    return void answer(session, connection, TOO_LONG_LINE);
  }
  const refusal = fields.has("guard") && refusalOfGuard(asking, fieldsIn(fields.get("guard")));
  if (refusal) return refusing(...refusal.lines);
  answer(session, connection, line);
}

function refusalOfGuard(asking: Asking, guard: ReadonlyMap<string, unknown>): Refusal | undefined {
  return inOwnArea(asking, (turn) => {
    const it = inspected(turn, textIn({ fields: guard }, "subject"));
    if (it instanceof Refusal) return it;
    const field = fieldsOf(turn.world, it).find(({ id }) => id === guard.get("id"));
    // The command for one field may repeat another, as `describe` does.
    const isSame = field?.text === guard.get("text") &&
      (!field || JSON.stringify(field.set) === JSON.stringify(guard.get("set")));
    return isSame ? undefined : new Refusal("That has just been changed, so nothing was done.");
  });
}

/** Reads the world as the builder does where they stand, if they may. */
function inOwnArea<T>({ session: { game }, player }: Asking, read: (turn: Turn) => T): T | Refusal {
  if (!(game instanceof Engine)) return NOT_BUILT;
  const { area, isAway } = standingOf(game, player);
  if (isAway) return new Refusal("You can build only inside your area.");
  return game.world.within(area, () => read(new Turn(game.world, player, "", true)));
}

function standingOf({ world }: Engine, player: PlayerKey): Standing {
  const name = world.areaOf(heldBy(player));
  const area = areaNamed(world, name);
  if (player !== BUILDER && !area?.builders.includes(player)) return { isAway: true };
  const { done, undone } = historyOf(world, player);
  const [undo, redo] = [done, undone].map((steps) => steps.at(-1)).map((it) => it && cut(it.line));
  return {
    area: name,
    isFrozen: player !== BUILDER && area?.isFrozen,
    undo,
    redo,
    isResettable: keepsOrigins(world),
  };
}

function parsedJson(json: string): unknown {
  try {
    return JSON.parse(json);
  } catch {
    return undefined;
  }
}

function fieldsIn(value: unknown): Map<string, unknown> {
  return new Map(typeof value === "object" && value ? Object.entries(value) : []);
}

/** A field that is missing, or no text, is "". */
function textIn({ fields }: Pick<Asking, "fields">, name: string): string {
  const value = fields.get(name);
  return typeof value === "string" ? clean(value).trim() : "";
}
