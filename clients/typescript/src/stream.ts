/** Server-sent events over `fetch`, which can send a token where `EventSource` cannot. */

import { Silent, UnexpectedResponse, Unreachable, parseObject, unexpected } from "./errors.js";
import type { Call, Connection, Transport } from "./transport.js";

const MEDIA_TYPE = "text/event-stream";
// The service speaks at once and then every few seconds, so a longer silence means that a proxy
// holds the stream back, or that the connection is dead.
const SILENCE_MS = 9000;

export function openStream(transport: Transport, call: Omit<Call, "method">): Promise<Connection> {
  return transport.open({ ...call, method: "GET", accept: MEDIA_TYPE, silenceMs: SILENCE_MS });
}

/** Decides from the failures of streams when long polls must take their place. */
export class Setbacks {
  #silences = 0;
  #cuts = 0;

  /** Counts the error that ended a stream: one that had `opened`, and perhaps been `heard` from. */
  ruleOutStreams(error: unknown, opened: boolean, heard: boolean): boolean {
    if (heard) this.#cuts = 0;
    // One silence in a stream that has worked may be a change of network.
    if (error instanceof Silent) this.#silences += heard ? 1 : 2;
    else if (error instanceof Unreachable && opened && !heard) this.#cuts += 1;
    return Math.max(this.#silences, this.#cuts) >= 2;
  }
}

export async function* chunks(connection: Connection): AsyncGenerator<Uint8Array> {
  const { response, read } = connection;
  const isStream = response.headers.get("Content-Type")?.startsWith(MEDIA_TYPE);
  if (!response.body || !isStream) throw unexpected(response);
  // Not `for await` on the body, which Safari lacks.
  const reader = response.body.getReader();
  for (;;) {
    const { done, value } = await read(reader.read());
    if (done) return;
    yield value;
  }
}

/** Reads one connection. A message that was cut short is never handed on. */
export class MessageParser<T> {
  retryMs = 0;
  readonly #decoder = new TextDecoder();
  #rest = "";
  #name = "";
  #data = "";

  /** A message in which `versionOf` finds no version came from some other service. */
  constructor(private readonly versionOf: (message: T) => unknown) {}

  get midMessage(): boolean {
    return Boolean(this.#rest || this.#data);
  }

  *feed(chunk: Uint8Array): Generator<T> {
    // A CR at the very end stays in the buffer, as its LF may be in the next chunk.
    const text = this.#rest + this.#decoder.decode(chunk, { stream: true });
    const lines = text.split(/\r\n|\n|\r(?!$)/);
    this.#rest = lines.pop() ?? "";
    for (const line of lines) {
      const [field = ""] = line.split(":", 1);
      const value = line.slice(field.length + 1).trim();
      if (line === "") yield* this.#endMessage();
      else if (field === "data") this.#data += `${value}\n`;
      else if (field === "event") this.#name = value;
      else if (field === "retry" && /^\d+$/.test(value)) this.retryMs = Number(value);
    }
  }

  *#endMessage(): Generator<T> {
    const [name, data] = [this.#name || "message", this.#data.trim()];
    this.#name = this.#data = "";
    if (!data || name !== "message") return;
    const message = parseObject(data) as T | undefined;
    if (!message || !Number.isInteger(this.versionOf(message))) {
      throw new UnexpectedResponse("The stream holds a message that is not Signalbox's.");
    }
    yield message;
  }
}
