import { assert, assertEquals } from "@std/assert";
import { shellWord } from "../program.ts";
import { CLIENT_ARGS, isInstalled, serveOnce } from "./client_testing.ts";

const needsTmux = { ignore: !isInstalled("tmux", "-V") };
const listen = () => Deno.listen({ hostname: "127.0.0.1", port: 0 });

/** mugClient in a real terminal. Its exit code is shown after it, and whether it restored the modes. */
function terminal(args, environment = "") {
  const folder = Deno.makeTempDirSync();
  const tmux = (...args) => {
    const command = new Deno.Command("tmux", { args: ["-u", "-S", `${folder}/tmux`, ...args] });
    return new TextDecoder().decode(command.outputSync().stdout);
  };
  const client = [Deno.execPath(), ...CLIENT_ARGS, ...args].map(shellWord).join(" ");
  const script = `was=$(stty -g); ${environment} ${client}; code=$?
    [ "$was" = "$(stty -g)" ] && echo "exit $code"; sleep 60`;
  tmux("-f", "/dev/null", "new-session", "-d", "-x", "40", "-y", "20", "sh", "-c", script);
  return {
    tmux,
    type: (...keys) => tmux("send-keys", ...keys),
    /** Waits until the text so far, with wrapped rows joined, ends in `ending`. */
    async shows(ending) {
      let screen = "";
      for (let tries = 0; tries < 600; tries++) {
        screen = tmux("capture-pane", "-p", "-J", "-S", "-").replace(/ +$/gm, "").trimEnd();
        if (screen.endsWith(ending)) return;
        await new Promise((resolve) => setTimeout(resolve, 50));
      }
      assert(false, `expected the screen to end in\n${ending}\nbut it shows\n${screen}`);
    },
    [Symbol.dispose]() {
      tmux("kill-server");
      Deno.removeSync(folder, { recursive: true });
    },
  };
}

Deno.test("a long line survives editing and a resize", needsTmux, async () => {
  const listener = listen();
  using player = terminal([`${listener.addr.port}`]);
  const served = serveOnce(listener, () => "ok\n\n> ");
  const speech = "0123456789".repeat(7);
  await player.shows("NAME\n\n>");
  player.type("look", "Enter", `ay ${speech}`);
  await player.shows(`> look\nok\n\n> ay ${speech}`);
  player.tmux("resize-window", "-x", "23");
  player.type("Home", "s", "Enter");
  await player.shows(`> look\nok\n\n> say ${speech}\nok\n\n>`);
  player.type("C-d");
  await player.shows("ok\n\nexit 0");
  assertEquals(await served, ["look", `say ${speech}`]);
});

Deno.test("with no local server, a person is asked for an address", needsTmux, async () => {
  const [absent, listener] = [listen(), listen()];
  absent.close();
  using player = terminal([`${absent.addr.port}`]);
  const served = serveOnce(listener);
  await player.shows("Enter to leave):");
  player.type("127.0.0.1:x", "Enter");
  await player.shows('not "x"\nAddress to join (HOST or HOST:PORT; Enter to leave):');
  player.type(`127.0.0.1:${listener.addr.port}`, "Enter");
  await player.shows("Type: player NAME\n\n>");
  player.type("C-c");
  await player.shows("NAME\n\nexit 0");
  await served;
});

Deno.test("a dumb terminal gets prompts, and its own echo", needsTmux, async () => {
  const listener = listen();
  using player = terminal([`${listener.addr.port}`], "TERM=dumb");
  const served = serveOnce(listener);
  await player.shows("NAME\n\n>");
  player.type("look", "Enter");
  await player.shows("NAME\n\n> look\nheard look\n\n>");
  player.type("C-d");
  await player.shows("> exit 0");
  assertEquals(await served, ["look"]);
});
