// Inform 7: the map is one array somewhere in memory, with a row for each room and a column for
// each direction. A cell holds a room, a door or 0.
import { oppositeDirection } from "../../game/directions.ts";
import type { Machine } from "../zcode/machine.ts";
import { type Destination, type Direction, type ExitTable, isObject } from "./exit_table.ts";
import { beyondDoor, compassOf, ofSameClass } from "./inform_objects.ts";

export function inform7Table(machine: Machine, start: number): ExitTable | undefined {
  const names = [...compassOf(machine).values()];
  const rooms = ofSameClass(machine, [start]);
  if (names.length === 0 || rooms.length < 2) return undefined;
  const base = findMap(machine, rooms, names);
  if (base === undefined) return undefined;

  const cell = (room: number, column: number) => {
    const row = rooms.indexOf(room);
    return row < 0 ? 0 : machine.memory.word(base + 2 * (row * names.length + column));
  };
  const destination = (room: number, { codes: [column] }: Direction): Destination | undefined => {
    const value = cell(room, column);
    if (value === 0) return undefined;
    if (rooms.includes(value)) return { kind: "room", room: value };
    const sides = rooms.filter((side) => names.some((_, other) => cell(side, other) === value));
    const beyond = beyondDoor(machine, value, room, sides, rooms);
    return beyond === undefined ? undefined : { kind: "room", room: beyond };
  };
  const directions = names.map((name, column) => ({ name, codes: [column] }));
  return {
    directions: directions.filter(({ name }) => name),
    rooms,
    destination,
    follow: () => undefined,
  };
}

/** The address at which the most exits have a way back, among those where only objects lie. */
function findMap(machine: Machine, rooms: number[], names: string[]): number | undefined {
  const { memory } = machine;
  const size = 2 * rooms.length * names.length;
  const rows = new Map(rooms.map((room, row) => [room, row]));
  const backs = names.map((name) => names.indexOf(oppositeDirection(name) ?? "none"));
  const returnsAt = (base: number) => {
    const cell = (row: number, column: number) =>
      memory.word(base + 2 * (row * names.length + column));
    let count = 0;
    rooms.forEach((room, row) =>
      backs.forEach((back, column) => {
        const there = rows.get(cell(row, column));
        if (there === undefined || there === row || back < 0) return;
        if (cell(there, back) === room) count++;
      })
    );
    return count;
  };

  let [best, bestCount]: [number | undefined, number] = [undefined, 0];
  // Arrays need not be aligned, so a run of objects is followed at both even and odd addresses.
  const runStarts = [0, 1];
  for (let end = 2; end <= memory.dynamicSize; end++) {
    const word = memory.word(end - 2);
    if (word !== 0 && !isObject(machine, word)) runStarts[end & 1] = end;
    if (end - runStarts[end & 1] < size) continue;
    const count = returnsAt(end - size);
    if (count > bestCount) [best, bestCount] = [end - size, count];
  }
  return best;
}
