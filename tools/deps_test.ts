import { assertEquals, assertStringIncludes } from "@std/assert";
import { existsSync } from "@std/fs/exists";
import { walkSync } from "@std/fs/walk";
import { inRepository, outcomeOf } from "../lib/app/e2e/program_testing.ts";
import { withFolder } from "../lib/die/folder_testing.ts";

/** A registry in which every module is empty. */
async function answer(request: Request) {
  const [, name, file] = /^\/@std\/(\w+)\/(.*)/.exec(new URL(request.url).pathname) ?? [];
  const { version, exports } = JSON.parse(
    await Deno.readTextFile(inRepository(`tools/offline/${name}/manifest.json`)),
  );
  if (file === "meta.json") return Response.json({ versions: { [version]: {} } });
  if (!file.endsWith("_meta.json")) return new Response("");
  const checksum = "sha256-e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855";
  const files = Object.values<string>(exports).map((
    path,
  ) => [path.slice(1), { size: 0, checksum }]);
  return Response.json({ exports, manifest: Object.fromEntries(files) });
}

Deno.test(
  "the stand-ins are used only while JSR is down, and are never compiled",
  withFolder(async (folder) => {
    for (const { path } of walkSync(inRepository("tools/offline"), { includeDirs: false })) {
      const copy = `${folder}/${path.slice(inRepository("").length)}`;
      Deno.mkdirSync(copy.replace(/[^\\/]+$/, ""), { recursive: true });
      Deno.copyFileSync(path, copy);
    }
    Deno.copyFileSync(inRepository("deno.json"), `${folder}/deno.json`);
    let isUp = false;
    await using registry = Deno.serve(
      { hostname: "127.0.0.1", port: 0, onListen() {} },
      (request) => isUp ? answer(request) : new Response("", { status: 403 }),
    );
    const env = { JSR_URL: `http://127.0.0.1:${registry.addr.port}`, DENO_DIR: `${folder}/cache` };
    const run = (script: string, config: string, env = {}) =>
      outcomeOf(new Deno.Command(Deno.execPath(), {
        args: ["run", "-A", config, inRepository(script)],
        cwd: folder,
        env,
        stdout: "piped",
        stderr: "piped",
      }).spawn());
    const deps = async () => (await run("tools/deps.ts", "--no-config", env)).stderr;

    assertStringIncludes(await deps(), "JSR is out of reach");
    assertEquals([await deps(), existsSync(`${folder}/.std/cli/deno.json`)], ["", true]);
    const compiled = await run("tools/compile.ts", `--config=${inRepository("deno.json")}`);
    assertStringIncludes(compiled.stderr, "only with the real @std packages");
    isUp = true;
    assertStringIncludes(await deps(), "JSR answers again");
    assertEquals([await deps(), existsSync(`${folder}/.std`)], ["", false]);
  }),
);
