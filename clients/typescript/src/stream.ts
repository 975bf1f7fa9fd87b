/** Follows a game's server-sent events across any number of connections. */

import { UnexpectedResponse, Unreachable, parseObject, unexpected } from "./errors.js";
import { backOffMs } from "./retry.js";
import { sleep } from "./timers.js";
import { Attempts, type Connection, LONGEST_WAIT_SECONDS, type Transport } from "./transport.js";
import type { GameEvent } from "./types.js";

const MEDIA_TYPE = "text/event-stream";

/** Reads one connection. A message that was cut short is never handed on. */
class EventParser {
  retryMs = 0;
  readonly #decoder = new TextDecoder();
  #rest = "";
  #name = "";
  #data = "";

  *feed(chunk: Uint8Array): Generator<GameEvent> {
    // A CR at the very end stays in the buffer, as its LF may be in the next chunk.
    const text = this.#rest + this.#decoder.decode(chunk, { stream: true });
    const lines = text.split(/\r\n|\n|\r(?!$)/);
    this.#rest = lines.pop() ?? "";
    for (const line of lines) {
      const [field, ...parts] = line.split(":");
      const value = parts.join(":").trim();
      if (line === "") yield* this.#endMessage();
      else if (field === "data") this.#data += `${value}\n`;
      else if (field === "event") this.#name = value;
      else if (field === "retry" && /^\d+$/.test(value)) this.retryMs = Number(value);
    }
  }

  *#endMessage(): Generator<GameEvent> {
    const [name, data] = [this.#name || "message", this.#data.trim()];
    this.#name = this.#data = "";
    if (!data || name !== "message") return;
    const event = parseObject(data);
    if (!Number.isInteger(event?.["version"])) {
      throw new UnexpectedResponse("The stream holds a message that is not a Signalbox event.");
    }
    yield event as GameEvent;
  }
}

async function* chunks({ response, read }: Connection): AsyncGenerator<Uint8Array> {
  if (!response.body || !response.headers.get("Content-Type")?.startsWith(MEDIA_TYPE)) {
    throw unexpected(response);
  }
  // Not `for await` on the body, which Safari lacks.
  const reader = response.body.getReader();
  for (;;) {
    const { done, value } = await read(reader.read());
    if (done) return;
    yield value;
  }
}

/** Each event after a version, once and in order, until the service says there is no more. */
export async function* follow(
  transport: Transport,
  path: string,
  after: number,
  signal: AbortSignal | undefined,
): AsyncGenerator<GameEvent, void> {
  const { retry } = transport;
  const attempts = new Attempts(retry, signal);
  const call = { path, signal, accept: MEDIA_TYPE, waitSeconds: LONGEST_WAIT_SECONDS };
  let emptyConnections = 0;
  for (;;) {
    const [start, parser] = [after, new EventParser()];
    let connection: Connection | undefined;
    try {
      connection = await transport.open({ ...call, method: "GET", query: { after } });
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
