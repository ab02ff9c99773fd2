import { backupName } from "../../base/backup_name.ts";

/** A file that is being written, from its start onward. */
export interface DiskFile {
  write(bytes: Uint8Array): Promise<void>;
  /** Until this returns, a power cut may lose any part of what was written. */
  sync(): Promise<void>;
  truncate(length: number): Promise<void>;
  /** False if `path` now names another file or none, or this one is not `length` bytes long. */
  isStill(path: string, length: number): boolean;
  /** Closing twice is no error. */
  close(): void;
}

export interface ListedFile {
  readonly name: string;
  readonly size: number;
}

/** The folder that holds a save. Tests replace it with one that fails and forgets. */
export interface Disk {
  /** Nothing if there is no such file. */
  read(path: string): Uint8Array | undefined;
  exists(path: string): boolean;
  /** The plain files in a folder, in no set order. */
  list(folder: string): ListedFile[];
  /** Starts an empty file, in place of any other. Only its owner can read a secret one. */
  create(path: string, isSecret: boolean): Promise<DiskFile>;
  /** Opens a file to write at its end. */
  reopen(path: string): DiskFile;
  /** On Windows, FAT and network drives refuse if `to` is open. */
  rename(from: string, to: string): Promise<void>;
  /** A missing file is no error. */
  remove(path: string): Promise<void>;
  /** Until this returns, a power cut may undo any creation, renaming or removal. */
  syncFolder(): Promise<void>;
}

/** The next version of a file. It is written under another name, and replaces the file whole. */
export class Draft {
  size = 0;

  private constructor(readonly disk: Disk, readonly path: string, readonly file: DiskFile) {}

  static async begin(disk: Disk, path: string, isSecret = false): Promise<Draft> {
    return new Draft(disk, path, await disk.create(draftName(path), isSecret));
  }

  async write(bytes: Uint8Array): Promise<void> {
    await this.file.write(bytes);
    this.size += bytes.length;
  }

  /** The file stays open, under its real name. The caller still has to sync the folder. */
  async publish(): Promise<void> {
    await this.file.sync();
    await this.disk.rename(draftName(this.path), this.path);
  }

  async abandon(): Promise<void> {
    this.file.close();
    // The failure that led here is the one to report, and the next draft takes this name anyway.
    await this.disk.remove(draftName(this.path)).catch(() => {});
  }
}

export function draftName(path: string): string {
  return `${path}.mug-draft`;
}

/** Replaces a file so that a crash leaves either the old one or the new one. */
export async function replaceFile(
  disk: Disk,
  path: string,
  bytes: Uint8Array,
  isSecret = false,
): Promise<void> {
  const draft = await Draft.begin(disk, path, isSecret);
  try {
    await draft.write(bytes);
    await draft.publish();
  } catch (error) {
    await draft.abandon();
    throw error;
  }
  draft.file.close();
  await disk.syncFolder();
}

export function keysName(save: string): string {
  return `${save}.keys`;
}

/** Copies a save and its keys, or the one of them that is there, to the next unused number. */
export async function copyToBackup(disk: Disk, path: string, isSecret = false): Promise<string> {
  const backup = backupName(path, (name) => disk.exists(name) || disk.exists(keysName(name)));
  const [save, keys] = [disk.read(path), disk.read(keysName(path))];
  if (keys) await replaceFile(disk, keysName(backup), keys, true);
  if (save?.length) await replaceFile(disk, backup, save, isSecret);
  return backup;
}
