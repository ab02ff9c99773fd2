import { assert } from "@std/assert";
import { gameFrom } from "../../world/game_testing.ts";
import { settle, TestClock, TestServer } from "./hub_testing.ts";

Deno.test("a class's costly commands do not queue up in front of anyone else", async () => {
  const rule = `when command "zap" in world then "${"{world v}".repeat(400)}"`;
  const game = gameFrom(["area a", "visit a", `set world v ${"x".repeat(2000)}`, rule]);
  const clock = Object.assign(new TestClock(), { sleep: settle, yieldTurn: settle });
  const server = new TestServer({ game, clock });
  const connect = async (...lines) => {
    const client = await server.connect();
    // The greeting takes a few turns of this clock.
    for (let turn = 0; turn < 5; turn++) await client.heard();
    for (const line of lines) await client.ask(line);
    return client;
  };
  const students = [];
  for (let n = 0; n < 20; n++) students.push(await connect(`player S${n}`, "visit a"));
  const patient = await connect("player Patient");
  const start = game.effort;
  for (const student of students) student.send("zap\n".repeat(3));
  await settle();
  let looks = 0;
  for (; game.effort - start < 60; looks++) {
    const asked = game.effort;
    await patient.ask("look");
    assert(game.effort - asked < 10, `a look waited for ${game.effort - asked} commands`);
  }
  assert(looks > 5);
});
