import { assertEquals, assertMatch, assertRejects } from "@std/assert";
import { utf8 } from "../../base/decode_testing.ts";
import { withFolder } from "../../die/folder_testing.ts";
import { replaceFile } from "../../game/save/disk.ts";
import { SaveFolder } from "./disk.ts";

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
