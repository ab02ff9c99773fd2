// @ts-check
// A QR code (ISO/IEC 18004) of some bytes, at error correction level M, in versions 1 to 9.

/** For each version: its data bytes, its blocks, each block's check bytes, and its alignments. */
const VERSIONS = /** @type {const} */ ([
  [16, 1, 10, []],
  [28, 1, 16, [6, 18]],
  [44, 1, 26, [6, 22]],
  [64, 2, 18, [6, 26]],
  [86, 2, 24, [6, 30]],
  [108, 4, 16, [6, 34]],
  [124, 4, 18, [6, 22, 38]],
  [154, 4, 22, [6, 24, 42]],
  [182, 5, 22, [6, 26, 46]],
]);
/** Level M and mask 0, with their check bits, masked. */
const FORMAT = 0x5412;

/**
 * Its rows of modules, dark or not. Nothing if the text is over 180 bytes.
 * @param {string} text
 */
export function qrCode(text) {
  const bytes = new TextEncoder().encode(text);
  const version = VERSIONS.findIndex(([capacity]) => capacity >= bytes.length + 2) + 1;
  if (version === 0) return undefined;
  const grid = patternsOf(version);
  const words = codewordsOf(bytes, version);
  const size = grid.length;
  let [bit, isUpward] = [0, true];
  for (let right = size - 1; right > 0; right -= right === 8 ? 3 : 2, isUpward = !isUpward) {
    for (let step = 0; step < 2 * size; step++) {
      const [x, y] = [right - step % 2, isUpward ? size - 1 - (step >> 1) : step >> 1];
      if (grid[y][x] !== undefined) continue;
      grid[y][x] = isSet(words[bit >> 3] ?? 0, 7 - bit % 8) !== ((x + y) % 2 === 0);
      bit++;
    }
  }
  return grid.map((row) => row.map(Boolean));
}

/** @type {(number: number, bit: number) => boolean} */
const isSet = (number, bit) => (number >> bit & 1) === 1;

/**
 * The modules that hold no data.
 * @param {number} version
 */
function patternsOf(version) {
  const size = 17 + 4 * version;
  /** @type {(boolean | undefined)[][]} */
  const grid = Array.from({ length: size }, () => Array(size).fill(undefined));
  /** @type {(x: number, y: number, rings: string) => void} */
  const target = (x, y, rings) =>
    grid.forEach((row, down) =>
      row.forEach((_, across) => {
        const ring = rings[Math.max(Math.abs(across - x), Math.abs(down - y))];
        if (ring) row[across] = ring === "#";
      })
    );
  for (const [x, y] of [[3, 3], [size - 4, 3], [3, size - 4]]) target(x, y, "##.#.");
  const places = VERSIONS[version - 1][3];
  for (const x of places) for (const y of places) if (grid[y][x] === undefined) target(x, y, "#.#");
  for (let at = 8; at < size - 8; at++) grid[6][at] = grid[at][6] = at % 2 === 0;
  for (let bit = 0; bit < 15; bit++) {
    const isDark = isSet(FORMAT, bit);
    if (bit < 8) grid[bit < 6 ? bit : bit + 1][8] = grid[8][size - 1 - bit] = isDark;
    else grid[8][bit === 8 ? 7 : 14 - bit] = grid[size - 15 + bit][8] = isDark;
  }
  grid[size - 8][8] = true;
  let check = version;
  for (let count = 0; count < 12; count++) check = check << 1 ^ (check >> 11) * 0x1f25;
  for (let bit = 0; version >= 7 && bit < 18; bit++) {
    const [far, near] = [size - 11 + bit % 3, Math.floor(bit / 3)];
    grid[near][far] = grid[far][near] = isSet(version << 12 | check, bit);
  }
  return grid;
}

/**
 * The data and its check bytes, with the blocks interleaved.
 * @param {Uint8Array} bytes
 * @param {number} version
 */
function codewordsOf(bytes, version) {
  const [capacity, count, checks] = VERSIONS[version - 1];
  // The four bits that say "bytes" put all that follows half a byte out.
  const whole = [4, bytes.length, ...bytes, 0];
  const data = whole.slice(1).map((byte, at) => (whole[at] << 4 | byte >> 4) & 255);
  for (let pad = 0; data.length < capacity; pad++) data.push(pad % 2 ? 0x11 : 0xec);
  const blocks = Array.from(
    { length: count },
    (_, at) => data.splice(0, Math.floor(data.length / (count - at))),
  );
  return [blocks, blocks.map((block) => checkBytesOf(block, checks))].flatMap((lists) =>
    lists[count - 1].flatMap((_, at) => lists.flatMap((list) => list[at] ?? []))
  );
}

/**
 * Reed–Solomon: the remainder after dividing by (x − 1)(x − 2)(x − 4)…
 * @param {number[]} block
 * @param {number} count
 */
function checkBytesOf(block, count) {
  let divisor = [1];
  for (let root = 1; divisor.length <= count; root = product(root, 2)) {
    divisor = [...divisor, 0].map((term, at, terms) => term ^ product(terms[at - 1] ?? 0, root));
  }
  return block.reduce(
    ([first, ...rest], byte) =>
      [...rest, 0].map((term, at) => term ^ product(divisor[at + 1], first ^ byte)),
    Array.from({ length: count }, () => 0),
  );
}

/** @type {(a: number, b: number) => number} In the field of 256 elements that QR codes use. */
function product(a, b) {
  let sum = 0;
  for (let bit = 7; bit >= 0; bit--) sum = sum << 1 ^ (sum >> 7) * 0x11d ^ (b >> bit & 1) * a;
  return sum;
}
