import { DISCARD } from "./call_stack.ts";
import { CORE_OPCODES } from "./core_opcodes.ts";
import { hex, StoryFault } from "./fault.ts";
import { INPUT_OPCODES } from "./input_opcodes.ts";
import type { Memory } from "./memory.ts";
import { OBJECT_OPCODES } from "./object_opcodes.ts";
import { EXT, type Opcode, type Operation } from "./opcode.ts";
import { OUTPUT_OPCODES } from "./output_opcodes.ts";
import type { Story } from "./story.ts";
import type { TextCodec } from "./text.ts";

const OPCODES = [...CORE_OPCODES, ...OBJECT_OPCODES, ...OUTPUT_OPCODES, ...INPUT_OPCODES];
const EXTENDED_FORM = 0xbe;
/** The two calls that have a second byte of operand types. */
const LONG_CALLS = [236, 250];
const [LARGE, SMALL, VARIABLE, OMITTED] = [0, 1, 2, 3];

/** The `target` of an instruction that does not branch. */
export const NO_BRANCH = -1;

/** A decoded instruction (§4). */
export interface Instruction {
  readonly address: number;
  /** The address of the instruction that follows it. */
  readonly next: number;
  /** As in the Standard, such as `insert_obj`. */
  readonly name: string;
  readonly run: Operation;
  /** A constant as itself, and variable `v` as `~v`, which is negative. */
  readonly operands: readonly number[];
  /** The length of `operands` and the first two of them, or 0. These are quicker to read. */
  readonly count: number;
  readonly first: number;
  readonly second: number;
  /** The variable that gets the result, or `DISCARD`. */
  readonly store: number;
  /** Where a branch goes: an address, 0 or 1 to return that value, or `NO_BRANCH`. */
  readonly target: number;
  readonly branchIf: boolean;
  /** How often it has run, other than as compiled code. */
  runs: number;
  /** Runs the story on from here, for a while. Set once this code has run often. */
  compiled: (() => void) | undefined;
}

/** Decodes instructions, and remembers those that lie in memory that cannot change. */
export class Decoder {
  readonly #story: Story;
  readonly #memory: Memory;
  readonly #text: TextCodec;
  readonly #opcodes = new Map<number, Opcode>();
  readonly #known: (Instruction | undefined)[];
  #cursor = 0;

  constructor(story: Story, memory: Memory, text: TextCodec) {
    this.#story = story;
    this.#memory = memory;
    this.#text = text;
    this.#known = new Array(story.bytes.length);
    for (const opcode of OPCODES) {
      const { since = 1, until = 8 } = opcode;
      if (story.version >= since && story.version <= until) {
        this.#opcodes.set(opcode.number, opcode);
      }
    }
  }

  /** Throws a `StoryFault` if there is no instruction at `address`. */
  at(address: number): Instruction {
    return this.#known[address] ?? this.#decode(address);
  }

  /** The instruction at `address`, if it has been decoded and can never change. */
  known(address: number): Instruction | undefined {
    return this.#known[address];
  }

  #decode(address: number): Instruction {
    if (address < 0 || address >= this.#story.bytes.length) {
      throw new StoryFault("a jump out of the story");
    }
    this.#cursor = address;
    const [number, types] = this.#form();
    const opcode = this.#opcodes.get(number);
    if (!opcode) throw new StoryFault(`an unknown instruction (${hex(number)})`);
    const operands = types.map((type) => this.#operand(type));
    const store = opcode.stores ? this.#byte() : DISCARD;
    const branch = opcode.branches ? this.#byte() : 0;
    const target = opcode.branches ? this.#target(branch) : NO_BRANCH;
    const instruction: Instruction = {
      compiled: undefined,
      runs: 0,
      run: opcode.run,
      next: opcode.hasText ? this.#text.endOf(this.#cursor) : this.#cursor,
      count: operands.length,
      first: operands[0] ?? 0,
      second: operands[1] ?? 0,
      store,
      target,
      branchIf: branch >= 0x80,
      operands,
      address,
      name: opcode.name,
    };
    if (address >= this.#story.dynamicSize) this.#known[address] = instruction;
    return instruction;
  }

  /** The opcode's number and the types of its operands (§4.3). */
  #form(): [number: number, types: number[]] {
    const byte = this.#byte();
    if (byte === EXTENDED_FORM && this.#story.version >= 5) {
      return [EXT + this.#byte(), this.#types(1)];
    }
    if (byte < 0x80) {
      return [byte & 31, [byte & 0x40 ? VARIABLE : SMALL, byte & 0x20 ? VARIABLE : SMALL]];
    }
    if (byte < 0xb0) return [byte & 0x8f, [(byte >> 4) & 3]];
    if (byte < 0xc0) return [byte, []];
    return [byte < 0xe0 ? byte & 31 : byte, this.#types(LONG_CALLS.includes(byte) ? 2 : 1)];
  }

  #types(byteCount: number): number[] {
    const bits = byteCount === 2 ? this.#word() : this.#byte();
    const types: number[] = [];
    for (let shift = 8 * byteCount - 2; shift >= 0; shift -= 2) {
      if (((bits >> shift) & 3) === OMITTED) break;
      types.push((bits >> shift) & 3);
    }
    return types;
  }

  #operand(type: number): number {
    return type === LARGE ? this.#word() : type === SMALL ? this.#byte() : ~this.#byte();
  }

  #target(branch: number): number {
    const offset = branch & 0x40 ? branch & 63 : (((branch << 8) | this.#byte()) << 18) >> 18;
    return offset === 0 || offset === 1 ? offset : this.#cursor + offset - 2;
  }

  #byte(): number {
    return this.#memory.byte(this.#cursor++);
  }

  #word(): number {
    return (this.#byte() << 8) | this.#byte();
  }
}
