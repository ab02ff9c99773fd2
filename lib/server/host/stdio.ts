const encoder = new TextEncoder();

function writeAll(stream: { writeSync(bytes: Uint8Array): number }, text: string): void {
  let bytes = encoder.encode(text);
  while (bytes.length > 0) bytes = bytes.subarray(stream.writeSync(bytes));
}

/** Writes to stdout at once. A closed pipe throws `BrokenPipe`, which ends a program quietly. */
export function print(text: string): void {
  writeAll(Deno.stdout, text);
}

/** Writes to stderr. Losing the reader of our notes is no reason to stop. */
export function printError(text: string): void {
  try {
    writeAll(Deno.stderr, text);
  } catch {
    // There is nowhere left to report it.
  }
}

/** Writes one line to stderr. */
export function note(line: string): void {
  printError(`${line}\n`);
}

/** Prints lines in large pieces, so that a million of them are neither slow nor held at once. */
export function printLines(lines: Iterable<string>): void {
  let piece = "";
  for (const line of lines) {
    piece += `${line}\n`;
    if (piece.length < 65536) continue;
    print(piece);
    piece = "";
  }
  print(piece);
}
