import { TextLineStream } from "@std/streams/text-line-stream";
import { TelnetParser } from "../../server/telnet/telnet.ts";
import { mugClient } from "../client/main.ts";
import { ALL_PIPED, argsToRun, outcomeOf, type Ran } from "./program_testing.ts";

/** The arguments to Deno that start mugClient from any folder. */
export const CLIENT_ARGS = argsToRun("main_mug_client.ts", mugClient.permissions);

export function startClient(args: string[]): Deno.ChildProcess {
  return new Deno.Command(Deno.execPath(), { args: [...CLIENT_ARGS, ...args], ...ALL_PIPED })
    .spawn();
}

/** Gives a program all its input, and waits for it to end. It need not read that input. */
export async function feed(child: Deno.ChildProcess, input: string | Uint8Array): Promise<Ran> {
  const bytes = typeof input === "string" ? new TextEncoder().encode(input) : input;
  const fed = ReadableStream.from([bytes]).pipeTo(child.stdin).catch(() => {});
  const [ran] = await Promise.all([outcomeOf(child), fed]);
  return ran;
}

/** Whether `program` can be started. `args` must make it end at once. */
export function isInstalled(program: string, ...args: string[]): boolean {
  try {
    return new Deno.Command(program, { args }).outputSync().success;
  } catch {
    return false;
  }
}

/** At the end of an answer, makes {@link serveOnce} close the connection. */
export const HANG_UP = "\0";

/** Greets one client, and sends `answer(line)` for each line. Returns all the lines it heard. */
export async function serveOnce(
  listener: Deno.Listener,
  answer: (line: string) => string = (line) => `heard ${line}\n\n> `,
): Promise<string[]> {
  const socket = await listener.accept();
  listener.close();
  const heard: string[] = [];
  const output = socket.writable.getWriter();
  const send = (text: string) => output.write(new TextEncoder().encode(text));
  const lines = socket.readable
    .pipeThrough(withoutTelnet())
    .pipeThrough(new TextLineStream());
  await send("Type: player NAME\n\n> ");
  for await (const line of lines) {
    heard.push(line);
    const text = answer(line);
    await send(text.replace(HANG_UP, ""));
    if (text.endsWith(HANG_UP)) break;
  }
  return heard;
}

function withoutTelnet(): TransformStream<Uint8Array, string> {
  const decoder = new TextDecoder("utf-8", { ignoreBOM: true });
  let parser: TelnetParser;
  return new TransformStream({
    start(output) {
      const data = (bytes: Uint8Array) => output.enqueue(decoder.decode(bytes, { stream: true }));
      parser = new TelnetParser({ data, command() {}, negotiate() {}, subnegotiate() {} });
    },
    transform: (chunk) => parser.push(chunk),
  });
}
