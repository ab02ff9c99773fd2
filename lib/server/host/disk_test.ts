import { assertEquals, assertMatch, assertRejects } from "@std/assert";
import { utf8 } from "../../base/decode_testing.ts";
import { withFolder } from "../../die/folder_testing.ts";
import { replaceFile } from "../../game/save/disk.ts";
import { SaveFolder } from "./disk.ts";
import { HistoryFolder } from "./history_folder.ts";

/** Makes every sync of a file fail with `message`. */
function failingSync(message: string) {
  const { syncData } = Deno.FsFile.prototype;
  Deno.FsFile.prototype.syncData = () => Promise.reject(new Error(message));
  return { [Symbol.dispose]: () => Deno.FsFile.prototype.syncData = syncData };
}

Deno.test({
  name: "a drive that cannot sync is used, with one warning, but a failed sync is an error",
  sanitizeResources: false,
  fn: withFolder(async (folder) => {
    const [path, logged] = [`${folder}/save`, [] as string[]];
    const disk = new SaveFolder(path, undefined, (line) => logged.push(line));
    using _share = failingSync("Operation not supported (os error 45)");
    for (const text of ["one", "two"]) await replaceFile(disk, path, utf8(text));
    assertMatch(logged.join("\n"), /^The drive of .* cannot sync.*$/);
    using _broken = failingSync("Input/output error (os error 5)");
    await assertRejects(() => replaceFile(disk, path, utf8("three")), Error, "Input/output");
    const file = disk.reopen(path);
    await file.write(utf8("!"));
    file.close();
    assertEquals(Deno.readTextFileSync(path), "two!");
  }),
});

Deno.test(
  "a rename that fails for a moment is tried again, and one of a missing file is not",
  withFolder(async (folder) => {
    const [path, { rename }] = [`${folder}/save`, Deno];
    const disk = new SaveFolder(path, undefined);
    const faults = [new Deno.errors.PermissionDenied("os error 5"), new Error("os error 32")];
    let tries = 0;
    using _scanner = { [Symbol.dispose]: () => Deno.rename = rename };
    Deno.rename = (from, to) => tries++ < 2 ? Promise.reject(faults.pop()) : rename(from, to);
    await replaceFile(disk, path, utf8("kept"));
    assertEquals(Deno.readTextFileSync(path), "kept");
    await assertRejects(() => disk.rename(`${folder}/none`, path), Deno.errors.NotFound);
    assertEquals(tries, 4);
    disk.close();
  }),
);

Deno.test(
  "a save's mode is kept whatever the umask, by its history too, and a secret stays private",
  { ignore: Deno.build.os === "windows" },
  withFolder(async (folder) => {
    for (const [mode, folderMode] of [[0o660, 0o770], [0o666, 0o777], [0o600, 0o700]]) {
      const path = `${folder}/${mode}`;
      const disk = new HistoryFolder(path, mode, () => {});
      await replaceFile(disk, `${path}/save`, utf8("text"));
      (await disk.create(`${path}/keys`, true)).close();
      const modes = ["/save", "", "/keys"].map((it) => Deno.statSync(path + it).mode & 0o777);
      assertEquals(modes, [mode, folderMode, 0o600]);
      disk.close();
    }
  }),
);
