// A routine says "if the bridge is up, refuse; else go to the tower". To learn all that it can do,
// run it an instruction at a time, and make some of its tests come out the other way.
import { DISCARD } from "../zcode/call_stack.ts";
import type { Instruction } from "../zcode/decoder.ts";
import { StoryFault } from "../zcode/fault.ts";
import type { Machine } from "../zcode/machine.ts";

const TESTS = new Set("je jz jl jg jin test test_attr get_child get_sibling".split(" "));
const MAX_RUNS = 60;
const MAX_STEPS = 30_000;

export interface Run {
  /** What the routine returned, or 0 if it did not. */
  readonly result: number;
  readonly text: string;
  readonly steps: number;
  /** Whether each test branched. */
  readonly outcomes: readonly boolean[];
}

/** Whether a test of this operand and value is about a fact, and so must not be overruled. */
export type IsFact = (operand: number, value: number) => boolean;

/**
 * Runs the routine that the machine has just entered, again and again: first as it is, then with
 * one test overruled, then two. At each yield, the machine is as that run left it.
 */
export function* everyPath(machine: Machine, isFact: IsFact): Iterable<Run> {
  const entry = machine.snapshot();
  const plans: boolean[][] = [[]];
  for (let index = 0; index < plans.length && index < MAX_RUNS; index++) {
    machine.restore(entry);
    const run = steer(machine, plans[index], isFact);
    yield run;
    for (let test = run.outcomes.length - 1; test >= plans[index].length; test--) {
      if (plans.length < MAX_RUNS) {
        plans.push([...run.outcomes.slice(0, test), !run.outcomes[test]]);
      }
    }
  }
}

/** The routine's first tests go as `plan` says, and the rest run normally. */
function steer(machine: Machine, plan: readonly boolean[], isFact: IsFact): Run {
  const outcomes: boolean[] = [];
  const { stack, stack: { frame } } = machine;
  let [result, steps] = [0, 0];
  // If the routine just returns another's result, that other routine's tests are the ones to steer.
  let deciding = frame;
  machine.watcher = {
    returned(value) {
      if (stack.frame === frame) result = value;
    },
  };
  try {
    for (; stack.frame >= frame && steps < MAX_STEPS; steps++) {
      const test = stack.frame === deciding ? conditionAt(machine, isFact) : undefined;
      const delegates = stack.frame === deciding && isTailCall(machine);
      if (test && outcomes.length < plan.length) overrule(machine, test, plan[outcomes.length]);
      else if (machine.run(1) !== "budget") break;
      if (delegates) deciding = stack.frame;
      if (test) outcomes.push(machine.pc !== test.next);
    }
  } catch (error) {
    // A path that the story's author ruled out may well be nonsense.
    if (!(error instanceof StoryFault)) throw error;
  }
  machine.watcher = undefined;
  return { result, text: machine.screen.take().text, steps, outcomes };
}

/** The next instruction, if it tests something other than a fact. */
function conditionAt(machine: Machine, isFact: IsFact): Instruction | undefined {
  const instruction = machine.decoder.at(machine.pc);
  const { name, operands: [subject] } = instruction;
  if (!TESTS.has(name)) return undefined;
  return name === "je" && isFact(subject, peek(machine, subject)) ? undefined : instruction;
}

function isTailCall({ decoder, pc }: Machine): boolean {
  const { name, store, next } = decoder.at(pc);
  return name.startsWith("call") && store === 0 && decoder.at(next).name === "ret_popped";
}

function peek(machine: Machine, operand: number): number {
  if (operand >= 0) return operand;
  return ~operand === 0 ? machine.stack.cells[machine.stack.top - 1] : machine.read(~operand);
}

function overrule(machine: Machine, test: Instruction, branches: boolean): void {
  for (const operand of test.operands) if (operand < 0) machine.read(~operand);
  if (test.store !== DISCARD) machine.write(test.store, 0);
  if (!branches) machine.pc = test.next;
  else if (test.target > 1) machine.pc = test.target;
  else machine.return(test.target);
}
