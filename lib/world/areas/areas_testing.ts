import { Table } from "../game_testing.ts";

/** A hall with a ball, and an area each for Ana and Ben, who stand in theirs. Cy only plays. */
export function classroom(seed = 1) {
  const table = new Table("item ball\narea ana for Ana\narea ben for Ben", seed);
  const [builder, ana, ben, cy] = ["Builder", "Ana", "Ben", "Cy"].map((name) => table.seat(name));
  ana("ana");
  ben("ben");
  return { table, world: table.game.world, builder, ana, ben, cy };
}
