// Arithmetic, variables, memory and control flow (§15).
import { StoryFault } from "./fault.ts";
import { signed } from "./memory.ts";
import { EXT, type Opcode, type Operation } from "./opcode.ts";
import type { Processor } from "./processor.ts";

const call: Operation = (cpu, routine, first, instruction) => cpu.call(routine, first, instruction);

const equalsAny: Operation = (cpu, a, b, { count }) => {
  if (a === b) return count > 1 ? 1 : 0;
  for (let i = 2; i < count; i++) if (a === cpu.operands[i]) return 1;
  return 0;
};

function divisor(word: number): number {
  if (word === 0) throw new StoryFault("a division by zero");
  return signed(word);
}

/** Adds to a variable in place, and returns its new signed value. */
function bump(cpu: Processor, variable: number, by: number): number {
  const value = (cpu.read(variable & 0xff) + by) & 0xffff;
  cpu.write(variable & 0xff, value);
  return signed(value);
}

/** An instruction that names the stack as its variable works on the top in place (§6.3.4). */
function replace(cpu: Processor, variable: number, value: number): void {
  if (variable === 0) cpu.stack.pop();
  cpu.write(variable & 0xff, value);
}

function shift(word: number, places: number): number {
  return places >= 0 ? word << places : word >> -places;
}

const random: Operation = (cpu, range) => {
  if (signed(range) > 0) return (cpu.random.below(range) + 1) | 0;
  cpu.reseed(signed(range));
  return 0;
};

const scanTable: Operation = (cpu, wanted, table, { count }) => {
  const length = cpu.operands[2];
  const form = count > 3 ? cpu.operands[3] : 0x82;
  for (let i = 0; i < length; i++, cpu.fuel--) {
    const address = (table + i * (form & 0x7f)) & 0xffff;
    const value = form & 0x80 ? cpu.memory.word(address) : cpu.memory.byte(address);
    if (value === wanted) return address;
  }
  return 0;
};

const copyTable: Operation = (cpu, from, to) => {
  const { memory } = cpu;
  const size = signed(cpu.operands[2]);
  const length = Math.abs(size);
  cpu.fuel -= length;
  if (to === 0) {
    for (let i = 0; i < length; i++) memory.setByte(from + i, 0);
  } else if (size < 0 || from > to) {
    for (let i = 0; i < length; i++) memory.setByte(to + i, memory.byte(from + i));
  } else {
    for (let i = length - 1; i >= 0; i--) memory.setByte(to + i, memory.byte(from + i));
  }
};

// deno-fmt-ignore
export const CORE_OPCODES: readonly Opcode[] = [
  { number: 1, name: "je", branches: true, run: equalsAny },
  { number: 2, name: "jl", branches: true, run: (_, a, b) => +(signed(a) < signed(b)) },
  { number: 3, name: "jg", branches: true, run: (_, a, b) => +(signed(a) > signed(b)) },
  { number: 7, name: "test", branches: true, run: (_, a, b) => +((a & b) === b) },
  { number: 128, name: "jz", branches: true, run: (_, a) => +(a === 0) },
  { number: 140, name: "jump", run: (cpu, offset) => void (cpu.pc += signed(offset) - 2) },
  { number: 180, name: "nop", run: () => {} },

  { number: 8, name: "or", stores: true, run: (_, a, b) => a | b },
  { number: 9, name: "and", stores: true, run: (_, a, b) => a & b },
  { number: 143, name: "not", until: 4, stores: true, run: (_, a) => ~a },
  { number: 248, name: "not", since: 5, stores: true, run: (_, a) => ~a },
  { number: 20, name: "add", stores: true, run: (_, a, b) => a + b },
  { number: 21, name: "sub", stores: true, run: (_, a, b) => a - b },
  { number: 22, name: "mul", stores: true, run: (_, a, b) => Math.imul(a, b) },
  { number: 23, name: "div", stores: true, run: (_, a, b) => (signed(a) / divisor(b)) | 0 },
  { number: 24, name: "mod", stores: true, run: (_, a, b) => (signed(a) % divisor(b)) | 0 },
  { number: EXT + 2, name: "log_shift", stores: true, run: (_, a, b) => shift(a, signed(b)) },
  { number: EXT + 3, name: "art_shift", stores: true,
    run: (_, a, b) => shift(signed(a), signed(b)) },
  { number: 231, name: "random", stores: true, run: random },

  { number: 4, name: "dec_chk", branches: true,
    run: (cpu, variable, limit) => +(bump(cpu, variable, -1) < signed(limit)) },
  { number: 5, name: "inc_chk", branches: true,
    run: (cpu, variable, limit) => +(bump(cpu, variable, 1) > signed(limit)) },
  { number: 133, name: "inc", run: (cpu, variable) => void bump(cpu, variable, 1) },
  { number: 134, name: "dec", run: (cpu, variable) => void bump(cpu, variable, -1) },
  { number: 142, name: "load", stores: true, run: (cpu, variable) => bump(cpu, variable, 0) },
  { number: 13, name: "store", run: replace },
  { number: 232, name: "push", run: (cpu, value) => cpu.stack.push(value) },
  { number: 233, name: "pull", run: (cpu, variable) => replace(cpu, variable, cpu.stack.pop()) },
  { number: 185, name: "pop", until: 4, run: (cpu) => void cpu.stack.pop() },

  { number: 15, name: "loadw", stores: true,
    run: (cpu, array, index) => cpu.memory.word((array + 2 * index) & 0xffff) },
  { number: 16, name: "loadb", stores: true,
    run: (cpu, array, index) => cpu.memory.byte((array + index) & 0xffff) },
  { number: 225, name: "storew",
    run: (cpu, array, index) => cpu.memory.setWord((array + 2 * index) & 0xffff, cpu.operands[2]) },
  { number: 226, name: "storeb",
    run: (cpu, array, index) => cpu.memory.setByte((array + index) & 0xffff, cpu.operands[2]) },
  { number: 247, name: "scan_table", since: 4, stores: true, branches: true, run: scanTable },
  { number: 253, name: "copy_table", since: 5, run: copyTable },

  { number: 224, name: "call_vs", stores: true, run: call },
  { number: 136, name: "call_1s", since: 4, stores: true, run: call },
  { number: 25, name: "call_2s", since: 4, stores: true, run: call },
  { number: 236, name: "call_vs2", since: 4, stores: true, run: call },
  { number: 143, name: "call_1n", since: 5, run: call },
  { number: 26, name: "call_2n", since: 5, run: call },
  { number: 249, name: "call_vn", since: 5, run: call },
  { number: 250, name: "call_vn2", since: 5, run: call },
  { number: 255, name: "check_arg_count", since: 5, branches: true,
    run: (cpu, argument) => +(argument <= cpu.stack.argumentCount) },
  { number: 139, name: "ret", run: (cpu, value) => cpu.return(value) },
  { number: 176, name: "rtrue", run: (cpu) => cpu.return(1) },
  { number: 177, name: "rfalse", run: (cpu) => cpu.return(0) },
  { number: 184, name: "ret_popped", run: (cpu) => cpu.return(cpu.stack.pop()) },
  { number: 185, name: "catch", since: 5, stores: true, run: (cpu) => cpu.stack.depth },
  { number: 28, name: "throw", since: 5,
    run: (cpu, value, depth) => { cpu.stack.unwind(depth); cpu.return(value); } },

  { number: 189, name: "verify", branches: true, run: (cpu) => +cpu.story.intact },
  { number: 191, name: "piracy", since: 5, branches: true, run: () => 1 },
];
