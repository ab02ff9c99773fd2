import { hex, StoryFault } from "./fault.ts";
import { HEADER, WANTS_PICTURES } from "./header.ts";
import type { Memory } from "./memory.ts";

export const ZSCII_NEWLINE = 13;
const QUESTION_MARK = 63;
const FIRST_EXTRA = 155;
const LAST_EXTRA = 251;
const DEFAULT_EXTRAS = "äöüÄÖÜß»«ëïÿËÏáéíóúýÁÉÍÓÚÝàèìòùÀÈÌÒÙâêîôûÂÊÎÔÛåÅøØãñõÃÑÕæÆçÇþðÞÐ£œŒ¡¿";
const DEFAULT_ALPHABETS = "abcdefghijklmnopqrstuvwxyz" + "ABCDEFGHIJKLMNOPQRSTUVWXYZ" +
  "  0123456789.,!?_#'\"/\\-:()";
/** The third alphabet starts with the ten-bit escape and the newline, whatever its table says. */
const ESCAPE_SLOT = 52;
const PAD = 5;
const [FIRST_PC_ARROW, PC_ARROWS] = [24, "↑↓→←"];
const [FIRST_PC_FRAME, PC_FRAMES] = [179, "|++++++#+++++++++-++++++++=+++++++++++++"];

/** Takes decoded text, one ZSCII code at a time. */
export interface ZsciiSink {
  put(zscii: number): void;
}

/** A story's own way of writing: its alphabets, abbreviations and extra characters (§3). */
export class TextCodec {
  readonly #memory: Memory;
  readonly #alphabets: Uint8Array;
  /** The UTF-16 unit for each ZSCII code, or 0 if it prints nothing. */
  readonly #units = new Uint16Array(256);

  constructor(memory: Memory) {
    this.#memory = memory;
    const modern = memory.byte(HEADER.version) >= 5;
    const table = modern ? memory.word(HEADER.alphabets) : 0;
    this.#alphabets = Uint8Array.from(
      DEFAULT_ALPHABETS,
      (letter, slot) => table ? memory.byte(table + slot) : letter.charCodeAt(0),
    );
    this.#alphabets.set([0, ZSCII_NEWLINE], ESCAPE_SLOT);

    for (let code = 32; code < 127; code++) this.#units[code] = code;
    this.#units[9] = this.#units[11] = 32;
    this.#units[ZSCII_NEWLINE] = 10;
    this.#units.fill(QUESTION_MARK, FIRST_EXTRA, LAST_EXTRA + 1);
    this.#units.set(extraCharacters(memory, modern).map(printable), FIRST_EXTRA);
    if (drawsWithPcCharacters(memory)) {
      this.#units.set(unitsOf(PC_ARROWS), FIRST_PC_ARROW);
      this.#units.set(unitsOf(PC_FRAMES), FIRST_PC_FRAME);
    }
  }

  /** The UTF-16 unit that a ZSCII code prints as, or 0 for none. */
  unitOf(zscii: number): number {
    return zscii < 256 ? this.#units[zscii] : QUESTION_MARK;
  }

  /** The ZSCII code for a UTF-16 unit, if the story has one. */
  zsciiOf(unit: number): number | undefined {
    if (unit >= 32 && unit < 127) return unit;
    const code = this.#units.indexOf(unit, ZSCII_NEWLINE);
    return unit === 0 || code < 0 ? undefined : code;
  }

  /** Typed text as ZSCII, with straight quotes, and `?` for what the story cannot read. */
  toZscii(text: string): number[] {
    const straight = text.replace(/[‘’‚‛]/g, "'").replace(/[“”„‟]/g, '"');
    return unitsOf(straight).map((unit) => this.zsciiOf(unit) ?? QUESTION_MARK);
  }

  /** The string at a byte address. Throws a `StoryFault` if there can be none there. */
  read(address: number, maxWords = Infinity): string {
    let text = "";
    const put = (zscii: number) => {
      if (this.unitOf(zscii)) text += String.fromCharCode(this.unitOf(zscii));
    };
    this.#decode(address, address + 2 * maxWords, { put }, true);
    return text;
  }

  print(address: number, sink: ZsciiSink): void {
    this.#decode(address, Infinity, sink, true);
  }

  /** The address just past the string at `address`. */
  endOf(address: number): number {
    while (!(this.#wordOfText(address) & 0x8000)) address += 2;
    return address + 2;
  }

  /** A word as a dictionary holds it: cut or padded to `size` bytes (§3.7). */
  encode(zscii: Iterable<number>, size: number): Uint8Array {
    const characters: number[] = [];
    for (const code of zscii) {
      const slot = code === 0 ? -1 : this.#alphabets.indexOf(code);
      if (code === 32) characters.push(0);
      else if (slot < 0) characters.push(5, 6, code >> 5, code & 31);
      else if (slot < 26) characters.push(slot + 6);
      else characters.push(slot < ESCAPE_SLOT ? 4 : 5, (slot % 26) + 6);
    }
    const bytes = new Uint8Array(size);
    for (let at = 0, next = 0; at < size; at += 2) {
      let word = at + 2 === size ? 1 : 0;
      for (let i = 0; i < 3; i++) word = (word << 5) | (characters[next++] ?? PAD);
      bytes[at] = word >> 8;
      bytes[at + 1] = word;
    }
    return bytes;
  }

  #wordOfText(address: number): number {
    if (address + 1 < this.#memory.bytes.length) return this.#memory.word(address);
    throw new StoryFault(`text that runs off the end of the story (${hex(address)})`);
  }

  #decode(address: number, limit: number, sink: ZsciiSink, mayAbbreviate: boolean): void {
    let alphabet = 0;
    let abbreviationBank = 0;
    let escapeParts = 0;
    let escaped = 0;
    for (let word = 0; !(word & 0x8000) && address < limit; address += 2) {
      word = this.#wordOfText(address);
      for (let shift = 10; shift >= 0; shift -= 5) {
        const character = (word >> shift) & 31;
        const slot = alphabet * 26 + character - 6;
        alphabet = 0;
        if (escapeParts > 0) {
          escaped = ((escaped << 5) | character) & 0x3ff;
          if (--escapeParts === 0) sink.put(escaped);
        } else if (abbreviationBank > 0) {
          if (mayAbbreviate) this.#abbreviation(32 * (abbreviationBank - 1) + character, sink);
          abbreviationBank = 0;
        } else if (character === 0) sink.put(32);
        else if (character < 4) abbreviationBank = character;
        else if (character < 6) alphabet = character - 3;
        else if (slot === ESCAPE_SLOT) escapeParts = 2;
        else sink.put(this.#alphabets[slot]);
      }
    }
  }

  #abbreviation(number: number, sink: ZsciiSink): void {
    const entry = this.#memory.word(HEADER.abbreviations) + 2 * number;
    this.#decode(2 * this.#memory.word(entry), Infinity, sink, false);
  }
}

/** A unit that is safe on a terminal: a story cannot send control codes or half a pair. */
export function printable(unit: number): number {
  const control = unit < 32 || (unit >= 0x7f && unit < 0xa0);
  return control || (unit >= 0xd800 && unit < 0xe000) ? QUESTION_MARK : unit;
}

function unitsOf(text: string): number[] {
  return [...text].map((character) => character.charCodeAt(0));
}

/**
 * An Infocom story that wants character graphics, and finds a PC without them, prints the PC's own
 * codes for frames and arrows (§16). Later compilers sign the header, and mean accents by them.
 */
function drawsWithPcCharacters(memory: Memory): boolean {
  return memory.byte(HEADER.version) === 5 && (memory.byte(HEADER.flags2) & WANTS_PICTURES) !== 0 &&
    memory.word(HEADER.compiler) === 0;
}

function extraCharacters(memory: Memory, modern: boolean): number[] {
  const extension = modern ? memory.word(HEADER.extension) : 0;
  const table = extension && memory.word(extension) >= 3 ? memory.word(extension + 6) : 0;
  if (!table) return unitsOf(DEFAULT_EXTRAS);
  const length = Math.min(memory.byte(table), LAST_EXTRA - FIRST_EXTRA + 1);
  return Array.from({ length }, (_, index) => memory.word(table + 1 + 2 * index));
}
