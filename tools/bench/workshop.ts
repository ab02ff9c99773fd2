import { Server } from "../../lib/app/e2e/server_testing.ts";
import { pageOf } from "../../lib/app/e2e/web_testing.ts";
import { corridor } from "./loading.ts";
import { inFreshFolder, median, verdict } from "./support.ts";

/** The small one is about the largest world that the inspector checks whole. */
const SIZES = [100_000, 1400];
const ROUNDS = 40;
const TARGET = 100;

const REQUESTS: Record<string, (n: number) => object> = {
  room: (n) => ({ ask: "facts", subject: `room ${n}` }),
  exit: (n) => ({ ask: "facts", subject: `exit north ${n}` }),
  thing: (n) => ({ ask: "facts", subject: `item ${n}` }),
  rule: (n) => ({ ask: "facts", subject: `rule ${n}` }),
  world: () => ({ ask: "facts", subject: "world" }),
  search: (n) => ({ ask: "search", text: `number ${n}`, kinds: ["room", "item", "rule"] }),
  "search in vain": () => ({ ask: "search", text: "unicorn", kinds: ["room", "item", "rule"] }),
  outline: (n) => ({ ask: "outline", text: `when use item ${n} if in room 5 then win` }),
  suggestions: () => ({ ask: "suggestions" }),
};

/** Times the inspector's requests from a WebSocket, beside `look` on the same one. */
export async function run(): Promise<void> {
  for (const rooms of SIZES) {
    await inFreshFolder(async (folder) => {
      Deno.writeTextFileSync(`${folder}/init.txt`, corridor(rooms) + furnishings(rooms / 2));
      await using server = await Server.start(folder, ["--web", "0", "--save", "/dev/null"]);
      console.log(`${rooms} rooms, with a thing, a value and a rule in every other:`);
      await measure(new WebSocket(`ws://${pageOf(server).host}/ws`));
    });
  }
}

function furnishings(count: number): string {
  const one = (_: unknown, n: number): string =>
    `item Thing number ${n}\nplace it in room ${2 * n}\nset it light\n` +
    `when use it if my turns > ${n} then "Click." and add my turns 1\n`;
  return Array.from({ length: count }, one).join("");
}

async function measure(socket: WebSocket): Promise<void> {
  const reply = () =>
    new Promise<void>((resolve, reject) => {
      socket.onmessage = ({ data }) => {
        const { type, refused, lines } = JSON.parse(data);
        if (refused) reject(new Error(lines.join(" ")));
        else if (type === "reply") resolve();
      };
    });
  const time = async (message: string): Promise<number> => {
    const began = performance.now();
    socket.send(message);
    await reply();
    return performance.now() - began;
  };
  await reply();
  await time("player Builder");
  const kinds = Object.entries(REQUESTS).map(([name, request]) =>
    [name, (n: number) => `\x1e${JSON.stringify(request(n))}`] as const
  );
  for (const [name, message] of [["look", () => "look"] as const, ...kinds]) {
    const times: number[] = [];
    for (let round = 0; round < ROUNDS; round++) times.push(await time(message(15 * round)));
    const worst = Math.max(...times);
    const figures = `median ${median(times).toFixed(1)} ms, worst ${worst.toFixed(1)} ms`;
    console.log(`  ${name}: ${figures}: target ${TARGET} ${verdict(worst <= TARGET)}`);
  }
  socket.close();
}
