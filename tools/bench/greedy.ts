import { joinBytes } from "../../lib/base/bytes.ts";
import { makeCertificate } from "../../lib/app/e2e/proxy_testing.ts";
import { Line, Server } from "../../lib/app/e2e/server_testing.ts";
import { pageOf } from "../../lib/app/e2e/web_testing.ts";
import { Random } from "../../lib/die/random.ts";
import { Opcode } from "../../lib/server/web/frames.ts";
import { clientFrame, clientHeader, upgradeRequest } from "../../lib/server/web/frames_testing.ts";
import { IAC, Option, SB } from "../../lib/server/telnet/telnet.ts";
import { corridor } from "./loading.ts";
import { inFreshFolder, peakMemory, verdict } from "./support.ts";

const MEGABYTE = 1_000_000;
const STALL_TIME = 4000;

async function pour(line: Line, piece: Uint8Array, megabytes: number): Promise<void> {
  for (let sent = 0; sent < megabytes * MEGABYTE; sent += piece.length) await line.send(piece);
}

/** Sends what the server will take while its answers go unread, which is seldom all of it. */
function untilStalled(sending: Promise<void>): Promise<unknown> {
  return Promise.race([
    sending.catch(() => {}),
    new Promise((resolve) => setTimeout(resolve, STALL_TIME)),
  ]);
}

const LETTERS = new Uint8Array(MEGABYTE).fill(120);
const random = new Random(1);
const NOISE = Uint8Array.from({ length: MEGABYTE }, () => random.below(256));

function repeated(bytes: Uint8Array, count: number): Uint8Array {
  return joinBytes(Array(count).fill(bytes));
}

/** Pours in what the server will take, and never reads. */
function flood(line: Line, piece: Uint8Array): Promise<unknown> {
  return untilStalled(pour(line, piece, 300));
}

/** What a greedy client does. Each call of `connect` gives it another connection. */
type Habit = (connect: () => Promise<Line>) => Promise<unknown>;

async function shoutAtCrowd(
  connect: () => Promise<Line>,
  encode: (line: string) => Uint8Array,
): Promise<void> {
  for (let count = 0; count < 150; count++) await (await connect()).send(encode("brief"));
  const shouter = await connect();
  const shouts = repeated(encode(`shout ${"x".repeat(2000)}`), 4000);
  await Promise.all([shouter.send(joinBytes([shouts, encode("quit")])), shouter.rest()]);
}

const ON_TERMINALS: Record<string, Habit> = {
  "a 300 MB line": async (connect) => pour(await connect(), LETTERS, 300),
  "random bytes": async (connect) => flood(await connect(), NOISE),
  "an endless subnegotiation": async (connect) => {
    const line = await connect();
    await line.send(Uint8Array.of(IAC, SB, Option.GMCP));
    await pour(line, LETTERS, 300);
  },
  "unread looks": async (connect) =>
    flood(await connect(), new TextEncoder().encode("look\n".repeat(10_000))),
  // The CR asks for CRLF, so that no two can share their output.
  "150 who do not read, and one who shouts": (connect) =>
    shoutAtCrowd(connect, (text) => new TextEncoder().encode(`${text}\r\n`)),
};

const FRAGMENT = clientFrame(LETTERS, Opcode.CONTINUATION, false);
const [LOOKS, PINGS, EMPTIES] = [
  clientFrame("look"),
  clientFrame("", Opcode.PING),
  clientFrame("", Opcode.CONTINUATION, false),
].map((frame) => repeated(frame, 10_000));

const ON_WEBSOCKETS: Record<string, Habit> = {
  "one message in 600 fragments of 1 MB": async (connect) => {
    const line = await connect();
    await line.send(clientFrame("", Opcode.TEXT, false));
    await pour(line, FRAGMENT, 600);
  },
  "ten unfinished frames of 60 MB": (connect) =>
    Promise.all(Array.from({ length: 10 }, async () => {
      const line = await connect();
      await line.send(clientHeader(61 * MEGABYTE, Opcode.TEXT));
      await pour(line, LETTERS, 60);
    })),
  "endless empty fragments": async (connect) => {
    const line = await connect();
    await line.send(clientFrame("", Opcode.TEXT, false));
    await flood(line, EMPTIES);
  },
  "unread looks": async (connect) => flood(await connect(), LOOKS),
  "unread pings": async (connect) => flood(await connect(), PINGS),
  "150 who do not read, and one who shouts": (connect) => shoutAtCrowd(connect, clientFrame),
};

/** How long one player waits while another client misbehaves, or a large save is compacted. */
export async function run(): Promise<void> {
  for (const isSecure of [false, true]) {
    for (const [kind, habits] of [["TCP", ON_TERMINALS], ["WebSocket", ON_WEBSOCKETS]] as const) {
      for (const [name, habit] of Object.entries(habits)) {
        const figures = await inFreshFolder((folder) => beside(habit, folder, kind, isSecure));
        console.log(`${kind}${isSecure ? " with TLS" : ""}, ${name}: ${figures}`);
      }
    }
  }
  await inFreshFolder(async (folder) => {
    Deno.writeTextFileSync(`${folder}/init.txt`, corridor(1_000_000));
    await using server = await Server.start(folder);
    const wait = await longestWait(
      server,
      forceCompaction(await server.connect("Builder"), `${folder}/game.txt`),
    );
    console.log(`compacting 1000000 rooms: longest wait ${wait.toFixed(0)} ms`);
  });
}

async function beside(
  habit: Habit,
  folder: string,
  kind: "TCP" | "WebSocket",
  isSecure: boolean,
): Promise<string> {
  if (isSecure) await makeCertificate(folder);
  const tls = isSecure ? ["--tls-cert", "fullchain.pem", "--tls-key", "privkey.pem"] : [];
  await using server = await Server.start(folder, ["--web", "0", ...tls]);
  const page = pageOf(server);
  const terminalPort = /^TLS.*:(\d+)/m.exec(server.announcement)?.[1] ?? server.port;
  const address = {
    hostname: page.hostname,
    port: Number(kind === "TCP" ? terminalPort : page.port),
  };
  const lines: Line[] = [];
  const connect = async (): Promise<Line> => {
    const caCerts = isSecure ? [Deno.readTextFileSync(`${folder}/fullchain.pem`)] : undefined;
    const line = new Line(
      await (caCerts ? Deno.connectTls({ ...address, caCerts }) : Deno.connect(address)),
    );
    const login = `player Greedy${lines.push(line)}\n`;
    if (kind === "WebSocket") await line.send(upgradeRequest(page.host));
    await line.send(kind === "TCP" ? login : clientFrame(login));
    if (await line.upTo("Your name is") === undefined) throw new Error("it could not log in");
    return line;
  };
  const wait = await longestWait(server, habit(connect));
  const memory = peakMemory(server.pid);
  for (const line of lines) line.close();
  return `longest wait ${wait.toFixed(0)} ms, peak memory ${memory.toFixed(0)} MB: ` +
    `targets 250 and 300 ${verdict(wait < 250 && memory < 300)}`;
}

async function forceCompaction(builder: Line, save: string): Promise<void> {
  const { ino } = Deno.statSync(save);
  for (let n = 0; Deno.statSync(save).ino === ino; n++) {
    await builder.ask(`scene 5 ${n} ${"x".repeat(2000)}`);
  }
}

async function longestWait(server: Server, disturbance: Promise<unknown>): Promise<number> {
  let [longest, isOver] = [0, false];
  const over = disturbance.finally(() => isOver = true);
  const player = await server.connect("Patient");
  while (!isOver) {
    const asked = performance.now();
    await player.ask("look");
    longest = Math.max(longest, performance.now() - asked);
  }
  await over;
  return longest;
}
