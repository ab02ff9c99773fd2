import { assertEquals } from "@std/assert";
import { gameFrom, WORLD_VERBS } from "../../world/game_testing.ts";
import { SESSION_VERBS } from "../../server/session/verbs/mod.ts";
import { mugServer } from "../server/main.ts";

const ROOT = new URL("../../../", import.meta.url);
const filesIn = (folder) =>
  [...Deno.readDirSync(new URL(folder, ROOT))]
    .flatMap(({ name, isDirectory }) =>
      isDirectory ? filesIn(`${folder}/${name}`) : `${folder}/${name}`
    );
const DOCS = filesIn("docs");
const PAGES = new Map(
  ["README.md", ...DOCS.filter((name) => name.endsWith(".md"))]
    .map((name) => [name, Deno.readTextFileSync(new URL(name, ROOT))]),
);
const MANUAL = [...PAGES.values()].join("\n");
const CHANGELOG = Deno.readTextFileSync(new URL("CHANGELOG.md", ROOT));

Deno.test("the manual has every verb", () => {
  const names = [...WORLD_VERBS, ...SESSION_VERBS].map((verb) => verb.name);
  assertEquals(names.filter((name) => !new RegExp(`\`${name}[ \`]`).test(MANUAL)), []);
});

Deno.test("the manual has every value, event, condition and effect", () => {
  const { values, events, conditions, effects } = gameFrom([]).world.rulebook;
  const forms = [events, conditions, effects].flatMap((table) => [...table.values()])
    .flatMap(({ forms }) => forms.map((form) => form.split(" ")[0]))
    .filter((word) => /^[a-z]/.test(word));
  const names = [...values.map(({ name }) => name), ...forms];
  assertEquals(names.filter((name) => !new RegExp(`\`${name}(?:[ \`]|(?<=:))`).test(MANUAL)), []);
});

Deno.test("the manual and --help have every flag of mugServer", () => {
  const flags = [...mugServer.values, ...mugServer.switches].map((name) => `--${name}`);
  assertEquals(
    flags.filter((flag) => !MANUAL.includes(flag) || !mugServer.help.includes(flag)),
    [],
  );
});

Deno.test("a missing permission names the flags of the server's task", () => {
  const { tasks } = JSON.parse(Deno.readTextFileSync(new URL("deno.json", ROOT)));
  for (const task of [tasks.server, tasks.play]) {
    assertEquals(task.command.match(/--allow\S+/g), mugServer.permissions);
  }
});

function leadsSomewhere(target: URL) {
  try {
    const text = Deno.readTextFileSync(target);
    const anchors = text.match(/^#+ .*/gm)?.map((heading) =>
      heading.toLowerCase().replace(/^#+ /, "#").replaceAll(" ", "-")
    );
    return target.hash === "" || anchors?.includes(target.hash);
  } catch (error) {
    return error instanceof Deno.errors.IsADirectory;
  }
}

Deno.test("every link in the manual leads somewhere, and the README lists every page", () => {
  const broken = [...PAGES, ["CHANGELOG.md", CHANGELOG]].flatMap(([page, text]) =>
    [...text.matchAll(/\]\((?!https?:)([^)]+)\)/g)]
      .filter(([, link]) => !leadsSomewhere(new URL(link, new URL(page, ROOT))))
      .map(([, link]) => `${page}: ${link}`)
  );
  assertEquals(broken, []);
  assertEquals(
    DOCS.filter((name) => name.endsWith(".md") && !PAGES.get("README.md")?.includes(name)),
    [],
  );
});

Deno.test("every path of the repository that the manual gives exists", () => {
  const paths = MANUAL.match(/(?<=`)(?:lib|tools|testdata)\/[a-z_/.0-9]+(?=`)/g);
  assertEquals(paths.filter((path) => !leadsSomewhere(new URL(path, ROOT))), []);
});
