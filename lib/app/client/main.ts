import { InputError, UsageError } from "../../base/errors.ts";
import { type Address, parseAddress } from "./address.ts";
import { type ClientLink, playOn } from "./play.ts";
import { connect, nameOf, NoServerError, type Tls } from "./connect.ts";
import { readPem } from "../../server/host/pem.ts";
import type { Flags } from "../flags.ts";
import type { Program } from "../program.ts";
import { note } from "../../server/host/stdio.ts";
import { isInteractive } from "./terminal.ts";

const HELP = `
Usage: mugClient [HOST[:PORT]] [PORT] [--tls [--ca FILE]]

Joins a game that mugServer hosts, by default at 127.0.0.1:4000.

  --tls       encrypt the connection; the default port is then 4001
  --ca FILE   also trust this certificate, such as a server's self-signed one
  --help      print this
  --version   print the version

At a terminal, Tab completes, Up and Down recall, and Ctrl-D leaves. NO_COLOR
turns colour off. Piped commands print a transcript: mugClient < commands.txt
`;

const SLOW_GREETING_MS = 4000;

export const mugClient: Program = {
  name: "mugClient",
  help: HELP,
  values: ["ca"],
  switches: ["tls"],
  permissions: ["--allow-net", "--allow-read", "--allow-env=INIT_CWD,TERM"],
  async run(flags) {
    const address = parseAddress(flags.positionals, flags.has("tls"));
    const { link, name } = await join(address, tlsSettings(flags));
    const hint = flags.has("tls") ? "" : " If that is its TLS port, add --tls.";
    const outcome = await playOn(warningIfSilent(link, `Waiting for ${name} to speak.${hint}`));
    if (outcome === "lost") throw new InputError(`the server at ${name} closed the connection`);
  },
};

interface Connection {
  readonly link: ClientLink;
  readonly name: string;
}

function tlsSettings(flags: Flags): Tls | undefined {
  const path = flags.text("ca");
  if (path === undefined) return flags.has("tls") ? { caCerts: [] } : undefined;
  if (!flags.has("tls")) throw new UsageError("--ca needs --tls");
  return { caCerts: [readPem(path, "CERTIFICATE")] };
}

async function join(address: Address, tls: Tls | undefined): Promise<Connection> {
  try {
    return { link: await connect(address, tls), name: nameOf(address) };
  } catch (error) {
    if (!(error instanceof NoServerError && !address.host && isInteractive())) throw error;
    note(`No game is running on this machine, at port ${address.port}.`);
    return await askAndJoin(tls);
  }
}

/** Someone who started the program with a double click has no other way to give an address. */
async function askAndJoin(tls: Tls | undefined): Promise<Connection> {
  while (true) {
    const answer = prompt("Address to join (HOST or HOST:PORT; Enter to leave):")?.trim();
    if (!answer) throw new InputError("no server to join");
    try {
      const address = parseAddress(answer.split(/\s+/), tls !== undefined);
      return { link: await connect(address, tls), name: nameOf(address) };
    } catch (error) {
      if (!(error instanceof InputError || error instanceof UsageError)) throw error;
      note(error.message);
    }
  }
}

/** Silence is only worth a warning: a server that is loading a large world is silent too. */
function warningIfSilent(link: ClientLink, warning: string): ClientLink {
  const timer = setTimeout(() => note(warning), SLOW_GREETING_MS);
  return {
    read: (buffer) => link.read(buffer).finally(() => clearTimeout(timer)),
    write: (bytes) => link.write(bytes),
    close: () => link.close(),
  };
}
