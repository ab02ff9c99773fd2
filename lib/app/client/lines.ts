import { TextLineStream } from "@std/streams/text-line-stream";
import { clean } from "../../base/clean.ts";
import { splitLines } from "../../base/decode.ts";
import { explained } from "../../base/errors.ts";
import { ReplyReader } from "./reply_reader.ts";
import { ScriptDecoder } from "./script_decoder.ts";
import type { Ending } from "./terminal_session.ts";
import type { Transcript } from "./transcript.ts";
import { type ClientLink, readEach, senderTo } from "./link.ts";
import { note, print } from "../../server/host/stdio.ts";

/** Sends each line of stdin when the one before has been answered. It negotiates nothing. */
export function playByLines(link: ClientLink, transcript: Transcript): Promise<Ending> {
  let isGreeted = false;
  let output = "";
  let answered = Promise.withResolvers<void>();
  const replies = new ReplyReader({
    line(text) {
      if (isGreeted) output += transcript.line(text);
      else note(clean(text));
    },
    prompt() {
      output += isGreeted ? transcript.prompt() : transcript.firstPrompt;
      isGreeted = true;
      answered.resolve();
    },
  });

  async function listen(): Promise<Ending> {
    await readEach(link, (bytes) => {
      replies.push(bytes);
      print(output);
      output = "";
    });
    replies.end();
    print(output);
    return replies.saidGoodbye ? "quit" : "lost";
  }

  async function speak(): Promise<Ending> {
    const [send, encoder] = [senderTo(link), new TextEncoder()];
    await answered.promise;
    for await (const line of inputLines()) {
      answered = Promise.withResolvers();
      transcript.command(line);
      send(encoder.encode(`${line}\n`));
      await answered.promise;
    }
    return replies.saidGoodbye ? "quit" : "ended";
  }

  return Promise.race([listen(), speak()]);
}

async function* inputLines(): AsyncGenerator<string> {
  const lines = Deno.stdin.readable
    .pipeThrough(new TransformStream(new ScriptDecoder()))
    .pipeThrough(new TextLineStream());
  try {
    // A CR left inside a line would reach the server as a line end, and earn a second prompt.
    for await (const line of lines) yield* splitLines(line.replace(/(?<!\r)\r+$/, ""));
  } catch (error) {
    throw explained("cannot read the input", error);
  }
}
