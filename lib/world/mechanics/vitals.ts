// A player's figures: health and mana, and how hard they hit.
import { Property } from "../core/property.ts";
import type { Turn } from "../core/turn.ts";
import { heldBy, type Item, type OwnerKind, type Player } from "../tables/records.ts";
import type { World } from "../tables/world.ts";
import { isIdle } from "./traits.ts";

function figure(name: string, on: readonly OwnerKind[], help: string): Property {
  return new Property({ name, on: [...on, "player", "world"], takes: "number", help });
}

export const HEALTH = figure("health", ["item"], "Full health. An item that has it is a monster.");
export const MANA = figure("mana", [], "Full mana.");
export const DAMAGE = figure("damage", ["item"], "The most that a blow does. The best one counts.");
export const ARMOUR = figure("armour", ["item"], "Taken off each blow. The best one counts.");

// These count what is missing, so that a new player needs no values.
export const WOUNDS = new Property({
  name: "wounds",
  on: ["item", "player"],
  takes: "number",
  help: "Lost health.",
  isOwn: true,
  isProgress: true,
  guarded: "player",
});
export const SPENT = new Property({
  name: "spent",
  on: ["player"],
  takes: "number",
  help: "Lost mana.",
  isProgress: true,
  guarded: "player",
});

const DEFAULTS = new Map([[HEALTH, 20], [MANA, 10], [DAMAGE, 2]]);

export function isMonster(world: World, item: Item): boolean {
  return HEALTH.number(world, item) > 0;
}

/** A player's own figure, or else the world's. */
export function baseOf(world: World, player: Player, figure: Property): number {
  return figure.number(world, player, figure.number(world, "world", DEFAULTS.get(figure)));
}

/** What is left of a player's health or mana, and its full amount. */
export function levelOf(
  world: World,
  player: Player,
  figure: Property,
): { value: number; max: number } {
  const [max, loss] = [baseOf(world, player, figure), figure === MANA ? SPENT : WOUNDS];
  return { value: Math.max(0, max - loss.number(world, player)), max };
}

/** The same as text: `7/10`. */
export function levelText(world: World, player: Player, figure: Property): string {
  const { value, max } = levelOf(world, player, figure);
  return `${value}/${max}`;
}

/** The best that a player has, by nature or among the things that they carry. */
export function bestOf(world: World, player: Player, figure: Property): number {
  return world.itemsAt(heldBy(player.key)).reduce(
    (best, item) => isIdle(world, item) ? best : Math.max(best, figure.number(world, item)),
    baseOf(world, player, figure),
  );
}

export function restore(world: World, player: Player, amount: number): void {
  WOUNDS.reduce(world, player, amount);
  SPENT.reduce(world, player, amount);
}

export function rollBlow(turn: Turn, damage: number, armour: number): number {
  const spread = Math.min(Math.floor(Math.max(damage, 0) / 2), 2 ** 31);
  return Math.max(1, damage - turn.random.below(spread + 1) - Math.max(armour, 0));
}
