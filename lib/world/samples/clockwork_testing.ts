// Players of Clockwork: one who knows the way, and one who types anything.
import { gameFrom } from "../game_testing.ts";
import type { WorldGame } from "../world_game.ts";
import type { Random } from "../../die/random.ts";
import { fold } from "../../game/names.ts";
import { BUILT_IN_WORLDS } from "./mod.ts";

export const SOURCE: string = BUILT_IN_WORLDS.get("clockwork") ?? "";

/** The walkthrough, without its `player` line. */
export const WALK: readonly string[] = Deno
  .readTextFileSync(new URL("../../../testdata/clockwork.walk", import.meta.url))
  .trim().split("\n").slice(1);

export function clockwork(seed = 1): WorldGame {
  return gameFrom(SOURCE.split("\n"), seed);
}

/** Without the computer player, who might lend a hand where a test wants none. */
export function quietClockwork(): WorldGame {
  return gameFrom(SOURCE.split("\n").filter((line) => line !== "set player Pip computer"));
}

export class Visitor {
  readonly key: string;

  constructor(readonly game: WorldGame, name: string) {
    this.key = fold(name);
    game.join(name);
  }

  get room(): string {
    return this.game.view(this.key).name;
  }

  get hasWon(): boolean {
    return this.type("score").includes("You have won");
  }

  /** Runs lines as a session would, and gives the replies. */
  type(...lines: readonly string[]): string {
    const { game, key } = this;
    return lines
      .map((line) => line.startsWith("say ") ? game.hear(key, line.slice(4)) : game.run(key, line))
      .flatMap(({ before = [], reply }) => [...before, ...reply]).join("\n");
  }

  /** Follows the walkthrough from its start, stopping before `line`. */
  walkUpTo(line: string): void {
    if (!WALK.includes(line)) throw new Error(`the walkthrough has no "${line}"`);
    this.type(...WALK.slice(0, WALK.indexOf(line)));
  }

  /** Walks to a room by the shortest way, and says whether it was open. */
  goTo(name: string): boolean {
    const ways = new Map<number, string[]>([[this.game.whereIs(this.key), []]]);
    for (const [id, way] of ways) {
      if (this.game.world.room(id)?.name === name) {
        this.type(...way);
        break;
      }
      for (const { to, name } of this.game.world.exitsFrom(id)) {
        if (!ways.has(to) && name !== "saturday") ways.set(to, [...way, name]);
      }
    }
    return this.room === name;
  }

  /** Does the walkthrough's deeds from wherever things stand, going round again if need be. */
  playOn(): void {
    for (let lap = 0; lap < 3 && !this.hasWon; lap++) {
      for (const { room, line } of deeds()) if (this.goTo(room)) this.type(line);
    }
  }

  /** Types something unwise about whatever is to hand. */
  meddle(random: Random): void {
    const { items, exits, players } = this.game.view(this.key);
    const things = [...items, ...this.game.status(this.key).inventory].map((item) => item.handle);
    const thing = () => random.choose([...things, "all"]);
    const other = random.choose([...players, "Pip"]);
    this.type(random.choose([
      ...Array(4).fill(random.choose(exits).name),
      `${random.choose(["pick", "drop", "sell", "use", "open", "talk"])} ${thing()}`,
      `${random.choose(["attack", "beetle"])} ${thing()}`,
      `give ${thing()} to ${random.choose([other, thing()])}`,
      `put ${thing()} in ${thing()}`,
      `cast ${random.choose(["presto", "ago", "bong"])} on ${thing()}`,
      `trade ${thing()} for 1 coin with ${other}`,
      random.choose(["accept", "flee", "buy bun", "buy cosy", "beetle Granny for 3 coins"]),
    ]));
  }
}

interface Deed {
  readonly room: string;
  readonly line: string;
}

let known: Deed[] | undefined;

/** The walkthrough's lines other than its steps, each with the room where it is typed. */
function deeds(): readonly Deed[] {
  if (known) return known;
  const guide = new Visitor(quietClockwork(), "Guide");
  return known = WALK.flatMap((line) => {
    const { room } = guide;
    guide.type(line);
    return guide.room === room ? [{ room, line }] : [];
  });
}
