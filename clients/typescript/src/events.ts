/** A game's events, across any number of connections. */

import { Unreachable } from "./errors.js";
import { Follower } from "./follower.js";
import { backOffMs } from "./retry.js";
import { MessageParser, Setbacks, chunks, openStream } from "./stream.js";
import { sleep } from "./timers.js";
import type { Call, Connection, Transport } from "./transport.js";
import type { GameEvent } from "./types.js";

/** Each event after a version, once and in order, until the game has finished. */
export async function* followEvents(
  transport: Transport,
  game: Pick<Call, "path" | "token" | "signal">,
  after: number,
): AsyncGenerator<GameEvent, void> {
  const { retry } = transport;
  const { token, signal } = game;
  const attempts = transport.attempts(signal);
  const setbacks = new Setbacks();
  let emptyConnections = 0;
  for (;;) {
    const [start, parser] = [after, new MessageParser<GameEvent>((event) => event.version)];
    let connection: Connection | undefined;
    let heard = false;
    try {
      connection = await openStream(transport, {
        ...game,
        path: `${game.path}/events`,
        query: { after },
      });
      if (connection.response.status === 204) return;
      for await (const chunk of chunks(connection)) {
        heard = true;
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
      if (setbacks.ruleOutStreams(error, Boolean(connection), heard)) break;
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

  const options = { after, legal_actions: false, signal };
  const follower = new Follower(transport, game.path, () => token, options, false);
  for await (const { events } of follower.updates()) yield* events;
}
