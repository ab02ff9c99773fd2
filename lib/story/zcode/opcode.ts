import type { Instruction } from "./decoder.ts";
import type { Processor } from "./processor.ts";

/**
 * Carries out an instruction, given its first two operands; `cpu.operands` holds any others.
 * Returns what to store or branch on, or nothing if there is no result yet.
 */
export type Operation = (
  cpu: Processor,
  a: number,
  b: number,
  instruction: Instruction,
) => number | void;

/** A row of the Standard's table of opcodes (§14). */
export interface Opcode {
  /** 2OP are 1 to 31, 1OP 128 to 143, 0OP 176 to 191, VAR 224 to 255, and EXT from 256. */
  readonly number: number;
  readonly name: string;
  /** The first and last versions in which the number has this meaning, if not all. */
  readonly since?: number;
  readonly until?: number;
  /** What follows the operands. */
  readonly stores?: boolean;
  readonly branches?: boolean;
  readonly hasText?: boolean;
  readonly run: Operation;
}

export const EXT = 256;
