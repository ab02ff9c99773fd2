import { clean } from "../../base/clean.ts";
import { InputError } from "../../base/errors.ts";
import { decodeText, splitLines } from "../../base/decode.ts";
import type { PlayerKey } from "../../game/game.ts";
import { fold } from "../../game/names.ts";
import { Notes } from "./notes.ts";
import { isPasswordHash } from "./passwords.ts";

/** Format 2 added notes. A file that has none is written as format 1, which release 1 reads. */
const FORMAT = 2;

/** What `SAVE.keys` holds, which is private: password hashes, mutes, bans and notes. */
export class AccessList {
  readonly notes: Notes = new Notes(() => this.#hasChanged = true);
  readonly #hashes = new Map<PlayerKey, string>();
  readonly #muted = new Set<PlayerKey>();
  /** With the address that each was last seen at, if it was remote. */
  readonly #banned = new Map<PlayerKey, string | undefined>();
  #hasChanged = false;

  /** Any fault is an error: passing over a line would let someone in. */
  static parse(bytes: Uint8Array, name: string): AccessList {
    const keys = new AccessList();
    for (const [index, line] of splitLines(decodeText(bytes, name)).entries()) {
      const fault = keys.#read(line.trim());
      if (fault) throw new InputError(`${name}:${index + 1}: ${fault}`);
    }
    keys.#hasChanged = false;
    return keys;
  }

  /** The file's text, or "" when there is nothing to keep. */
  toString(): string {
    const notes = this.notes.lines;
    const lines = [
      ...[...this.#hashes].map(([player, hash]) => `password ${player} ${hash}`),
      ...[...this.#muted].map((player) => `mute ${player}`),
      ...[...this.#banned].map(([player, address = ""]) => `ban ${player} ${address}`.trim()),
      ...notes,
    ];
    const format = notes.length > 0 ? FORMAT : 1;
    return lines.length === 0 ? "" : `# mug keys ${format}\n${lines.join("\n")}\n`;
  }

  /** The file's text, if it has changed since the last call. */
  takeChange(): string | undefined {
    if (!this.#hasChanged) return undefined;
    this.#hasChanged = false;
    return this.toString();
  }

  get muted(): ReadonlySet<PlayerKey> {
    return this.#muted;
  }

  get banned(): ReadonlyMap<PlayerKey, string | undefined> {
    return this.#banned;
  }

  hashOf(player: PlayerKey): string | undefined {
    return this.#hashes.get(player);
  }

  isBannedAddress(address: string): boolean {
    return [...this.#banned.values()].includes(address);
  }

  setHash(player: PlayerKey, hash: string): void {
    this.#hashes.set(player, hash);
    this.#hasChanged = true;
  }

  mute(player: PlayerKey): void {
    this.#muted.add(player);
    this.notes.withdraw(player);
    this.#hasChanged = true;
  }

  ban(player: PlayerKey, address: string | undefined): void {
    this.#banned.set(player, address ?? this.#banned.get(player));
    this.notes.withdraw(player);
    this.#hasChanged = true;
  }

  /** Returns whether there was anything to lift. */
  lift(what: "password" | "mute" | "ban", player: PlayerKey): boolean {
    const wasThere = { password: this.#hashes, mute: this.#muted, ban: this.#banned }[what].delete(
      player,
    );
    this.#hasChanged ||= wasThere;
    return wasThere;
  }

  #read(line: string): string | undefined {
    const format = Number(/^# mug keys (\d+)/.exec(line)?.[1]);
    if (format > FORMAT) return `format ${format} is newer than this mugServer reads (${FORMAT}).`;
    if (line === "" || line.startsWith("#")) return undefined;
    const [, reader, from, time, text] = /^note\s+(\S+)\s+(\S+)\s+(\d{1,12})\s+(.+)/is.exec(line) ??
      [];
    if (text) {
      return void this.notes.add(fold(reader), {
        from: fold(from),
        time: Number(time),
        text: clean(text),
      });
    }
    const [kind, name, detail, extra] = line.split(/\s+/);
    const entry = name === undefined || extra !== undefined ? "" : kind.toLowerCase();
    if (entry === "password" && isPasswordHash(detail ?? "")) this.#hashes.set(fold(name), detail);
    else if (entry === "mute" && detail === undefined) this.#muted.add(fold(name));
    else if (entry === "ban") this.#banned.set(fold(name), detail);
    else return 'expected "password NAME HASH", "mute NAME" or "ban NAME [ADDRESS]".';
  }
}
