import { assertEquals, assertMatch, assertStringIncludes } from "@std/assert";
import { feed, HANG_UP, isInstalled, serveOnce, startClient } from "./client_testing.ts";

const listen = (port = 0) => Deno.listen({ hostname: "127.0.0.1", port });

async function piped(input, answer = undefined) {
  const listener = listen();
  const client = startClient([`127.0.0.1:${listener.addr.port}`]);
  const [ran, heard] = await Promise.all([feed(client, input), serveOnce(listener, answer)]);
  return { ...ran, heard };
}

function freePort() {
  const listener = listen();
  listener.close();
  return listener.addr.port;
}

Deno.test("piped commands are echoed above their replies, and the greeting goes to stderr", async () => {
  const { code, stdout, stderr } = await piped("a\n\nb", (line) => line ? "ok\n\n> " : "\n> ");
  assertEquals([code, stdout, stderr], [0, "> a\nok\n\n> \n\n> b\nok\n\n", "Type: player NAME\n"]);
});

Deno.test("no input is no transcript", async () => {
  const { code, stdout } = await piped("");
  assertEquals([code, stdout], [0, ""]);
});

Deno.test("a file of commands may have any line ends, and must be UTF-8", async () => {
  const text = "say café\r\nlook\r\n";
  const utf16 = Uint16Array.from(`\ufeff${text}`, (letter) => letter.charCodeAt(0));
  const files = [
    `\ufeff${text}`,
    "say café\rlook\r",
    "say café\r\r\nlook\r\r\n",
  ];
  for (const { heard } of await Promise.all(files.map((file) => piped(file)))) {
    assertEquals(heard, ["say café", "look"]);
  }
  const western = Uint8Array.from(text, (letter) => letter.charCodeAt(0));
  for (const file of [new Uint8Array(utf16.buffer), western]) {
    const { code, heard, stderr } = await piped(file);
    assertEquals([code, heard, /stdin:1: .*not UTF-8/.test(stderr)], [1, [], true]);
  }
});

Deno.test("thousands of piped lines all run, in order", async () => {
  const lines = Array.from({ length: 3000 }, (_, index) => `say é${index}${"界".repeat(9)}`);
  const { stdout } = await piped(lines.join("\n"));
  assertEquals(stdout, lines.map((line) => `> ${line}\nheard ${line}\n\n`).join(""));
});

Deno.test("a secret reaches the server and not the transcript", async () => {
  const lines = ["password x y", "/Player\tAnn z", "player Ann"];
  const { stdout, heard } = await piped(lines.join("\n"), () => "\n> ");
  assertEquals(heard, lines);
  assertEquals(stdout, "> password ********\n\n> /Player Ann ********\n\n> player Ann\n\n");
});

Deno.test("a server's escapes are not passed on", async () => {
  assertEquals((await piped("a", () => "\x1b[2Jok\x07\n\n> ")).stdout, "> a\nok\n\n");
});

Deno.test("quit ends the game with 0, whatever follows it", async () => {
  const { code, stdout } = await piped("quit\nlook\n", () => `Goodbye.\n\n> ${HANG_UP}`);
  assertEquals([code, stdout], [0, "> quit\nGoodbye.\n\n"]);
});

Deno.test("a server that goes away is its reason, one line and exit 1", async () => {
  const { code, stdout, stderr } = await piped("a\nb\n", () => `\nStopping.\n${HANG_UP}`);
  assertEquals([code, stdout], [1, "> a\nStopping.\n"]);
  assertMatch(stderr, /NAME\nmugClient: the server at 127.0.0.1:\d+ closed the connection\n$/);
});

Deno.test("a server that starts a little late is waited for", async () => {
  const port = freePort();
  const ran = feed(startClient(["localhost", `${port}`]), "a\n");
  await new Promise((resolve) => setTimeout(resolve, 1000));
  assertEquals(await serveOnce(listen(port)), ["a"]);
  assertEquals((await ran).code, 0);
});

Deno.test("an absent server is one line and exit 1", async () => {
  const port = freePort();
  const stderr = `mugClient: no server at 127.0.0.1:${port}; is mugServer running there?\n`;
  assertEquals(await feed(startClient([`${port}`]), ""), { code: 1, stdout: "", stderr });
});

Deno.test("a bad command line is refused before any connection", async () => {
  const cases = [
    [["127.0.0.1:x"], 2, "a port is a whole number"],
    [["--ca", "x.pem"], 2, "--ca needs --tls"],
    [["--tls", "--ca", "missing.pem"], 1, "cannot read missing.pem"],
    [["--tls", "--ca", `${import.meta.dirname}/../../../deno.json`], 1, "holds no certificate"],
  ];
  for (const [args, code, cause] of cases) {
    const ran = await feed(startClient(args), "");
    assertEquals(ran.code, code);
    assertStringIncludes(ran.stderr, cause);
  }
});

function selfSigned(folder, name, isAuthority) {
  const [cert, key] = [`${folder}/${name}-${isAuthority}.pem`, `${folder}/key.pem`];
  const request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 2".split(" ");
  const args = [...request, "-subj", `/CN=${name}`, "-keyout", key, "-out", cert];
  args.push("-addext", `subjectAltName=DNS:${name}`);
  args.push("-addext", `basicConstraints=critical,CA:${isAuthority}`);
  assertEquals(new Deno.Command("openssl", { args }).outputSync().code, 0);
  return { path: cert, cert: Deno.readTextFileSync(cert), key: Deno.readTextFileSync(key) };
}

async function overTls(listener, ...flags) {
  const ran = feed(startClient(["--tls", ...flags, `localhost:${listener.addr.port}`]), "a\n");
  const socket = await listener.accept();
  listener.close();
  const replies = new TextEncoder().encode("\n> \n> ");
  await socket.write(replies.slice(0, 3)).then(() => socket.read(new Uint8Array(9)))
    .then(() => socket.write(replies.slice(3))).catch(() => {});
  return await ran.finally(() => socket.close());
}

Deno.test("--tls joins only a server that it can trust, and else says why not", {
  ignore: !isInstalled("openssl", "version"),
}, async () => {
  const folder = Deno.makeTempDirSync();
  const serving = ({ cert, key }) => Deno.listenTls({ hostname: "127.0.0.1", port: 0, cert, key });
  try {
    const good = selfSigned(folder, "localhost", false);
    const misnamed = selfSigned(folder, "elsewhere", false);
    const authority = selfSigned(folder, "localhost", true);
    const joined = await overTls(serving(good), "--ca", good.path);
    assertEquals(joined, { code: 0, stdout: "> a\n\n", stderr: "" });
    const refusals = [
      [await overTls(serving(good)), "add --ca FILE"],
      [await overTls(serving(misnamed), "--ca", misnamed.path), "for another host name"],
      [await overTls(serving(authority), "--ca", authority.path), "CA:FALSE"],
      [await overTls(listen()), "try without --tls"],
    ];
    for (const [{ code, stdout, stderr }, cause] of refusals) {
      assertEquals([code, stdout], [1, ""]);
      assertStringIncludes(stderr, cause);
    }
  } finally {
    Deno.removeSync(folder, { recursive: true });
  }
});
