// Quetzal 1.4, the save format that interpreters share.
import { InputError } from "../../base/errors.ts";
import { CallStack, DISCARD, type Frame } from "./call_stack.ts";
import { StoryFault } from "./fault.ts";
import { HEADER } from "./header.ts";
import { readForm, writeForm } from "./iff.ts";
import type { Machine, Snapshot } from "./machine.ts";
import { wordAt } from "./memory.ts";
import type { Story } from "./story.ts";

const IDENTITY_SIZE = 10;
const FRAME_HEADER_SIZE = 8;
const DISCARDS_RESULT = 0x10;

/** The save file for a machine that has stopped with `save`. */
export function writeQuetzal(machine: Machine): Uint8Array {
  const { story } = machine;
  const pc = threeBytes(machine.pc + saveOpcodeSize(story));
  return writeForm("IFZS", [
    { id: "IFhd", data: Uint8Array.of(...identityOf(story), ...pc) },
    { id: "CMem", data: compress(machine.memory.dynamic, story.bytes) },
    { id: "Stks", data: Uint8Array.from(machine.stack.frames().flatMap(frameBytes)) },
  ]);
}

/** Whether a file is a save of this very story. */
export function isSaveOf(story: Story, file: Uint8Array): boolean {
  const header = readForm(file)?.chunks.find((chunk) => chunk.id === "IFhd")?.data;
  return header !== undefined && identityOf(story).every((byte, i) => byte === header[i]);
}

/** The state to give `Machine.resume`. An `InputError` says why a file cannot be used. */
export function readQuetzal(
  story: Story,
  file: Uint8Array,
  fileName: string,
): Pick<Snapshot, "memory" | "stack" | "pc"> {
  const form = readForm(file);
  if (form?.type !== "IFZS") throw new InputError(`${fileName} is not a saved game`);
  if (form.cut) throw new InputError(`${fileName} has been cut short`);
  const chunk = (id: string) => form.chunks.find((chunk) => chunk.id === id)?.data;
  const [header, packed, frames] = [chunk("IFhd"), chunk("CMem"), chunk("Stks")];
  if (header && !isSaveOf(story, file)) {
    throw new InputError(`${fileName} was saved from another story, or another release of it`);
  }
  const memory = packed ? expand(packed, story) : chunk("UMem");
  const stack = frames && readStack(frames);
  if (!header || header.length < 13 || memory?.length !== story.dynamicSize || !stack) {
    throw new InputError(`${fileName} is damaged`);
  }
  const pc = threeBytesAt(header, IDENTITY_SIZE) - saveOpcodeSize(story);
  if (story.bytes[pc] !== (story.version >= 5 ? 0xbe : 0xb5)) {
    throw new InputError(`${fileName} is damaged, or was not made by the story's own save command`);
  }
  return { memory, stack, pc };
}

/** Quetzal points just past the opcode, where we point at it. */
function saveOpcodeSize(story: Story): number {
  return story.version >= 5 ? 3 : 1;
}

function identityOf({ bytes }: Story): number[] {
  const field = (start: number, length: number) => bytes.subarray(start, start + length);
  return [...field(HEADER.release, 2), ...field(HEADER.serial, 6), ...field(HEADER.checksum, 2)];
}

/** Memory XOR the original, with a run of n + 1 zeros written as 0, n. */
function compress(memory: Uint8Array, original: Uint8Array): Uint8Array {
  const packed: number[] = [];
  let zeros = 0;
  for (let i = 0; i < memory.length; i++) {
    if (memory[i] === original[i]) {
      zeros++;
      continue;
    }
    for (; zeros > 0; zeros -= 256) packed.push(0, Math.min(zeros, 256) - 1);
    zeros = 0;
    packed.push(memory[i] ^ original[i]);
  }
  return Uint8Array.from(packed);
}

function expand(packed: Uint8Array, story: Story): Uint8Array | undefined {
  const memory = story.bytes.slice(0, story.dynamicSize);
  let address = 0;
  for (let i = 0; i < packed.length; i++, address++) {
    if (packed[i] === 0) address += packed[++i];
    else memory[address] ^= packed[i];
  }
  return address <= memory.length ? memory : undefined;
}

function frameBytes(frame: Frame): number[] {
  const discards = frame.resultVariable === DISCARD;
  return [
    ...threeBytes(frame.returnTo),
    frame.locals.length | (discards ? DISCARDS_RESULT : 0),
    discards ? 0 : frame.resultVariable,
    (1 << frame.argumentCount) - 1,
    ...[frame.values.length, ...frame.locals, ...frame.values].flatMap((w) => [w >> 8, w & 0xff]),
  ];
}

function readStack(bytes: Uint8Array): number[] | undefined {
  const frames: Frame[] = [];
  let at = 0;
  const words = (length: number) => Array.from({ length }, () => wordAt(bytes, (at += 2) - 2));
  while (at + FRAME_HEADER_SIZE <= bytes.length) {
    const head = bytes.subarray(at, at += FRAME_HEADER_SIZE);
    frames.push({
      returnTo: threeBytesAt(head, 0),
      resultVariable: head[3] & DISCARDS_RESULT ? DISCARD : head[4],
      argumentCount: 32 - Math.clz32(head[5]),
      locals: words(head[3] & 15),
      values: words(wordAt(head, 6)),
    });
  }
  if (frames.length === 0 || at !== bytes.length) return undefined;
  try {
    return CallStack.of(frames).copy();
  } catch (error) {
    if (error instanceof StoryFault) return undefined;
    throw error;
  }
}

function threeBytes(address: number): number[] {
  return [address >> 16, (address >> 8) & 0xff, address & 0xff];
}

function threeBytesAt(bytes: Uint8Array, at: number): number {
  return (bytes[at] << 16) | wordAt(bytes, at + 1);
}
