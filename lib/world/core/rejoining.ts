import type { PlayerKey } from "../../game/game.ts";
import { startRoom } from "./areas.ts";
import { joined } from "./moments.ts";
import { budgeted, report } from "./overruns.ts";
import type { Turn } from "./turn.ts";

/**
 * Lets connected players join the running command's area anew, after a reset or a rewind. If its
 * rules do too much, they are left out and the command stands, so that the area can be mended.
 */
export function joinAnew(turn: Turn, keys: readonly PlayerKey[]): void {
  const { world, out } = turn;
  const [mark, turns] = [world.mark(), keys.map((key) => turn.within(key, ""))];
  const overrun = budgeted(world, () => turns.forEach((own) => joined(own)));
  if (overrun) {
    world.rollBackTo(mark);
    const { details, notices } = report(world, overrun, turn.key, startRoom(world), true);
    for (const line of details) out.reply(line);
    return out.relay(notices);
  }
  for (const own of turns) {
    for (const line of own.out.replies) out.tell(own.key, line);
    out.relay(own.out.notices);
  }
}
