import type { DiskFile, ListedFile } from "../../game/save/disk.ts";
import { restoreMode, SaveFolder } from "./disk.ts";
import { isTaken } from "./files.ts";

export function historyPathOf(save: string): string {
  return `${save}.history`;
}

/** Makes a save's folder. If `mode` keeps the save from others, they cannot list the folder either. */
export function makeFolderFor(path: string, mode: number | undefined): void {
  const folderMode = mode === undefined ? undefined : mode | (mode & 0o444) >> 2;
  const isNew = !isTaken(path);
  Deno.mkdirSync(path, { recursive: true, mode: folderMode });
  if (isNew) restoreMode(path, folderMode);
}

/** The folder beside a save. It is made again if someone removes it while the server runs. */
export class HistoryFolder extends SaveFolder {
  readonly #path: string;
  readonly #mode: number | undefined;

  constructor(path: string, mode: number | undefined, log: (line: string) => void) {
    makeFolderFor(path, mode);
    super(`${path}/any`, mode, log);
    this.#path = path;
    this.#mode = mode;
  }

  override list(folder: string): ListedFile[] {
    return this.exists(folder) ? super.list(folder) : [];
  }

  override create(path: string, isSecret: boolean): Promise<DiskFile> {
    makeFolderFor(this.#path, this.#mode);
    return super.create(path, isSecret);
  }
}
