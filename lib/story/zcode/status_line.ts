import { StoryFault } from "./fault.ts";
import { HEADER, SCREEN_COLUMNS } from "./header.ts";
import type { Machine } from "./machine.ts";
import { signed } from "./memory.ts";

const SHOWS_TIME = 2;

/** Whether a version 3 story's second and third globals are a time of day, not score and moves. */
export function showsTime(machine: Machine): boolean {
  return machine.story.version === 3 && (machine.memory.byte(HEADER.flags1) & SHOWS_TIME) !== 0;
}

/** What belongs above the text: the status line of version 3 (§8.2), then the upper window. */
export function statusLines(machine: Machine): string[] {
  const drawn = machine.screen.upperWindow();
  if (machine.story.version > 3) return drawn;
  const [first, second] = [signed(machine.global(1)), signed(machine.global(2))];
  const right = showsTime(machine) ? timeOfDay(first, second) : `Score: ${first}  Moves: ${second}`;
  const left = ` ${placeName(machine)} `.padEnd(SCREEN_COLUMNS - right.length - 1);
  return [left + right, ...drawn];
}

function placeName(machine: Machine): string {
  try {
    return machine.objects.name(machine.global(0));
  } catch (error) {
    if (error instanceof StoryFault) return "";
    throw error;
  }
}

function timeOfDay(hours: number, minutes: number): string {
  const half = hours % 24 < 12 ? "am" : "pm";
  return `Time: ${hours % 12 || 12}:${String(minutes).padStart(2, "0")} ${half}`;
}
