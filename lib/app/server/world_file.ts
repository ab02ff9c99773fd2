// The files behind `reload`: the world file, and copies of what it was, beside the save's history.
// The first copy is the checkpoint that the game began with.
import { basename } from "node:path";
import { joinBytes } from "../../base/bytes.ts";
import { explained, InputError } from "../../base/errors.ts";
import type { GameWorld } from "../../world/core/game_world.ts";
import { isTaken, readBytes, readText } from "../../server/host/files.ts";
import { historyPathOf, makeFolderFor } from "../../server/host/history_folder.ts";
import type { WorldFile } from "../../world/reload/reload.ts";
import { snapshotSlices } from "../../game/save/blocks.ts";
import { loadFile } from "../../game/save/loader.ts";
import { SAVE_HEADER } from "../../world/tables/save_lines.ts";
import { includedBy } from "./including.ts";
import { fileSource, loadSource, newWorld, type Source } from "./sources.ts";

/** A rewind past more reloads than this finds no copy, and its next reload removes nothing. */
const EDITIONS_KEPT = 10;
const COPY = /^world-(\d+)\.txt$/;
const BEGINNING = /^(checkpoint-\d+\.\d+)\.new\.txt$/;

export class KeptWorldFile implements WorldFile {
  readonly name: string;
  readonly #init: Source;
  readonly #save: string | undefined;
  readonly #folder: string;
  /** The editions of a game that is not saved. */
  readonly #unsaved: Uint8Array[] = [];

  constructor(init: Source, save: string | undefined) {
    [this.name, this.#init, this.#save] = [init.name, init, save];
    this.#folder = historyPathOf(save ?? "");
  }

  /** The file, or one that it includes, if that is newer than the last copy or else the save. */
  get edited(): string | undefined {
    const [path, copy] = [this.#init.path, this.#lastCopy()];
    const older = this.#save && isTaken(copy) ? copy : this.#save;
    if (!path || !older || this.#otherOrigin()) return undefined;
    const loadedAt = Number(Deno.statSync(older).mtime);
    const isNewer = (file: string) => isTaken(file) && Number(Deno.statSync(file).mtime) > loadedAt;
    return isNewer(path) ? this.name : includedBy(path, this.#init.bytes).find(isNewer);
  }

  confirm(): void {
    const now = new Date();
    try {
      if (this.#save) Deno.utimeSync(this.#lastCopy(), now, now);
    } catch {
      // The next start then only repeats its notice.
    }
  }

  /** Forgets the earlier game's copies, as one that has just been made from the file is saved. */
  beginGame(saveMode: number | undefined): void {
    if (!this.#save) return;
    try {
      makeFolderFor(this.#folder, saveMode);
      for (const name of this.#names()) {
        const [path, unpinned] = [
          `${this.#folder}/${name}`,
          name.replace(BEGINNING, "$1.start.txt"),
        ];
        if (unpinned !== name) Deno.renameSync(path, `${this.#folder}/${unpinned}`);
        else if (COPY.test(name)) Deno.removeSync(path);
      }
      Deno.writeTextFileSync(this.#pathOf("name"), basename(this.name));
    } catch {
      // The history reports a folder that cannot be used, and `reload` can do without a copy.
    }
  }

  load(): GameWorld {
    const origin = this.#otherOrigin();
    if (origin) {
      throw new InputError(
        `This game was made from ${origin}, but the server was started with ${this.name}.`,
      );
    }
    return this.#loaded(this.#init.path ? fileSource(this.#init.path) : this.#init);
  }

  recall(edition: number): GameWorld | undefined {
    if (!this.#save && edition === 0) return this.#loaded(this.#init);
    const path = this.#pathOf(edition);
    const bytes = !this.#save ? this.#unsaved.at(edition - 1) : isTaken(path) && readBytes(path);
    if (!bytes) return undefined;
    const game = newWorld(0);
    try {
      return loadFile(game, bytes, path).faults.length === 0 ? game.world : undefined;
    } catch {
      // A crash cut the copy short.
      return undefined;
    }
  }

  keep(lines: Iterable<string>): number {
    const bytes = joinBytes([...snapshotSlices(SAVE_HEADER, lines)]);
    if (!this.#save) {
      delete this.#unsaved[this.#unsaved.length - EDITIONS_KEPT];
      return this.#unsaved.push(bytes);
    }
    const editions = this.#editions();
    const edition = (editions.at(-1) ?? 0) + 1;
    try {
      Deno.mkdirSync(this.#folder, { recursive: true });
      Deno.writeFileSync(this.#pathOf(edition), bytes);
      const file = Deno.openSync(this.#pathOf(edition), { write: true });
      try {
        file.syncSync();
      } finally {
        file.close();
      }
      for (const old of editions.slice(0, -EDITIONS_KEPT)) Deno.removeSync(this.#pathOf(old));
    } catch (error) {
      throw explained(`cannot write ${this.#pathOf(edition)}`, error);
    }
    return edition;
  }

  #loaded(source: Source): GameWorld {
    const [game, faults]: [ReturnType<typeof newWorld>, string[]] = [newWorld(0), []];
    try {
      loadSource(game, source, undefined, (line) => faults.push(line));
    } catch (error) {
      throw error instanceof InputError
        ? new InputError([...faults, error.message].join("\n"))
        : error;
    }
    game.start();
    return game.world;
  }

  /** The name of the file that the game was made from, if that is not this one. */
  #otherOrigin(): string | undefined {
    const path = this.#pathOf("name");
    const name = this.#save && isTaken(path) ? readText(path, "text file") : undefined;
    return name === basename(this.name) ? undefined : name;
  }

  #lastCopy(): string {
    return this.#pathOf(this.#editions().at(-1) ?? 0);
  }

  #pathOf(edition: number | "name"): string {
    const beginning = edition === 0 && this.#names().find((name) => BEGINNING.test(name));
    return `${this.#folder}/${beginning || `world-${edition}.txt`}`;
  }

  /** Those that have a file of their own, oldest first. */
  #editions(): number[] {
    return this.#names().flatMap((name) => COPY.exec(name)?.[1] ?? []).map(Number)
      .sort((a, b) => a - b);
  }

  #names(): string[] {
    const folder = this.#folder;
    if (!this.#save || !isTaken(folder) || !Deno.statSync(folder).isDirectory) return [];
    return [...Deno.readDirSync(folder)].map(({ name }) => name);
  }
}
