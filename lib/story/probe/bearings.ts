// Story files do not say which object is the player, or where the location is kept.
import type { Machine, Snapshot } from "../zcode/machine.ts";
import { allObjects, ancestors } from "./tree.ts";
import { playFrom } from "./turn.ts";

export interface Bearings {
  /** The player's object. */
  readonly player: number;
  /** The room that the player is in, perhaps on a chair or in a boat. */
  readonly room: number;
  /** The globals that follow the player from room to room. */
  readonly locationGlobals: readonly number[];
  /** The same for the stack: ZILF's parser keeps the location in a local while it reads. */
  readonly locationCells: readonly number[];
}

const GLOBALS = Array.from({ length: 240 }, (_, index) => index);
const MOVES = ["n", "s", "e", "w", "u", "d", "out", "in", "ne", "nw", "se", "sw"];
const MAX_SUSPECTS = 24;
const TOKEN_COUNT = 6;
const PLAYER_NAME = /^(?:you|yourself|me|it|player|\(self object\))$/i;
/** Where Inform 6 writes its version, as in "6.41". */
const COMPILER_VERSION = 0x3c;

/** Finds the player by experiment, if the machine waits for a command. Leaves it as it was. */
export function findBearings(machine: Machine): Bearings | undefined {
  const prompt = machine.snapshot();
  const takesCommands = playFrom(machine, prompt, "i").stop === "line";
  machine.restore(prompt);
  const suspects = takesCommands ? suspectsIn(machine) : [];
  const player = whoCarries(machine, prompt, suspects) ?? whoMoves(machine, prompt, suspects);
  machine.restore(prompt);
  return player === undefined ? undefined : bearingsOf(machine, player);
}

/** Goes by names alone, for a story that opens with a player who can neither carry nor move. */
export function guessBearings(machine: Machine): Bearings | undefined {
  const player = suspectsIn(machine).find((object) =>
    PLAYER_NAME.test(machine.objects.name(object))
  );
  return player === undefined ? undefined : bearingsOf(machine, player);
}

/** Puts the player in a room without the story's noticing: no arrival, and no turn. */
export function teleport(machine: Machine, bearings: Bearings, room: number): void {
  machine.objects.insert(bearings.player, room);
  for (const index of bearings.locationGlobals) machine.setGlobal(index, room);
  for (const cell of bearings.locationCells) machine.stack.cells[cell] = room;
}

export function globalsHolding(machine: Machine, value: number): number[] {
  return GLOBALS.filter((index) => machine.global(index) === value);
}

/** Objects that a global names, inside an object that a global names. The most named come first. */
function suspectsIn(machine: Machine): number[] {
  const { objects } = machine;
  const mentions = new Map<number, number>();
  for (const index of GLOBALS) {
    const value = machine.global(index);
    if (value >= 1 && value <= objects.count) mentions.set(value, (mentions.get(value) ?? 0) + 1);
  }
  return [...mentions]
    .filter(([object]) => ancestors(objects, object).some((holder) => mentions.has(holder)))
    .sort((a, b) => b[1] - a[1])
    .slice(0, MAX_SUSPECTS)
    .map(([object]) => object);
}

/** The outermost suspect whose new contents show in the inventory. */
function whoCarries(machine: Machine, prompt: Snapshot, suspects: number[]): number | undefined {
  const { objects } = machine;
  const loose = allObjects(objects).filter((object) =>
    objects.parent(object) !== 0 && objects.child(object) === 0 && !suspects.includes(object)
  );
  const step = Math.ceil(loose.length / TOKEN_COUNT);
  const tokens = loose.filter((_, index) => (loose.length - 1 - index) % step === 0);
  const inventoryWith = (holder: number) => {
    machine.restore(prompt);
    for (const token of tokens) objects.remove(token);
    for (const token of tokens) objects.insert(token, holder);
    return playFrom(machine, machine.snapshot(), "i").text;
  };
  const carried = (suspect: number) =>
    ancestors(objects, suspect).some((holder) => suspects.includes(holder) && shows(holder));
  const usual = inventoryWith(0);
  const shows = (suspect: number) => {
    const differs = inventoryWith(suspect) !== usual;
    machine.restore(prompt);
    return differs;
  };
  return suspects.find((suspect) => shows(suspect) && !carried(suspect));
}

/** The suspect that a direction moves, and that waiting does not. */
function whoMoves(machine: Machine, prompt: Snapshot, suspects: number[]): number | undefined {
  let isStuck = false;
  const placesAfter = (command: string) => {
    isStuck ||= playFrom(machine, prompt, command).stop === "budget";
    return suspects.map((suspect) => machine.objects.parent(suspect));
  };
  const usual = placesAfter("look");
  for (const move of suspects.length > 0 ? MOVES : []) {
    const places = placesAfter(move);
    if (isStuck) return undefined;
    const mover = suspects.find((_, index) =>
      places[index] !== usual[index] && places[index] !== 0 &&
      globalsHolding(machine, places[index]).length > 0
    );
    if (mover !== undefined) return mover;
  }
}

/** ZIL keeps all its rooms in one nameless object, so the room is not always the outermost. */
function roomAround(machine: Machine, player: number): number {
  const holders = ancestors(machine.objects, player).reverse();
  if (machine.story.version === 3 && holders.includes(machine.global(0))) return machine.global(0);
  const isInform = machine.memory.byte(COMPILER_VERSION) === "6".charCodeAt(0);
  const isRoom = (holder: number) =>
    globalsHolding(machine, holder).length > 0 && (isInform || machine.objects.name(holder) !== "");
  return holders.find(isRoom) ?? holders[holders.length - 1];
}

/** A counter may equal the room's number by chance. A move tells them apart, if there is one. */
function bearingsOf(machine: Machine, player: number): Bearings {
  const prompt = machine.snapshot();
  const room = roomAround(machine, player);
  let locationGlobals = globalsHolding(machine, room);
  let locationCells = localCells(machine).filter((cell) => machine.stack.cells[cell] === room);
  const hasLeft = (move: string) =>
    playFrom(machine, prompt, move).stop === "line" && machine.pc === prompt.pc &&
    !ancestors(machine.objects, player).includes(room);
  if (MOVES.some(hasLeft)) {
    locationGlobals = locationGlobals.filter((index) => machine.global(index) !== room);
    locationCells = locationCells.filter((cell) => machine.stack.cells[cell] !== room);
  }
  machine.restore(prompt);
  return { player, room, locationGlobals, locationCells };
}

/** Where on the stack the locals of the calls in progress lie. */
function localCells({ stack }: Machine): number[] {
  const whole = stack.copy();
  const cells: number[] = [];
  for (const { locals } of stack.frames().slice(1).reverse()) {
    cells.push(...locals.map((_, index) => stack.frame + index));
    stack.leave();
  }
  stack.restore(whole);
  return cells;
}
