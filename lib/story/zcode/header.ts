import type { Memory } from "./memory.ts";

/** Where the header keeps each of its fields (§11). */
export const HEADER = {
  version: 0x00,
  flags1: 0x01,
  release: 0x02,
  highMemory: 0x04,
  start: 0x06,
  dictionary: 0x08,
  objects: 0x0a,
  globals: 0x0c,
  staticMemory: 0x0e,
  flags2: 0x11,
  serial: 0x12,
  abbreviations: 0x18,
  length: 0x1a,
  checksum: 0x1c,
  interpreter: 0x1e,
  screenRows: 0x20,
  screenColumns: 0x21,
  screenWidth: 0x22,
  screenHeight: 0x24,
  fontSize: 0x26,
  routineOffset: 0x28,
  stringOffset: 0x2a,
  colours: 0x2c,
  standard: 0x32,
  alphabets: 0x34,
  extension: 0x36,
  compiler: 0x3c,
  size: 0x40,
} as const;

export const SCREEN_COLUMNS = 80;
/** The height that means "never page the text". */
export const SCREEN_ROWS = 255;

/** A bit of `flags2`. In version 5 it means the font of character graphics. */
export const WANTS_PICTURES = 0x08;

const V3_SCREEN_BITS = 0x70;
const V3_CAN_SPLIT = 0x20;
const BOLD_ITALIC_FIXED = 0x1c;
const WANTS_PICTURES_MOUSE_SOUND = 0xa8;
const IBM_PC_VERSION_F = 0x0646;
const WHITE_ON_BLACK = 0x0209;

/** Fills in what the interpreter tells a story about itself, as after a start or a restore. */
export function describeInterpreter(memory: Memory): void {
  const version = memory.byte(HEADER.version);
  memory.setWord(HEADER.standard, 0x0101);
  if (version === 3) {
    memory.setByte(HEADER.flags1, (memory.byte(HEADER.flags1) & ~V3_SCREEN_BITS) | V3_CAN_SPLIT);
    return;
  }
  memory.setByte(HEADER.flags1, BOLD_ITALIC_FIXED);
  memory.setWord(HEADER.interpreter, IBM_PC_VERSION_F);
  memory.setByte(HEADER.screenRows, SCREEN_ROWS);
  memory.setByte(HEADER.screenColumns, SCREEN_COLUMNS);
  if (version === 4) return;
  memory.setByte(HEADER.flags2, memory.byte(HEADER.flags2) & ~WANTS_PICTURES_MOUSE_SOUND);
  memory.setWord(HEADER.screenWidth, SCREEN_COLUMNS);
  memory.setWord(HEADER.screenHeight, SCREEN_ROWS);
  memory.setWord(HEADER.fontSize, 0x0101);
  memory.setWord(HEADER.colours, WHITE_ON_BLACK);
}
