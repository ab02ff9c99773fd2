// What a real server does with signals, with a stalled log, and with sockets that go nowhere.
import { assertEquals, assertMatch, assertThrows } from "@std/assert";
import { withFolder } from "../../die/folder_testing.ts";
import { REAL_CLOCK } from "../../server/host/clock.ts";
import { isTaken } from "../../server/host/files.ts";
import { readPem } from "../../server/host/pem.ts";
import { Port } from "../../server/host/ports.ts";
import { readEach } from "../client/link.ts";
import { clientFrame, upgradeRequest } from "../../server/web/frames_testing.ts";
import { isInstalled } from "./client_testing.ts";
import { ALL_PIPED, outcomeOf } from "./program_testing.ts";
import { makeCertificate } from "./proxy_testing.ts";
import { Line, Server, SERVER_ARGS } from "./server_testing.ts";
import { pageOf, startHall } from "./web_testing.ts";

const UNIX = { ignore: Deno.build.os === "windows" };
const WITH_PROC = { ignore: Deno.build.os !== "linux" || !isInstalled("openssl", "version") };
const hostname = "127.0.0.1";

async function until(isDone: () => unknown) {
  for (let tries = 0; !isDone(); tries++) {
    if (tries === 2000) throw new Error(`never true: ${isDone}`);
    await REAL_CLOCK.sleep(10);
  }
}

function socketsOf(pid: number) {
  return [...Deno.readDirSync(`/proc/${pid}/fd`)].filter(({ name }) => {
    try {
      return Deno.readLinkSync(`/proc/${pid}/fd/${name}`).startsWith("socket:");
    } catch {
      return false;
    }
  }).length;
}

Deno.test(
  "a TLS client that never shakes hands is closed",
  { ignore: !isInstalled("openssl", "version") },
  withFolder(async (folder) => {
    await makeCertificate(folder);
    const [cert, key] = ["fullchain", "privkey"].map((name) =>
      Deno.readTextFileSync(`${folder}/${name}.pem`)
    );
    const certificate = { cert, key };
    const port = new Port({ hostname, port: 0, setting: "", certificate, handshakeTime: 50 });
    port.acceptAll((socket) => readEach(socket, () => {}), console.error);
    for (const start of ["", "\x16\x03\x01\x02\x00"]) {
      const client = new Line(await Deno.connect({ hostname, port: port.number }));
      await client.send(start);
      assertEquals(await client.rest(), "");
      client.close();
    }
    port.close();
  }),
);

Deno.test(
  "a plain client of a TLS port, and a host with a DER file, are told the cause",
  { ignore: !isInstalled("openssl", "version") },
  withFolder(async (folder) => {
    await makeCertificate(folder);
    const [cert, key] = [`${folder}/fullchain.pem`, `${folder}/privkey.pem`];
    await using server = await startHall("--tls-cert", cert, "--tls-key", key);
    const response = await fetch(`http://${hostname}:${pageOf(server).port}/`);
    assertMatch(`${response.status} ${await response.text()}`, /^400 .* with https:/);
    const port = Number(/^TLS.*:(\d+)/m.exec(server.announcement)?.[1]);
    const ann = new Line(await Deno.connect({ hostname, port }));
    await ann.send("player Ann\n");
    assertMatch(await ann.rest(), /^This port speaks only TLS\..*\r\n$/);
    ann.close();
    for (const [path, label] of [[cert, "CERTIFICATE"], [key, "PRIVATE KEY"]]) {
      const der = atob(readPem(path, label).split("-----")[2]);
      Deno.writeFileSync(path, Uint8Array.from(der, (byte) => byte.charCodeAt(0)));
      assertThrows(() => readPem(path, label), Error, "-inform der");
    }
  }),
);

Deno.test(
  "over TLS, a long paste is answered in full, though the sender has finished",
  { ignore: !isInstalled("openssl", "version") },
  withFolder(async (folder) => {
    await makeCertificate(folder);
    const cert = `${folder}/fullchain.pem`;
    await using server = await startHall("--tls-cert", cert, "--tls-key", `${folder}/privkey.pem`);
    const port = Number(/^TLS.*:(\d+)/m.exec(server.announcement)?.[1]);
    const caCerts = [Deno.readTextFileSync(cert)];
    const ann = new Line(await Deno.connectTls({ hostname, port, caCerts }));
    const said = Array.from({ length: 20_000 }, (_, n) => `${n}`);
    const sent = ann.send(`player Ann\nsay ${said.join("\nsay ")}`).then(() =>
      ann.socket.closeWrite()
    );
    const [output] = await Promise.all([ann.rest(), sent]);
    assertEquals(output.match(/(?<=You say, ")\d+/g), said);
    ann.close();
  }),
);

for (const isSecure of [false, true]) {
  Deno.test(
    `${isSecure ? "over TLS, " : ""}a dismissed client that does not read loses its descriptor`,
    WITH_PROC,
    withFolder(async (folder) => {
      await makeCertificate(folder);
      const cert = `${folder}/fullchain.pem`;
      const tls = ["--tls-cert", cert, "--tls-key", `${folder}/privkey.pem`];
      await using server = await startHall(...isSecure ? tls : []);
      const builder = await server.connect("Builder");
      await builder.ask(`scene 0 ${"x".repeat(2000)}`);
      const before = socketsOf(server.pid);
      const caCerts = [Deno.readTextFileSync(cert)];
      const connect = async (port: number) =>
        new Line(await (isSecure ? Deno.connectTls : Deno.connect)({ hostname, port, caCerts }));
      const page = await connect(Number(pageOf(server).port));
      const terminal = await connect(
        Number(/^TLS.*:(\d+)/m.exec(server.announcement)?.[1] ?? server.port),
      );
      const looks = "look\n".repeat(8000);
      await page.send(upgradeRequest(pageOf(server).host));
      await page.send(clientFrame(`player Ann\nsay in\n${looks}`));
      await builder.upTo("Ann says");
      await terminal.send(`player Bob\nsay in\n${looks}`);
      await builder.upTo("Bob says");
      // Enough batches for both to fill their sockets.
      for (let count = 0; count < 300; count++) await builder.ask("who");
      assertEquals(socketsOf(server.pid), before + 2);
      for (const name of ["Ann", "Bob"]) assertMatch(await builder.ask(`kick ${name}`), /Kicked/);
      await until(() => socketsOf(server.pid) === before);
      for (const line of [page, terminal]) line.close();
    }),
  );
}

Deno.test(
  "SIGTERM during start-up exits 0, and leaves a whole save",
  UNIX,
  withFolder(async (folder) => {
    Deno.writeTextFileSync(`${folder}/init.txt`, "room Cell\n".repeat(30_000));
    const args = [...SERVER_ARGS, "--port", "0"];
    const child = new Deno.Command(Deno.execPath(), { args, cwd: folder, ...ALL_PIPED }).spawn();
    await until(() => isTaken(`${folder}/game.txt.lock`));
    child.kill("SIGTERM");
    await child.stdin.close();
    assertEquals((await outcomeOf(child)).code, 0);
    assertMatch(Deno.readTextFileSync(`${folder}/game.txt`), /# end\n$/);
  }),
);

Deno.test(
  "closing the server's window tells the players, unless it runs under nohup",
  { ignore: !isInstalled("tmux", "-V") },
  withFolder(async (folder) => {
    for (const wrapper of ["", "nohup"]) {
      const tmux = (...args: string[]) =>
        new Deno.Command("tmux", { args: ["-S", `tmux${wrapper}`, ...args], cwd: folder }).output();
      const command = [Deno.execPath(), ...SERVER_ARGS].map((word) => `'${word}'`).join(" ");
      const log = `${folder}/out${wrapper}`;
      const script = `exec >${log}; echo $$; exec ${wrapper} ${command} --port 0 --save NUL`;
      await tmux("-f", "/dev/null", "new-session", "-d", "sh", "-c", script);
      const started = () => isTaken(log) && /^(\d+)\n.*:(\d+)$/ms.exec(Deno.readTextFileSync(log));
      await until(started);
      const [, pid, port] = (started() || []).map(Number);
      const ann = new Line(await Deno.connect({ hostname, port }));
      await ann.reply();
      await tmux("kill-server");
      if (wrapper) {
        Deno.kill(pid, "SIGHUP");
        assertMatch(await ann.ask("player Ann"), /Your name is/);
        assertMatch(await ann.ask("look"), /Welcome/);
        Deno.kill(pid, "SIGTERM");
      }
      assertMatch(await ann.rest(), /The server is stopping/);
      ann.close();
    }
  }),
);

Deno.test(
  "a log that nobody reads holds up no player",
  UNIX,
  withFolder(async (folder) => {
    const shell = "mkfifo log; exec 2<>log";
    await using server = await Server.start(folder, ["--save", "NUL"], { shell });
    const builder = await server.connect("Builder");
    const name = "n".repeat(1000);
    await server.connect(name);
    for (let count = 0; count < 200; count++) {
      assertMatch(await builder.ask(`mute ${name}`), /^Muted/m);
    }
    assertEquals((await server.stop()).code, 0);
  }),
);
