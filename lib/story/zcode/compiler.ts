// Turns code that runs often into a JavaScript function, which V8 then makes into machine code.
// All that the story contributes to the function's source is numbers: never any of its text.
import { DISCARD, FIRST_GLOBAL } from "./call_stack.ts";
import { type Instruction, NO_BRANCH } from "./decoder.ts";
import { INPUT_OPCODES } from "./input_opcodes.ts";
import { signed } from "./memory.ts";
import type { Processor } from "./processor.ts";

/** The most instructions in one function. It runs only while there is fuel for that many. */
export const MAX_COMPILED = 60;
/** Compiled routines call each other directly, until the story's stack is this deep. */
const MAX_DIRECT_FRAME = 2000;

/** These may stop the machine, which is left to the processor. */
const WAITS = new Set(INPUT_OPCODES.map(({ name }) => name));
const NEVER_CONTINUES = new Set("jump ret rtrue rfalse ret_popped print_ret throw".split(" "));

/** Code that has run less than this share of the hot instruction's count is left out. */
const LEAST_SHARE = 1 / 20;

/** The commonest opcodes, as expressions of two operands. Any other calls its `run`. */
const EXPRESSIONS = new Map<string, (a: string, b: string) => string>([
  ["je", (a, b) => `${a} === ${b}`],
  ["jz", (a) => `${a} === 0`],
  ["jl", (a, b) => `${a} << 16 < ${b} << 16`],
  ["jg", (a, b) => `${a} << 16 > ${b} << 16`],
  ["add", (a, b) => `${a} + ${b}`],
  ["sub", (a, b) => `${a} - ${b}`],
  ["and", (a, b) => `${a} & ${b}`],
  ["loadw", (a, b) => `memory.word(${a} + 2 * ${b} & 0xffff)`],
  ["loadb", (a, b) => `bytes[${a} + ${b} & 0xffff]`],
  ["jin", (a, b) => `objects.parent(${a}) === ${b}`],
  ["test_attr", (a, b) => `objects.hasAttribute(${a}, ${b})`],
  ["get_prop", (a, b) => `objects.property(${a}, ${b})`],
  ["get_prop_addr", (a, b) => `objects.propertyAddress(${a}, ${b})`],
]);

/** Compiles the code that often follows `first`, and marks each way into it. */
export function compile(cpu: Processor, first: Instruction): void {
  if (WAITS.has(first.name) || first.compiled) return;
  const code = reachable(cpu, first);
  const wanted = new Set([first.address, ...code.flatMap(landings)]);
  const entries = code.filter(({ address }) => wanted.has(address));
  const source = new Source(cpu, entries.map(({ address }) => address)).of(code);
  const compiled = new Function("cpu", "code", source)(cpu, code);
  for (const entry of entries) entry.compiled ??= compiled;
}

/** In order of address. */
function reachable({ decoder }: Processor, first: Instruction): Instruction[] {
  const found = new Set([first]);
  for (const instruction of found) {
    const onward = NEVER_CONTINUES.has(instruction.name) ? [] : [instruction.next];
    for (const address of [...onward, ...landings(instruction)]) {
      const next = decoder.known(address);
      if (!next || WAITS.has(next.name) || next.runs < LEAST_SHARE * first.runs) continue;
      if (found.size < MAX_COMPILED) found.add(next);
    }
  }
  return [...found].sort((a, b) => a.address - b.address);
}

/** Where an instruction jumps or branches to, or where its call comes back to. */
function landings({ name, first, next, target }: Instruction): number[] {
  if (name === "jump" && first >= 0) return [next + signed(first) - 2];
  return name.startsWith("call") ? [next] : target > 1 ? [target] : [];
}

/** Writes the JavaScript for some instructions. */
class Source {
  readonly #cpu: Processor;
  /** The addresses at which the function can be entered, in order. */
  readonly #entries: readonly number[];

  constructor(cpu: Processor, entries: readonly number[]) {
    this.#cpu = cpu;
    this.#entries = entries;
  }

  /** JavaScript has no goto. So a block ends just before each entry, and `break` leads there. */
  of(code: readonly Instruction[]): string {
    const body = code.map((instruction, index) => {
      const { address, next } = instruction;
      return `${this.#entries.includes(address) ? "}" : ""}
        fuel--; ${this.#statements(instruction, index)}
        ${code[index + 1]?.address === next ? "" : this.#goTo(next, address)}`;
    });
    return `
      const { decoder, objects, stack, stack: { cells }, memory, memory: { bytes }, operands } = cpu;
      ${code.map((_, i) => `const code${i} = code[${i}], run${i} = code${i}.run;`).join("\n")}
      return () => {
        const { frame } = stack;
        let a, b, result, { pc, fuel } = cpu;
        for (;;) {
          ${this.#entries.map((address) => `at${address}: {`).reverse().join(" ")}
          switch (pc) { ${this.#entries.map((at) => `case ${at}: break at${at};`).join(" ")} }
          ${body.join("\n")}
        }
      };`;
  }

  #statements(instruction: Instruction, index: number): string {
    const { name, address, count, first, second, next } = instruction;
    const [a, b, ...others] = [first, second, ...instruction.operands.slice(2)]
      .map((operand) => this.#read(operand));
    const namesVariable = first > 0 && first <= 0xff;
    if (name === "store" && namesVariable) return this.#write(first, b);
    if (name === "inc" && namesVariable) return this.#write(first, `${this.#read(~first)} + 1`);
    if (name === "push") return this.#write(0, a);
    if (name === "jump" && first >= 0) return this.#goTo(landings(instruction)[0], address);

    const isUsual = count === (name === "jz" ? 1 : 2);
    const expression = isUsual ? EXPRESSIONS.get(name)?.(a, b) : undefined;
    if (expression) return this.#outcome(instruction, expression);

    const rest = others.map((operand, i) => `operands[${i + 2}] = ${operand};`).join(" ");
    const run = `a = ${a}; b = ${b}; ${rest} cpu.pc = ${next}; cpu.fuel = fuel;
      result = run${index}(cpu, a, b, code${index}); fuel = cpu.fuel;`;
    if (NEVER_CONTINUES.has(name)) return `${run} return;`;
    const outcome = this.#outcome(instruction, "result");
    if (!name.startsWith("call")) return `${run} ${outcome}`;
    // With no result yet, the routine has been entered. Carry on here if it returns at once.
    return `${run} if (result !== undefined) { ${outcome} } else {
      if (fuel > ${MAX_COMPILED} && frame < ${MAX_DIRECT_FRAME}) decoder.known(cpu.pc)?.compiled?.();
      fuel = cpu.fuel;
      if (stack.frame !== frame || cpu.pc !== ${next} || fuel <= ${MAX_COMPILED}) return;
    }`;
  }

  /** Stores an instruction's result, and branches on it. */
  #outcome({ address, store, target, branchIf }: Instruction, result: string): string {
    const stored = store === DISCARD ? "" : this.#write(store, result);
    if (target === NO_BRANCH) return stored;
    const branch = target > 1
      ? this.#goTo(target, address)
      : `cpu.fuel = fuel; return cpu.return(${target});`;
    return `${stored} if (${branchIf ? "" : "!"}(${result})) { ${branch} }`;
  }

  #goTo(address: number, from: number): string {
    const leave = `cpu.pc = ${address}; cpu.fuel = fuel; return;`;
    if (!this.#entries.includes(address)) return leave;
    if (address > from) return `break at${address};`;
    return `pc = ${address}; if (fuel > ${MAX_COMPILED}) continue; ${leave}`;
  }

  #read(operand: number): string {
    if (operand >= 0) return `${operand}`;
    if (~operand === 0) return "stack.pop()";
    if (~operand < FIRST_GLOBAL) return `cells[frame + ${~operand - 1}]`;
    const address = this.#cpu.addressOf(~operand);
    return `(bytes[${address}] << 8 | bytes[${address + 1}])`;
  }

  #write(variable: number, value: string): string {
    const word = `${value} & 0xffff`;
    if (variable === 0) return `stack.push(${word});`;
    if (variable < FIRST_GLOBAL) return `cells[frame + ${variable - 1}] = ${word};`;
    return `memory.setWord(${this.#cpu.addressOf(variable)}, ${word});`;
  }
}
