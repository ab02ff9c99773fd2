import type { DiskFile, ListedFile } from "../../game/save/disk.ts";
import { SaveFolder } from "./disk.ts";

export function historyPathOf(save: string): string {
  return `${save}.history`;
}

/** Makes a save's folder. If `mode` keeps the save from others, they cannot list the folder either. */
export function makeFolderFor(path: string, mode: number | undefined): void {
  const folderMode = mode === undefined ? undefined : mode | (mode & 0o444) >> 2;
  Deno.mkdirSync(path, { recursive: true, mode: folderMode });
}

/** The folder beside a save. It is made again if someone removes it while the server runs. */
export class HistoryFolder extends SaveFolder {
  readonly #path: string;

  constructor(path: string, mode: number | undefined, log: (line: string) => void) {
    makeFolderFor(path, mode);
    super(`${path}/any`, mode, log);
    this.#path = path;
  }

  override list(folder: string): ListedFile[] {
    return this.exists(folder) ? super.list(folder) : [];
  }

  override create(path: string, isSecret: boolean): Promise<DiskFile> {
    Deno.mkdirSync(this.#path, { recursive: true });
    return super.create(path, isSecret);
  }
}
