// Records as a warning names them: by name, and with the id that a command to mend them needs.
import type { GameWorld } from "../core/game_world.ts";
import { type Entry, titleOf } from "../tables/records.ts";
import { resolve } from "../core/refs.ts";
import { headOf } from "../tables/rule_syntax.ts";

export function titleIn(world: GameWorld, entry: Entry): string {
  switch (entry.kind) {
    case "exit":
      return `the exit ${entry.name} of ${withNames(world, `room ${entry.from}`)}`;
    case "value": {
      const owner = world.thing(entry.subject);
      return `the value ${entry.name} of ${owner ? titleIn(world, owner) : entry.subject}`;
    }
    case "rule": {
      const { text, syntax: { event: { span } } } = entry;
      const owner = world.thing(entry.subject);
      const anchor = owner?.kind === "exit" ? world.room(owner.from) : owner;
      const head = headOf(text);
      const named = anchor && span && /(?:^|[ #])\d+$/.test(text.slice(...span))
        ? head.slice(0, span[0]) + anchor.name + head.slice(span[1])
        : head;
      return `rule ${entry.id} (${named})`;
    }
    default:
      return titleOf(entry);
  }
}

/** Adds its name to each id in some of the language, unless that is another area's business. */
export function withNames(world: GameWorld, text: string): string {
  return text.replace(/\b(?:room|item) \d+\b/g, (id) => {
    const thing = resolve(world, id);
    return thing && thing !== "world" && thing.area === world.scope ? titleOf(thing) : id;
  });
}
