// Which players the engine plays. mechanics/computers.ts plays them.

import { BUILDER, type PlayerKey } from "../../game/game.ts";
import { holderOf, type Player } from "../tables/records.ts";
import type { World } from "../tables/world.ts";
import { Property } from "./property.ts";

export const COMPUTER: Property = new Property({
  name: "computer",
  on: ["player"],
  help: "The engine plays it.",
  guarded: "anything",
  isWorldWide: true,
  fault(world, { subject, falls }) {
    const key = holderOf(subject);
    if (key === undefined || key === BUILDER || falls) {
      return "only a player other than Builder can be a computer";
    }
    const isPerson = world.isConnected(key) && !world.attributes.value(subject, COMPUTER.name);
    return isPerson ? "a person is playing that player" : undefined;
  },
});

export function isComputer(world: World, player: Player): boolean {
  return COMPUTER.text(world, player) !== undefined;
}

export function computerPlayers(world: World): PlayerKey[] {
  return COMPUTER.holders(world).flatMap((it) => it.kind === "player" ? it.key : []).sort();
}
