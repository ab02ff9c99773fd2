// Debian's TinyMUX, set up with the same world as ours: each player alone in a room with a ball.
import { Line } from "../../lib/app/e2e/server_testing.ts";
import { outputOf } from "./support.ts";

const INSTALLER = "/usr/games/tinymux-install";
const PLENTY = 1_000_000_000;

const LOGIN = ["connect p%d secret\r\ndrop ball\r\nthink READY\r\n", "READY\r\n"];
export const TINYMUX_SCRIPTS = {
  look: [...LOGIN, "look\r\n", "ball"],
  pick: [...LOGIN, "get ball\r\n", "Taken.", "drop ball\r\n", "Dropped."],
};

export interface TinyMux extends AsyncDisposable {
  readonly pid: number;
  readonly port: number;
}

export async function startTinyMux(folder: string, players: number): Promise<TinyMux> {
  await outputOf([INSTALLER], folder);
  const game = `${folder}/tinymux/game`;
  const probe = Deno.listen({ hostname: "127.0.0.1", port: 0 });
  const { port } = probe.addr;
  probe.close();
  const settings =
    `port ${port}\nip_address 127.0.0.1\nhostnames no\npcreate_per_hour ${PLENTY}\n` +
    `command_quota_max ${PLENTY}\ncommand_quota_increment ${PLENTY / 1000}\n`;
  const stock = Deno.readTextFileSync(`${game}/netmux.conf`);
  Deno.writeTextFileSync(`${game}/netmux.conf`, stock.replace(/^port .*\n/m, settings));
  const child = new Deno.Command(`${game}/bin/netmux`, {
    args: ["-c", "netmux.conf", "-p", "netmux.pid", "-e", "."],
    cwd: game,
    env: { LD_LIBRARY_PATH: "bin" },
    stdout: "null",
    stderr: "null",
  }).spawn();
  const stop = async (): Promise<void> => {
    child.kill("SIGKILL");
    await child.status;
  };
  try {
    await build(await connectWhenUp(port), players);
  } catch (error) {
    await stop();
    throw error;
  }
  return { pid: child.pid, port, [Symbol.asyncDispose]: stop };
}

async function connectWhenUp(port: number): Promise<Line> {
  for (let tries = 1;; tries++) {
    try {
      return new Line(await Deno.connect({ hostname: "127.0.0.1", port }));
    } catch (error) {
      if (tries === 100) throw error;
      await new Promise((resolve) => setTimeout(resolve, 100));
    }
  }
}

async function build(wizard: Line, players: number): Promise<void> {
  // The password that every fresh installation prints for its first login.
  await wizard.send("connect wizard potrzebie\r\n");
  for (let n = 0; n < players; n++) {
    const commands = [
      `@dig/teleport Room ${n}`,
      "@create ball",
      "drop ball",
      `@pcreate p${n}=secret`,
    ];
    await wizard.send([...commands, `@teleport *p${n}=here`, "think DONE\r\n"].join("\r\n"));
    await wizard.upTo("DONE");
  }
  await wizard.send("@teleport #0\r\nQUIT\r\n");
  await wizard.rest();
  wizard.close();
}
