import { StoryFault } from "./fault.ts";

/** The variable number of a call whose result is thrown away. */
export const DISCARD = -1;

/** Variable 0 is the stack, 1 to 15 are locals, and the rest are globals (§4.2.2). */
export const FIRST_GLOBAL = 16;

const CAPACITY = 0x10000;

// A frame is these five cells, then its locals, then the values that it has pushed.
const RETURN_TO = -5;
const CALLER = -4;
const RESULT_VARIABLE = -3;
const ARGUMENT_COUNT = -2;
const LOCAL_COUNT = -1;
const FRAME_CELLS = 5;

/** One routine call, as a Quetzal save describes it. */
export interface Frame {
  readonly returnTo: number;
  readonly resultVariable: number;
  readonly argumentCount: number;
  readonly locals: readonly number[];
  readonly values: readonly number[];
}

/** Routine calls with their locals and values (§6), in one array so that a copy is cheap. */
export class CallStack {
  readonly cells: Int32Array = new Int32Array(CAPACITY + 32);
  /** The first free cell. */
  top = FRAME_CELLS;
  /** The cell of the current routine's first local. */
  frame = FRAME_CELLS;

  get returnTo(): number {
    return this.cells[this.frame + RETURN_TO];
  }

  get resultVariable(): number {
    return this.cells[this.frame + RESULT_VARIABLE];
  }

  get argumentCount(): number {
    return this.cells[this.frame + ARGUMENT_COUNT];
  }

  /** How many calls are in progress. */
  get depth(): number {
    return this.returnAddresses().length;
  }

  /** Where each call in progress will return to, innermost first. */
  returnAddresses(): number[] {
    const addresses: number[] = [];
    for (let frame = this.frame; frame > FRAME_CELLS; frame = this.cells[frame + CALLER]) {
      addresses.push(this.cells[frame + RETURN_TO]);
    }
    return addresses;
  }

  push(value: number): void {
    if (this.top >= CAPACITY) throw new StoryFault("a stack overflow");
    this.cells[this.top++] = value;
  }

  pop(): number {
    if (this.top <= this.frame) throw new StoryFault("a read from an empty stack");
    return this.cells[--this.top];
  }

  /** Opens a frame. The caller fills in its locals. */
  enter(returnTo: number, resultVariable: number, argumentCount: number, localCount: number): void {
    if (this.top >= CAPACITY) throw new StoryFault("a stack overflow");
    const frame = this.top + FRAME_CELLS;
    const cells = this.cells;
    cells[frame + RETURN_TO] = returnTo;
    cells[frame + CALLER] = this.frame;
    cells[frame + RESULT_VARIABLE] = resultVariable;
    cells[frame + ARGUMENT_COUNT] = argumentCount;
    cells[frame + LOCAL_COUNT] = localCount;
    this.frame = frame;
    this.top = frame + localCount;
  }

  leave(): void {
    if (this.frame === FRAME_CELLS) throw new StoryFault("a return from the main routine");
    this.top = this.frame - FRAME_CELLS;
    this.frame = this.cells[this.frame + CALLER];
  }

  /** Drops calls until `depth` are left. */
  unwind(depth: number): void {
    const surplus = this.depth - depth;
    if (surplus < 0) throw new StoryFault("a throw to a routine that has returned");
    for (let i = 0; i < surplus; i++) this.leave();
  }

  /** Outermost first. The first is the main routine's, which nothing called. */
  frames(): Frame[] {
    const frames: Frame[] = [];
    const cells = this.cells;
    for (let frame = this.frame, end = this.top; end > 0; frame = cells[frame + CALLER]) {
      const localsEnd = frame + cells[frame + LOCAL_COUNT];
      frames.push({
        returnTo: cells[frame + RETURN_TO],
        resultVariable: cells[frame + RESULT_VARIABLE],
        argumentCount: cells[frame + ARGUMENT_COUNT],
        locals: [...cells.subarray(frame, localsEnd)],
        values: [...cells.subarray(localsEnd, end)],
      });
      end = frame - FRAME_CELLS;
    }
    return frames.reverse();
  }

  /** The reverse of {@link frames}. */
  static of(frames: readonly Frame[]): CallStack {
    const stack = new CallStack();
    frames.forEach(({ returnTo, resultVariable, argumentCount, locals, values }, depth) => {
      if (depth > 0) {
        stack.enter(returnTo, resultVariable, argumentCount, locals.length);
        stack.cells.set(locals, stack.frame);
      }
      for (const value of values) stack.push(value);
    });
    return stack;
  }

  /** The cells in use, then the current frame. */
  copy(): number[] {
    const copy: number[] = [];
    for (let i = 0; i < this.top; i++) copy.push(this.cells[i]);
    copy.push(this.frame);
    return copy;
  }

  /** Whether numbers from a file could be a {@link copy}: the frames lead back to the first. */
  static isCopy(cells: readonly number[]): boolean {
    let [above, frame] = [cells.length, cells[cells.length - 1]];
    while (frame > FRAME_CELLS && frame < above) [above, frame] = [frame, cells[frame + CALLER]];
    return frame === FRAME_CELLS && frame < above && cells.length <= CAPACITY;
  }

  restore(copy: readonly number[]): void {
    this.cells.set(copy);
    this.top = copy.length - 1;
    this.frame = copy[this.top];
  }
}
