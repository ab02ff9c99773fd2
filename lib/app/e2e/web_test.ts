import { assertEquals, assertMatch, assertStringIncludes } from "@std/assert";
import { ASSETS } from "../../server/web/assets.ts";
import type { ServerMessage } from "../../server/web/protocol.ts";
import { isInstalled } from "./client_testing.ts";
import type { Server } from "./server_testing.ts";
import { pageOf, startHall } from "./web_testing.ts";

const UPGRADE = "Connection: Upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Version: 13\r\n" +
  "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n";

/** The status of a request whose headers `fetch` would not let us choose. */
async function statusOf(server: Server, path: string, headers: string): Promise<number> {
  using socket = await Deno.connect({ hostname: "127.0.0.1", port: Number(pageOf(server).port) });
  await socket.write(new TextEncoder().encode(`GET ${path} HTTP/1.1\r\n${headers}\r\n`));
  const buffer = new Uint8Array(64);
  await socket.read(buffer);
  return Number(new TextDecoder().decode(buffer).split(" ")[1]);
}

/** Sends some frames, and gives all that came back before the socket closed. */
function converse(server: Server, frames: string[], onMessage = () => {}) {
  const socket = new WebSocket(`ws://${pageOf(server).host}/ws`);
  const messages: ServerMessage[] = [];
  socket.onopen = () => frames.forEach((frame) => socket.send(frame));
  socket.onmessage = ({ data }) => {
    messages.push(JSON.parse(data));
    onMessage();
  };
  return new Promise<{ code: number; replies: string[] }>((resolve) =>
    socket.onclose = ({ code }) =>
      resolve({ code, replies: messages.flatMap((m) => m.type === "reply" ? m.lines.join() : []) })
  );
}

Deno.test("the web port", async (t) => {
  await using server = await startHall();
  const own = pageOf(server).host;

  await t.step("serves every file of the page, under a strict policy", async () => {
    assertMatch(server.announcement, /^Web client at http:\/\/127\.0\.0\.1:\d+\/$/m);
    const files = ["/", "/lobby/", "/workshop/"].flatMap((folder) =>
      [...Deno.readDirSync(`${import.meta.dirname}/../../server/page${folder}`)]
        .flatMap(({ name, isFile }) => isFile && !name.endsWith("_test.ts") ? folder + name : [])
    );
    assertEquals(files.filter((path) => !ASSETS.has(path)), ["/index.html"]);
    for (const [path, { text }] of ASSETS) {
      const response = await fetch(new URL(path, pageOf(server)));
      assertEquals(await response.text(), text);
      assertMatch(response.headers.get("content-security-policy") ?? "", /^default-src 'none'/);
    }
  });

  await t.step("refuses a foreign Origin or Host, and what it does not have", async () => {
    const statuses = await Promise.all([
      statusOf(server, "/ws", `Host: ${own}\r\nOrigin: http://${own}\r\n${UPGRADE}`),
      statusOf(server, "/ws", `Host: ${own}\r\nOrigin: http://mug.example\r\n${UPGRADE}`),
      statusOf(server, "/ws", `Host: mug.example\r\nOrigin: http://mug.example\r\n${UPGRADE}`),
      statusOf(server, "/", "Host: mug.example\r\n"),
      statusOf(server, "/ws", `Host: ${own}\r\n`),
      statusOf(server, "/../deno.json", `Host: ${own}\r\n`),
    ]);
    assertEquals(statuses, [101, 403, 403, 403, 426, 404]);
  });

  await t.step("answers each of 5,000 pasted lines in order, and drops a long one", async () => {
    const said = Array.from({ length: 5000 }, (_, i) => `${i}`);
    const frames = ["player Ann", ...said.map((i) => `say ${i}`), "x".repeat(2049), "", "quit"];
    const { code, replies } = await converse(server, frames);
    assertEquals(replies.slice(2, 5002), said.map((i) => `You say, "${i}"`));
    assertStringIncludes(replies[5002], "longer than 2048");
    assertEquals([replies.length, code], [5005, 1000]);
  });

  await t.step("shares its players with TCP", async () => {
    await server.connect("Bob");
    const { replies } = await converse(server, ["player bob\nquit\n"]);
    assertStringIncludes(replies[1], "Bob is already connected");
  });
});

Deno.test("a stopping server closes its sockets with the code for a restart", async () => {
  await using server = await startHall();
  const { code } = await converse(server, [], () => void server.stop());
  assertEquals(code, 1012);
});

Deno.test("with a certificate, the page is served over TLS", {
  ignore: !isInstalled("openssl", "version"),
}, async () => {
  const folder = await Deno.makeTempDir();
  const [cert, key] = [`${folder}/cert.pem`, `${folder}/key.pem`];
  const request = "req -x509 -newkey rsa:2048 -nodes -subj /CN=test " +
    "-addext subjectAltName=IP:127.0.0.1 -addext basicConstraints=CA:FALSE";
  const args = [...request.split(" "), "-out", cert, "-keyout", key];
  await new Deno.Command("openssl", { args }).output();
  await using server = await startHall("--tls-cert", cert, "--tls-key", key);
  using client = Deno.createHttpClient({ caCerts: [await Deno.readTextFile(cert)] });
  await Deno.remove(folder, { recursive: true });
  assertEquals(pageOf(server).protocol, "https:");
  assertStringIncludes(await (await fetch(pageOf(server), { client })).text(), "<title>mugEngine");
});
