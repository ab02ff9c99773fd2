// What a game gives the loader, so that files of an earlier version open in this one.

/** A line of an old file that is neither blank nor a comment, cleaned and trimmed. */
export interface OldLine {
  /** The line itself. */
  readonly text: string;
  /** 0 if a person wrote it, 1 in a server's snapshot, and more in the changes after that. */
  readonly block: number;
}

/** One file in an earlier version of a game's language. */
export interface OldFile {
  /** A `game` is a save or a world file. A `copy` is a world file as `reload` kept it. */
  readonly kind: "game" | "checkpoint" | "copy";
  /** A checkpoint's lines go on with its changes. */
  lines(): Iterable<OldLine>;
}

/** All the old files of one game, which must come out in agreement with each other. */
export interface OldFiles {
  /** The checkpoints among them are in order, oldest first. */
  readonly files: readonly OldFile[];
  /** The lines of another file in the game's history, if it is there. */
  kept(name: string): Iterable<string> | undefined;
}

/** Rewrites one file, from its first line to its last. */
export interface Rewriter {
  /** The lines that take this one's place. There may be none. */
  rewrite(line: OldLine): readonly string[];
  /** The lines to add at a place where a server's lines may stop. */
  settle(): readonly string[];
}

/** The upgrade of one game's files. */
export interface Upgrade {
  /** Starts on one of the files. */
  rewriter(file: OldFile): Rewriter;
  /** What the user should know of the files rewritten so far. */
  notes(): readonly string[];
  /** The files of the history that have no use any more. */
  readonly retired?: readonly string[];
}

/** Watches a file that has no version line, as it loads, for signs that it is an old one. */
export interface Lookout {
  /** Notes a line, and gives what to run in its place, which is nearly always the same. */
  read(line: string, number: number): string | undefined;
  /** For the number of each line that may have meant something else, what shows it. */
  signs(): ReadonlyMap<number, string>;
}

/** A game's way with old files. */
export interface Upgrader {
  /** Reads the files through, as it needs to before it rewrites any. */
  begin(old: OldFiles): Upgrade;
  /** Starts watching a file. */
  lookout?(): Lookout;
}
