// Making an answer short, and easy to read.
import type { Job } from "../../base/job.ts";
import { wordsOf } from "../../game/match.ts";
import { withoutArticle } from "../../game/names.ts";
import { pathTo, type Position, type Simulator } from "./simulator.ts";

/** Types commands until the target is reached. Gives nothing if one is refused, or it never is. */
export function* replay(
  simulator: Simulator,
  from: Position,
  commands: readonly string[],
  isDone: () => boolean,
): Job<Position | undefined> {
  let position: Position | undefined = from;
  for (const command of commands) {
    position = simulator.type(position, command);
    if (!position || isDone()) return position;
    yield;
  }
}

/** Leaves out any run of commands that ends where it began, if the rest still wins. */
export function* shorten(
  simulator: Simulator,
  start: Position,
  end: Position,
  isDone: () => boolean,
  effort: number,
): Job<Position> {
  const limit = simulator.effort + effort;
  let path = [start, ...pathTo(end, start)];
  // From the end, where a trial is cheap, and where a cut may leave an earlier errand needless.
  for (let first = path.length - 2; first >= 0 && simulator.effort < limit; first--) {
    for (let last = path.length - 2; last > first && simulator.effort < limit; last--) {
      if (path[last].room !== path[first].room) continue;
      const rest = path.slice(last + 1).map(({ command }) => command);
      const shorter = yield* replay(simulator, path[first], rest, isDone);
      if (!shorter) continue;
      path = [start, ...pathTo(shorter, start)];
      last = path.length - 1;
    }
  }
  return path[path.length - 1];
}

/** The command that led to a position, with names in place of ids if that comes to just the same. */
export function withNames(simulator: Simulator, position: Position): string {
  const { parent = position, command } = position;
  simulator.goTo(parent);
  const named = (word: (name: string) => string) =>
    command.replace(/(?<= )#(\d+)\b/g, (handle, id) => {
      const name = simulator.world.item(Number(id))?.name;
      return name === undefined ? handle : word(name);
    });
  return [named(withoutArticle), named((name) => wordsOf(name).at(-1) ?? name)]
    .find((it) => it === command || isSame(simulator.type(parent, it), position)) ?? command;
}

function isSame(a: Position | undefined, b: Position): boolean {
  const outcome = ({ changes, dice }: Position) => JSON.stringify([changes, dice]);
  return a !== undefined && outcome(a) === outcome(b);
}
