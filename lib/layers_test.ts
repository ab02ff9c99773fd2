import { assertEquals } from "@std/assert";
import { walkSync } from "@std/fs/walk";

const LIB = import.meta.dirname ?? "";
const ARCHITECTURE = Deno.readTextFileSync(`${LIB}/../docs/architecture.md`);
/** In the order of the manual's table, so that the two cannot drift apart. */
const LAYERS: string[] = ARCHITECTURE.match(/(?<=^\| `)\w+(?=`)/gm) ?? [];

const SOURCES = [...walkSync(LIB, { exts: [".ts", ".js"] })].filter(({ path }) =>
  !/_test(ing)?\.ts$/.test(path)
).map(({ path }) => ({
  name: path.slice(LIB.length + 1).replaceAll("\\", "/"),
  code: Deno.readTextFileSync(path).replace(/\/\*.*?\*\/|^\s*\/\/.*?$/gms, ""),
}));

function layerOf(name: string) {
  return LAYERS.indexOf(name.split("/")[0]);
}

Deno.test("the manual lists every folder of lib", () => {
  assertEquals(
    [...new Set(SOURCES.map(({ name }) => name.split("/")[0]))].sort(),
    LAYERS.toSorted(),
  );
});

Deno.test("a folder imports only from those above it", () => {
  const upward = SOURCES.flatMap(({ name, code }) =>
    [...code.matchAll(/(?:from |import\()"(\.[^"]+)"/g)]
      .map(([, specifier]) => new URL(specifier, `file:///${name}`).pathname.slice(1))
      .filter((imported) => layerOf(imported) > layerOf(name))
      .map((imported) => `${name} imports ${imported}`)
  );
  assertEquals(upward, []);
});

Deno.test("only the host, the programs and the die touch Deno, the clock or entropy", () => {
  const impure =
    /\bDeno\.|\bDate\b|performance\.now|Math\.random|getRandomValues|set(Timeout|Interval)/;
  const allowed = /^(app|server\/host|server\/page)\/|^die\/(die_dynamic|die_static|random)\.ts$/;
  assertEquals(
    SOURCES.filter(({ name, code }) => !allowed.test(name) && impure.test(code)).map(({ name }) =>
      name
    ),
    [],
  );
});

/** The files that one imports when it runs. An import of types alone is gone by then. */
function runTimeImports({ name, code }) {
  return [...code.matchAll(/^(?:import|export) (?!type )([^;]*?) from "(\.[^"]+\.[tj]s)"/gm)]
    .filter(([, names]) => !/^\{(?:\s*type \w+,?)+\s*\}$/.test(names))
    .map(([, , specifier]) => new URL(specifier, `file:///${name}`).pathname.slice(1));
}

Deno.test("no file imports itself at run time, however indirectly", () => {
  const imports = new Map(SOURCES.map((source) => [source.name, runTimeImports(source)]));
  const [cleared, cycles] = [new Set(), []];
  const visit = (name, path) => {
    if (path.includes(name)) cycles.push([...path.slice(path.indexOf(name)), name].join(" → "));
    else if (!cleared.has(name)) {
      for (const next of imports.get(name) ?? []) visit(next, [...path, name]);
      cleared.add(name);
    }
  };
  for (const name of imports.keys()) visit(name, []);
  assertEquals(cycles, []);
});

Deno.test("a program can import the library by its path, with no import map", () => {
  const config = JSON.parse(Deno.readTextFileSync(`${LIB}/../deno.json`));
  const pinned = Object.values(config.imports).map((name) => `${name}/`);
  const reached = new Set(Object.values(config.exports).map((path) => path.slice("./lib/".length)));
  const unresolved = [];
  for (const name of reached) {
    const source = SOURCES.find((one) => one.name === name);
    for (const next of runTimeImports(source)) reached.add(next);
    for (const [, specifier] of source.code.matchAll(/ from "((?:@|jsr:)[^"]+)"/g)) {
      if (!pinned.some((one) => specifier.startsWith(one))) {
        unresolved.push(`${name}: ${specifier}`);
      }
    }
  }
  assertEquals(unresolved, []);
});

Deno.test("every event that rules can wait for is fired somewhere", () => {
  const idle = SOURCES.flatMap(({ code }) => [...code.matchAll(/const (\w+): Trigger =/g)])
    .map(([, event]) => event)
    .filter((event) => {
      const use = new RegExp(`\\bfire\\w*\\([^;]*?\\b${event}\\b|=== ${event}\\.name`);
      return !SOURCES.some(({ code }) => use.test(code));
    });
  assertEquals(idle, []);
});
