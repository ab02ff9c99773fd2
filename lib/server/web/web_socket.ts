import { memoised } from "../../base/memo.ts";
import type { Clock } from "../session/clock.ts";
import { type LineSink, TOO_LONG } from "../session/connection.ts";
import { SILENCE_TIME } from "../session/limits.ts";
import type { CloseReason } from "../session/screen.ts";
import type { ByteReceiver, SocketEnd } from "../session/transport.ts";
import { LineReader } from "../telnet/line_reader.ts";
import { framed, type FrameListener, FrameReader, Opcode } from "./frames.ts";
import type { ServerMessage } from "./protocol.ts";
import { REQUEST_MARK, WorkshopReader } from "./workshop_reader.ts";
import type { Channel } from "./web_screen.ts";

/** The page reconnects after any close code but the first. */
const [NORMAL_CLOSURE, PROTOCOL_ERROR, SERVICE_RESTART, TRY_AGAIN] = [1000, 1002, 1012, 1013];
const CLOSE_CODES: Partial<Record<CloseReason, number>> = {
  stopping: SERVICE_RESTART,
  "too-slow": TRY_AGAIN,
};
const [PING_GAP, BEAT_GAP] = [SILENCE_TIME / 3, 4000];
const BEAT = JSON.stringify({ type: "beat" } satisfies ServerMessage);
const LF = 10;
const encoder = new TextEncoder();
/** What a crowd hears is encoded once for all of them. */
const encoded = memoised((text: string) => encoder.encode(text), 256);

export interface WebSocketOptions {
  readonly clock: Clock;
  /** A page's script cannot see pings, so it may ask for messages that show the link is alive. */
  readonly wantsBeats: boolean;
  open(link: WebSocketLink): LineSink;
  isBuilder(): boolean;
  closed(): void;
}

/** One WebSocket. Its messages are read as TCP's bytes are, and the end of one ends a line. */
export class WebSocketLink implements ByteReceiver, FrameListener, Channel {
  readonly #pipe: SocketEnd;
  readonly #options: WebSocketOptions;
  readonly #input: LineSink;
  readonly #frames = new FrameReader(this);
  readonly #lines = new LineReader({
    line: (text, isTooLong) => this.#input.receive(isTooLong ? TOO_LONG : text),
  });
  readonly #requests = new WorkshopReader(() => this.#options.isBuilder());
  /** What the message that is arriving holds. */
  #message: "lines" | "request" | undefined;
  #endsInNewline = false;
  #heardAt: number;
  #pingedAt: number;
  #beatAt: number;
  /** The latest ping that is still to be answered. A flood of them gets few pongs, as RFC 6455 allows. */
  #ping: Uint8Array | undefined;
  #unfinishedWrites = 0;
  #hasSentClose = false;

  constructor(pipe: SocketEnd, options: WebSocketOptions) {
    this.#pipe = pipe;
    this.#options = options;
    this.#heardAt = this.#pingedAt = this.#beatAt = options.clock.now();
    this.#input = options.open(this);
  }

  /** Keeps the link's deadlines. Call it several times a second. */
  tick(now: number): void {
    if (now - this.#heardAt >= SILENCE_TIME) return this.hangUp();
    if (now - Math.max(this.#heardAt, this.#pingedAt) >= PING_GAP) {
      this.#pingedAt = now;
      this.#write(Opcode.PING, [new Uint8Array()]);
    }
    if (
      this.#options.wantsBeats && now - this.#beatAt >= BEAT_GAP && this.#unfinishedWrites === 0
    ) {
      this.#beatAt = now;
      this.send([BEAT]);
    }
  }

  /** Treats the link as lost. */
  hangUp(): void {
    this.#pipe.destroy();
    this.#input.hangUp();
  }

  // What the socket brings.

  push(bytes: Uint8Array): Promise<void> | undefined {
    if (this.#hasSentClose) return undefined;
    this.#heardAt = this.#options.clock.now();
    this.#frames.push(bytes);
    this.#answerPing();
    return this.#input.backpressure();
  }

  /** Unlike on TCP, a line that the connection cuts short is not run: its message never ended. */
  end(): void {
    this.#input.endInput();
  }

  abort(): void {
    this.end();
  }

  data(bytes: Uint8Array): void {
    this.#message ??= bytes[0] === REQUEST_MARK ? "request" : "lines";
    if (this.#message === "request") return this.#requests.push(bytes);
    this.#endsInNewline = bytes[bytes.length - 1] === LF;
    this.#lines.push(bytes);
  }

  endOfMessage(): void {
    if (this.#message === "request") this.#input.receive(this.#requests.end());
    else if (!this.#endsInNewline) this.#lines.push(Uint8Array.of(LF));
    this.#message = undefined;
    this.#endsInNewline = false;
  }

  control(opcode: number, payload: Uint8Array): void {
    if (opcode === Opcode.PING) this.#ping = payload;
    if (opcode === Opcode.CLOSE) this.#sendClose(NORMAL_CLOSURE, "Goodbye");
  }

  fault(cause: string): void {
    this.#sendClose(PROTOCOL_ERROR, cause);
  }

  // What the screen has to say.

  send(messages: readonly string[]): Promise<void> {
    return this.#write(Opcode.TEXT, messages.map(encoded));
  }

  async close(reason: CloseReason | undefined): Promise<void> {
    this.#sendClose((reason && CLOSE_CODES[reason]) ?? NORMAL_CLOSURE, "Goodbye");
    this.#options.closed();
    await this.#pipe.close();
  }

  #sendClose(code: number, cause: string): void {
    this.#write(Opcode.CLOSE, [Uint8Array.of(code >> 8, code, ...encoder.encode(cause))]);
    this.#hasSentClose = true;
    this.#input.endInput();
  }

  #answerPing(): void {
    if (!this.#ping || this.#unfinishedWrites > 0) return;
    const payload = this.#ping;
    this.#ping = undefined;
    this.#write(Opcode.PONG, [payload]);
  }

  async #write(opcode: number, payloads: readonly Uint8Array[]): Promise<void> {
    if (this.#hasSentClose) return;
    this.#unfinishedWrites++;
    await this.#pipe.write(framed(opcode, payloads));
    this.#unfinishedWrites--;
    this.#answerPing();
  }
}
