/** Follows one game: by its stream, or by long polls where streams do not get through. */

import { Unavailable, Unreachable } from "./errors.js";
import { backOffMs } from "./retry.js";
import { MessageParser, Setbacks, chunks, openStream } from "./stream.js";
import { sleep } from "./timers.js";
import type { Call, Connection, Transport } from "./transport.js";
import type { EventPage, Game, GameEvent, GameUpdate } from "./types.js";

// Below the 30 seconds after which many proxies cut a silent request.
const POLL_SECONDS = 25;

export interface FollowOptions {
  /** The version that you have. The first update then holds the events since; 0 gives all. */
  after?: number;
  /** False leaves out `you.legal_actions`. */
  legal_actions?: boolean;
  /** True adds `you.progress`. */
  progress?: boolean;
  /** Goes on after the game has finished, to hear of a rematch. */
  pastEnd?: boolean;
  signal?: AbortSignal;
}

interface Message extends GameUpdate {
  /** Asked for just now. A stream's later messages may have lain unread for any time. */
  fresh: boolean;
}

export class Follower {
  /** The version from which the next request goes on. */
  after: number | undefined;

  constructor(
    private readonly transport: Transport,
    private readonly path: string,
    private readonly token: () => string | undefined,
    private readonly options: FollowOptions,
    private readonly streams = true,
  ) {
    this.after = options.after;
  }

  /** Updates with every event once and in order. An `outdated` one is merged into the next. */
  async *updates(outdated?: (game: Game) => boolean): AsyncGenerator<GameUpdate, void> {
    let told = this.after;
    let events: GameEvent[] = [];
    for await (const message of this.messages()) {
      const { game, fresh } = message;
      events.push(...(await this.#eventsBetween(told ?? game.version, message)));
      told = game.version;
      if (message.behind || (!fresh && outdated?.(game))) continue;
      yield { game, events };
      if (game.status === "finished" && !this.options.pastEnd) return;
      events = [];
    }
  }

  /** The game at once, after each change and after each reconnection, without end. */
  async *messages(): AsyncGenerator<Message, void> {
    const current = this.streams && (yield* this.#stream());
    yield* this.#poll(current);
  }

  /** Ends with the game, and then gives true, or where streams do not get through. */
  async *#stream(): AsyncGenerator<Message, boolean> {
    const { signal } = this.options;
    const attempts = this.transport.attempts(signal);
    const setbacks = new Setbacks();
    let idle = 0;
    for (;;) {
      const parser = new MessageParser<GameUpdate>((update) => update.game?.version);
      const start = this.after;
      let [heard, current] = [false, false];
      let connection: Connection | undefined;
      try {
        const headers = { "Last-Event-ID": this.after?.toString() };
        connection = await openStream(this.transport, { ...this.#call(), headers });
        if (connection.response.status === 204) return false;
        for await (const chunk of chunks(connection)) {
          for (const update of parser.feed(chunk)) {
            attempts.failures = 0;
            heard = true;
            await this.#complete(update.game);
            yield this.#received(update, !current);
            current = !update.behind;
            if (current && update.game.status === "finished") return true;
          }
        }
        if (parser.midMessage) throw new Unreachable("The stream was cut.");
        // In an outage the service answers 200 and closes at once.
        const { retryMs: retryAfterMs } = parser;
        if (!heard) throw new Unavailable("The service cannot show the game.", { retryAfterMs });
      } catch (error) {
        if (setbacks.ruleOutStreams(error, Boolean(connection), heard)) return false;
        await attempts.recover(error);
        continue;
      } finally {
        connection?.close();
      }
      idle = this.after === start ? idle + 1 : 0;
      if (idle) await sleep(backOffMs(this.transport.retry, idle), signal);
    }
  }

  /** Fetches the legal actions for which a message had no room. */
  async #complete({ you, version }: Game): Promise<void> {
    if (!you?.more_legal_actions) return;
    const whole = await this.transport.json<Game>({ ...this.#call(), query: { version } }, "you");
    you.legal_actions = whole.you?.legal_actions;
    delete you.more_legal_actions;
  }

  async *#poll(current: boolean): AsyncGenerator<Message, void> {
    const { signal } = this.options;
    const attempts = this.transport.attempts(signal);
    for (;;) {
      const { after } = this;
      const call = current ? this.#call({ after, wait: POLL_SECONDS }) : this.#call();
      let game: Game;
      try {
        // One attempt, so that the first answer after an outage does not wait for a change.
        game = await this.transport.jsonOnce<Game>(call, "version");
      } catch (error) {
        current = false;
        await attempts.recover(error);
        continue;
      }
      attempts.failures = 0;
      if (!current || game.version !== after) yield this.#received({ game, events: [] }, true);
      // A service that is shutting down answers at once, and must not be hammered.
      else await sleep(this.transport.retry.firstDelayMs, signal);
      current = true;
    }
  }

  #received({ game, events, behind }: GameUpdate, fresh: boolean): Message {
    this.options.signal?.throwIfAborted();
    this.after = game.version;
    return { game, events, behind, fresh };
  }

  /** The message's own events if they are all there, and otherwise the log's. */
  async #eventsBetween(after: number, message: Message): Promise<GameEvent[]> {
    const { version } = message.game;
    const wanted = (event: GameEvent) => after < event.version && event.version <= version;
    const sent = message.events.filter(wanted);
    if (sent.length >= version - after) return sent;
    const events: GameEvent[] = [];
    for (let next: number | null = after; next !== null && next < version;) {
      const call: Call = { ...this.#call(), path: `${this.path}/events`, query: { after: next } };
      const page: EventPage = await this.transport.json(call, "events");
      events.push(...page.events.filter(wanted));
      next = page.next;
    }
    return events;
  }

  #call(poll: { after?: number; wait?: number } = {}): Call {
    const { signal, legal_actions, progress } = this.options;
    const query = { ...poll, legal_actions, progress };
    const token = this.token();
    return { method: "GET", path: this.path, token, query, signal };
  }
}
