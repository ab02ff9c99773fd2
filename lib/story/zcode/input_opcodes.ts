// Instructions that need the outside world. Each stops the machine, and runs again once answered.
import { Dictionary } from "./dictionary.ts";
import { EXT, type Opcode, type Operation } from "./opcode.ts";
import type { Processor, Request } from "./processor.ts";
import { ZSCII_NEWLINE } from "./text.ts";

function ask(request: Request): Operation {
  return (cpu) => {
    const answer = cpu.takeAnswer();
    return typeof answer === "number" ? answer : cpu.wait(request);
  };
}

/** With operands, `save` and `restore` mean a side file of the story's own, which we refuse. */
function askUnlessSideFile(request: Request): Operation {
  const asking = ask(request);
  return (cpu, a, b, instruction) => instruction.count > 0 ? 0 : asking(cpu, a, b, instruction);
}

const readLine: Operation = (cpu, textBuffer, parseBuffer) => {
  const line = cpu.takeAnswer();
  cpu.textBuffer = textBuffer;
  cpu.parseBuffer = parseBuffer;
  if (typeof line !== "string") return cpu.wait("line");
  cpu.screen.transcribe(`${line}\n`);
  storeTyped(cpu, textBuffer, cpu.text.toZscii((cpu.preloaded() + line).toLowerCase()));
  if (parseBuffer !== 0) cpu.dictionary.tokenise(textBuffer, parseBuffer);
  return ZSCII_NEWLINE;
};

function storeTyped({ memory, story }: Processor, buffer: number, typed: readonly number[]): void {
  const counted = story.version >= 5;
  const start = buffer + (counted ? 2 : 1);
  const length = Math.min(typed.length, Math.max(memory.byte(buffer) - (counted ? 0 : 1), 0));
  for (let i = 0; i < length; i++) memory.setByte(start + i, typed[i]);
  if (counted) memory.setByte(buffer + 1, length);
  else memory.setByte(start + length, 0);
}

const tokenise: Operation = (cpu, textBuffer, parseBuffer, { count }) => {
  const own = count > 2 ? cpu.operands[2] : 0;
  const dictionary = own ? new Dictionary(cpu.memory, cpu.text, own) : cpu.dictionary;
  cpu.fuel -= 100 + (own ? dictionary.count : 0);
  dictionary.tokenise(textBuffer, parseBuffer, count > 3 && cpu.operands[3] !== 0);
};

const encodeText: Operation = ({ memory, text, operands }, buffer, length) => {
  const start = buffer + operands[2];
  const encoded = text.encode(memory.bytes.subarray(start, start + Math.min(length, 9)), 6);
  encoded.forEach((byte, i) => memory.setByte(operands[3] + i, byte));
};

// deno-fmt-ignore
export const INPUT_OPCODES: readonly Opcode[] = [
  { number: 228, name: "sread", until: 4, run: readLine },
  { number: 228, name: "aread", since: 5, stores: true, run: readLine },
  { number: 246, name: "read_char", since: 4, stores: true, run: ask("key") },
  { number: 251, name: "tokenise", since: 5, run: tokenise },
  { number: 252, name: "encode_text", since: 5, run: encodeText },
  { number: 244, name: "input_stream", run: () => {} },

  { number: 181, name: "save", until: 3, branches: true, run: ask("save") },
  { number: 181, name: "save", since: 4, until: 4, stores: true, run: ask("save") },
  { number: EXT + 0, name: "save", stores: true, run: askUnlessSideFile("save") },
  { number: 182, name: "restore", until: 3, branches: true, run: ask("restore") },
  { number: 182, name: "restore", since: 4, until: 4, stores: true, run: ask("restore") },
  { number: EXT + 1, name: "restore", stores: true, run: askUnlessSideFile("restore") },
  { number: EXT + 9, name: "save_undo", stores: true, run: ask("checkpoint") },
  { number: EXT + 10, name: "restore_undo", stores: true, run: ask("undo") },
  { number: 183, name: "restart", run: (cpu) => cpu.wait("restart") },
  { number: 186, name: "quit", run: (cpu) => cpu.wait("quit") },
];
