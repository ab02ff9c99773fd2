// How a world reads commands and words its replies. This is the one place that decides.
import { fold } from "../../game/names.ts";
import type { World } from "../tables/world.ts";
import { Property } from "./property.ts";

export const STYLE: Property = new Property({
  name: "style",
  on: ["world"],
  takes: "text",
  choices: ["plain", "adventure"],
  help: "Plain keeps the assignment's commands and replies. Adventure has synonyms and prose.",
});

export const BRIEF: Property = new Property({
  name: "brief",
  on: ["world"],
  help: "The view shows only on look and on arrival.",
});

/** What a world's style decides. */
export interface Style {
  /** Synonyms, other names for things and an adventure's word orders are understood. */
  readonly hasParser: boolean;
  /** Replies are sentences ("You take the lamp."), and unknown words are not taken for exits. */
  readonly isProse: boolean;
}

const PLAIN: Style = { hasParser: false, isProse: false };
const WITH_VALUES: Style = { hasParser: true, isProse: false };
const ADVENTURE: Style = { hasParser: true, isProse: true };

/** The style that a world states. One that states none is judged by what it has, as in release 1. */
export function styleOf(world: World): Style {
  if (world.attributes.isPlain) return PLAIN;
  const stated = STYLE.text(world, "world");
  if (stated !== undefined) return fold(stated) === "plain" ? PLAIN : ADVENTURE;
  return world.attributes.hasRules ? ADVENTURE : WITH_VALUES;
}
