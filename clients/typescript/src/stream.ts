/** Server-sent events over `fetch`, which can send a token where `EventSource` cannot. */

import { UnexpectedResponse, Unreachable, parseObject, unexpected } from "./errors.js";
import { backOffMs } from "./retry.js";
import { sleep } from "./timers.js";
import { type Call, type Connection, LONGEST_WAIT_SECONDS, type Transport } from "./transport.js";
import type { GameEvent } from "./types.js";

const MEDIA_TYPE = "text/event-stream";

export function openStream(transport: Transport, call: Omit<Call, "method">): Promise<Connection> {
  const waitSeconds = LONGEST_WAIT_SECONDS;
  return transport.open({ ...call, method: "GET", accept: MEDIA_TYPE, waitSeconds });
}

export function isStream({ response }: Connection): boolean {
  return Boolean(response.headers.get("Content-Type")?.startsWith(MEDIA_TYPE));
}

export async function* chunks(connection: Connection): AsyncGenerator<Uint8Array> {
  const { response, read } = connection;
  if (!response.body || !isStream(connection)) throw unexpected(response);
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

/** Each event after a version, once and in order, until the service says there is no more. */
export async function* followEvents(
  transport: Transport,
  call: Pick<Call, "path" | "token" | "signal">,
  after: number,
): AsyncGenerator<GameEvent, void> {
  const { retry } = transport;
  const { signal } = call;
  const attempts = transport.attempts(signal);
  let emptyConnections = 0;
  for (;;) {
    const [start, parser] = [after, new MessageParser<GameEvent>((event) => event.version)];
    let connection: Connection | undefined;
    try {
      connection = await openStream(transport, { ...call, query: { after } });
      if (connection.response.status === 204) return;
      for await (const chunk of chunks(connection)) {
        for (const event of parser.feed(chunk)) {
          signal?.throwIfAborted();
          if (event.version <= after) continue;
          if (event.version > after + 1) {
            throw new Unreachable(`The stream left out event ${after + 1}.`);
          }
          after = event.version;
          yield event;
        }
        attempts.failures = 0;
      }
    } catch (error) {
      if (after > start) attempts.failures = 0;
      await attempts.recover(error);
      continue;
    } finally {
      connection?.close();
    }
    // In an outage the service answers 200 and closes at once, so only progress skips the pause.
    emptyConnections = after > start ? 0 : emptyConnections + 1;
    if (emptyConnections) {
      const asked = Math.min(parser.retryMs, retry.maxRetryAfterMs);
      await sleep(asked + backOffMs(retry, emptyConnections), signal);
    }
  }
}
