import { signed } from "./memory.ts";
import { EXT, type Opcode, type Operation } from "./opcode.ts";
import type { Processor } from "./processor.ts";
import { printable, ZSCII_NEWLINE } from "./text.ts";

/** Colours, sounds and the like: the header tells stories that there are none. */
const ignore: Operation = () => {};

function printAt(cpu: Processor, address: number): void {
  const before = cpu.screen.printed;
  cpu.text.print(address, cpu.screen);
  cpu.fuel -= cpu.screen.printed - before;
}

const printAndReturn: Operation = (cpu, _a, _b, { address }) => {
  printAt(cpu, address + 1);
  cpu.screen.put(ZSCII_NEWLINE);
  cpu.return(1);
};

const printObject: Operation = (cpu, object) => {
  const address = cpu.objects.nameAddress(object);
  if (address !== 0) printAt(cpu, address);
};

const printNumber: Operation = (cpu, word) => {
  for (const digit of String(signed(word))) cpu.screen.put(digit.charCodeAt(0));
};

const printTable: Operation = (cpu, address, width, { count }) => {
  const { screen, operands } = cpu;
  const height = count > 2 ? operands[2] : 1;
  const stride = width + (count > 3 ? operands[3] : 0);
  const left = screen.column;
  for (let row = 0; row < height && cpu.fuel > 0; row++, cpu.fuel -= width + 1) {
    if (row > 0) screen.put(ZSCII_NEWLINE);
    screen.column = left;
    for (let i = 0; i < width; i++) screen.put(cpu.memory.byte(address + row * stride + i));
  }
};

const selectStream: Operation = ({ screen }, word, table) => {
  const stream = signed(word);
  if (Math.abs(stream) === 1) screen.shown = stream > 0;
  else if (Math.abs(stream) === 2) screen.transcribing = stream > 0;
  else if (stream === 3) screen.openTable(table);
  else if (stream === -3) screen.closeTable();
};

const setCursor: Operation = ({ screen }, row, column) => {
  if (screen.window === 0) return;
  screen.row = Math.max(signed(row) - 1, 0);
  screen.column = Math.max(signed(column) - 1, 0);
};

const getCursor: Operation = ({ memory, screen }, array) => {
  memory.setWord(array, screen.row + 1);
  memory.setWord(array + 2, screen.column + 1);
};

const setFont: Operation = ({ screen }, font) => {
  const previous = screen.font;
  if (font === 1 || font === 4) screen.font = font;
  else if (font !== 0) return 0;
  return previous;
};

/** Bit 0: the character can be printed. Bit 1: it can be typed. */
const checkUnicode: Operation = ({ text }, unit) =>
  printable(unit) !== unit ? 0 : text.zsciiOf(unit) === undefined ? 1 : 3;

// deno-fmt-ignore
export const OUTPUT_OPCODES: readonly Opcode[] = [
  { number: 178, name: "print", hasText: true,
    run: (cpu, _a, _b, { address }) => printAt(cpu, address + 1) },
  { number: 179, name: "print_ret", hasText: true, run: printAndReturn },
  { number: 135, name: "print_addr", run: printAt },
  { number: 141, name: "print_paddr",
    run: (cpu, packed) => printAt(cpu, packed * cpu.story.packing + cpu.story.stringOffset) },
  { number: 138, name: "print_obj", run: printObject },
  { number: 187, name: "new_line", run: (cpu) => cpu.screen.put(ZSCII_NEWLINE) },
  { number: 229, name: "print_char", run: (cpu, zscii) => cpu.screen.put(zscii) },
  { number: 230, name: "print_num", run: printNumber },
  { number: 254, name: "print_table", since: 5, run: printTable },
  { number: EXT + 11, name: "print_unicode", run: (cpu, unit) => cpu.screen.putUnicode(unit) },
  { number: EXT + 12, name: "check_unicode", stores: true, run: checkUnicode },
  { number: 243, name: "output_stream", run: selectStream },

  { number: 234, name: "split_window", run: (cpu, height) => cpu.screen.split(height) },
  { number: 235, name: "set_window", run: (cpu, window) => cpu.screen.selectWindow(window) },
  { number: 237, name: "erase_window", since: 4,
    run: (cpu, window) => cpu.screen.erase(signed(window)) },
  { number: 238, name: "erase_line", since: 4,
    run: (cpu, how) => how === 1 ? cpu.screen.eraseRestOfLine() : undefined },
  { number: 239, name: "set_cursor", since: 4, run: setCursor },
  { number: 240, name: "get_cursor", since: 4, run: getCursor },
  { number: 241, name: "set_text_style", since: 4,
    run: (cpu, style) => cpu.screen.setStyle(style) },
  { number: EXT + 4, name: "set_font", stores: true, run: setFont },

  { number: 188, name: "show_status", run: ignore },
  { number: 242, name: "buffer_mode", since: 4, run: ignore },
  { number: 245, name: "sound_effect", run: ignore },
  { number: 27, name: "set_colour", since: 5, run: ignore },
  { number: EXT + 13, name: "set_true_colour", run: ignore },
];
