import { assertMatch, assertNotMatch } from "@std/assert";
import { withFolder } from "../../die/folder_testing.ts";
import { isInstalled } from "./client_testing.ts";
import { Server } from "./server_testing.ts";

const CLIENTS = { telnet: ["--version"], nc: ["-h"] };

for (const [program, probe] of Object.entries(CLIENTS)) {
  const ignore = !isInstalled(program, ...probe);
  Deno.test(
    `${program} plays beside another client, and shows no garbage`,
    { ignore },
    withFolder(async (folder) => {
      await using server = await Server.start(folder);
      const ann = await server.connect("Ann");
      const args = ["127.0.0.1", `${server.port}`];
      const child = new Deno.Command(program, {
        args,
        stdin: "piped",
        stdout: "piped",
        stderr: "null",
      }).spawn();
      const keyboard = child.stdin.getWriter();
      const type = (text: string) => keyboard.write(new TextEncoder().encode(text));
      await type("player Bob\npick basketball\nsay hello\n");
      await ann.upTo('Bob says, "hello"');
      await ann.ask("say café");
      await type("quit\n");
      await ann.upTo("Bob has left");
      // nc waits for its input to end too, and telnet would stop reading if it did.
      if (program === "nc") await keyboard.close();
      const shown = new TextDecoder().decode((await child.output()).stdout);
      await keyboard.close().catch(() => {});
      assertMatch(shown, /Picked {2}basketball.*Ann says, "café".*Goodbye/s);
      assertNotMatch(shown, /\ufffd/);
    }),
  );
}
