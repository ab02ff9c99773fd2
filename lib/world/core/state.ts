// What a mechanic keeps in memory. None of it is saved or undone: use a value for that.
import type { PlayerKey } from "../../game/game.ts";
import type { GameWorld } from "./game_world.ts";
import type { Turn } from "./turn.ts";

function stateOf<State>(make: (world: GameWorld) => State): (world: GameWorld) => State {
  const boxes = new WeakMap<GameWorld, { state: State }>();
  return (world) => {
    let box = boxes.get(world);
    if (box && world.memory.has(box)) return box.state;
    if (box) box.state = make(world);
    else boxes.set(world, box = { state: make(world) });
    world.memory.add(box);
    return box.state;
  };
}

/**
 * Declares state that each game has its own copy of, made when it is first asked for. The solver
 * can put back maps, sets, arrays and an object's fields, but not `#private` ones.
 */
export function worldState<State>(make: () => State): (world: GameWorld) => State {
  return stateOf(() => make());
}

let turnSlots = 0;

/** Declares state that lasts for one turn. */
export function turnState<State>(make: () => State): (turn: Turn) => State;
// A WeakMap keyed by turns would slow every garbage collection.
export function turnState(make: () => unknown): (turn: Turn) => unknown {
  const slot = turnSlots++;
  return (turn) => (turn.states ??= [])[slot] ??= make();
}

const playerTables = worldState(() => new Set<Map<PlayerKey, unknown>>());

/** Declares a table whose entry for a player goes when they leave the game or are destroyed. */
export function playerState<Entry>(): (world: GameWorld) => Map<PlayerKey, Entry> {
  return stateOf((world: GameWorld) => {
    const table = new Map<PlayerKey, Entry>();
    playerTables(world).add(table);
    return table;
  });
}

/** Declares state once for each area. Those that are open share the main world's. */
export function perArea<State>(
  declare: () => (world: GameWorld) => State,
): (world: GameWorld) => State {
  const main = declare();
  const byArea = worldState(() => new Map<string, (world: GameWorld) => State>());
  return (world) => {
    const { scope } = world;
    if (scope === undefined || world.attributes.openAreas.has(scope)) return main(world);
    const state = byArea(world).get(scope) ?? declare();
    byArea(world).set(scope, state);
    return state(world);
  };
}

export function forgetPlayer(world: GameWorld, player: PlayerKey): void {
  for (const table of playerTables(world)) table.delete(player);
}
