/** One method for each route of the service. */

import { NotFound, parseObject, unexpected } from "./errors.js";
import { type FollowOptions, Follower } from "./follower.js";
import { Seat } from "./seat.js";
import { followEvents } from "./stream.js";
import {
  type Call,
  type ClientOptions,
  LONGEST_WAIT_SECONDS,
  Transport,
  newIdempotencyKey,
} from "./transport.js";
import type * as Api from "./types.js";

export interface CallOptions {
  /** Ends the call and its retries, which then throws the signal's reason. */
  signal?: AbortSignal;
}

export interface ChangeOptions extends CallOptions {
  /** Made for you unless given. Give your own to repeat a call safely after a crash. */
  idempotencyKey?: string;
}

export interface TokenOption {
  /** A seat's or the host's token. Without one, the client's API key is sent. */
  token?: string;
}

export interface HintOptions extends CallOptions {
  bot?: string;
  /** In a finished game: the moment to rank the choices of. */
  version?: number;
}

type SignedChange = TokenOption & ChangeOptions;
type MoveOptions = { token: string; decision: number | null } & ChangeOptions;

/** A connection to one Signalbox service. */
export class Client {
  readonly #transport: Transport;

  constructor(options: ClientOptions = {}) {
    if (typeof options !== "object") throw new TypeError("Give the URL as new Client({ url }).");
    this.#transport = new Transport(options);
  }

  get url(): string {
    return this.#transport.url;
  }

  /** The seat that a token holds. Makes no request. */
  seat(gameId: string, token: string | null | undefined): Seat {
    if (!token) throw new TypeError("A seat needs a token. Bots and open seats have none.");
    const follow = (current: () => string, options: FollowOptions) =>
      new Follower(this.#transport, gamePath(gameId), current, options);
    return new Seat(this, gameId, token, follow);
  }

  /** The games that this service referees. */
  async listRulesets(options: CallOptions = {}): Promise<Api.RulesetSummary[]> {
    type Reply = { rulesets: Api.RulesetSummary[] };
    return (await this.#get<Reply>("/v1/rulesets", options, "rulesets")).rulesets;
  }

  /** One ruleset with its board and its refusal codes, by default in its newest version. */
  async getRuleset(
    ruleset: string,
    options: { rules_version?: number } & CallOptions = {},
  ): Promise<Api.Ruleset> {
    return this.#get(`/v1/rulesets/${segment(ruleset)}`, options, "board");
  }

  /** A new game and its tokens. A record starts the game from its position. */
  async createGame(game: Api.NewGame, options: ChangeOptions = {}): Promise<Api.CreatedGame> {
    return this.#change("/v1/games", options, game);
  }

  /** One page of the API key's games. */
  async listGames(options: Api.GameFilter & CallOptions = {}): Promise<Api.GamePage> {
    return this.#get("/v1/games", options, "games");
  }

  /** All of the API key's games, fetched `limit` at a time. */
  async *games(options: Api.GameFilter & CallOptions = {}): AsyncGenerator<Api.GameSummary, void> {
    let cursor = options.cursor;
    do {
      const page = await this.listGames({ ...options, cursor });
      yield* page.games;
      cursor = page.next ?? undefined;
    } while (cursor !== undefined);
  }

  /**
   * The game now, or at a past `version`, as the token's seat or the public sees it.
   *
   * With `after` and `wait`, answers once the version is above `after`, or in `wait` seconds.
   */
  async getGame(
    gameId: string,
    options: Api.GameQuery & TokenOption & CallOptions = {},
  ): Promise<Api.Game> {
    const waitSeconds = Math.min(options.wait ?? 0, LONGEST_WAIT_SECONDS);
    return this.#transport.json({ ...get(gamePath(gameId), options), waitSeconds }, "version");
  }

  /** The game at once, after each change and after each reconnection, until it has finished. */
  follow(
    gameId: string,
    options: FollowOptions & TokenOption = {},
  ): AsyncGenerator<Api.GameUpdate, void> {
    return new Follower(this.#transport, gamePath(gameId), () => options.token, options).updates();
  }

  /** Makes a move. `decision` comes from the view that it answers; a seat keeps it for you. */
  async act(gameId: string, action: Api.Action, options: MoveOptions): Promise<Api.SeatGame> {
    const body = { action, decision: options.decision };
    return this.#change(gamePath(gameId, "actions"), options, body);
  }

  /** As `act`, with no game in the reply, for a caller that follows the game. */
  async submit(gameId: string, action: Api.Action, options: MoveOptions): Promise<void> {
    const call = post(gamePath(gameId, "actions"), options, { action, decision: options.decision });
    const { response, text } = await this.#transport.send({
      ...call,
      headers: { Prefer: "return=minimal" },
    });
    // A 0.1.0 service answers with the game all the same.
    if (response.status !== 204 && !parseObject(text)) throw unexpected(response);
  }

  /** One page of the events so far. */
  async listEvents(
    gameId: string,
    options: Api.EventQuery & TokenOption & CallOptions = {},
  ): Promise<Api.EventPage> {
    return this.#get(gamePath(gameId, "events"), options, "events");
  }

  /** Every event after a version, live, until the game ends. Reconnects by itself. */
  events(
    gameId: string,
    options: { after?: number } & TokenOption & CallOptions = {},
  ): AsyncGenerator<Api.GameEvent, void> {
    const { after, token, signal } = options;
    return followEvents(
      this.#transport,
      { path: gamePath(gameId, "events"), token, signal },
      after ?? 0,
    );
  }

  /** Takes an open seat. `external_id` needs the game's API key. */
  async join(
    gameId: string,
    player: Api.JoinRequest,
    options: ChangeOptions = {},
  ): Promise<Api.JoinedGame> {
    return this.#change(gamePath(gameId, "join"), options, player);
  }

  /** A new invite, for the host. The old one stops working. */
  async replaceInvite(gameId: string, options: SignedChange = {}): Promise<string> {
    return (await this.#change<{ invite: string }>(gamePath(gameId, "invite"), options)).invite;
  }

  /** Gives up a seat. Before the start it opens again; after it a bot takes over. */
  async leave(gameId: string, seat: number, options: SignedChange = {}): Promise<Api.Game> {
    return this.#change(gamePath(gameId, "seats", seat, "leave"), options);
  }

  /** Accepts an invitation. `leave` declines it. */
  async readySeat(gameId: string, seat: number, options: SignedChange = {}): Promise<Api.Game> {
    return this.#change(gamePath(gameId, "seats", seat, "ready"), options);
  }

  /** Gives a bot a seat that is open or not ready, before the start. */
  async seatBot(
    gameId: string,
    seat: number,
    bot: string,
    options: SignedChange = {},
  ): Promise<Api.Game> {
    return this.#change(gamePath(gameId, "seats", seat, "bot"), options, { bot });
  }

  /** Changes the name that a seat is shown by. */
  async rename(
    gameId: string,
    seat: number,
    name: string,
    options: SignedChange = {},
  ): Promise<Api.Game> {
    return this.#change(gamePath(gameId, "seats", seat, "rename"), options, { name });
  }

  /** Forfeits a seat. Its token still reads the game. */
  async resign(gameId: string, seat: number, options: SignedChange = {}): Promise<Api.Game> {
    return this.#change(gamePath(gameId, "seats", seat, "resign"), options);
  }

  /** Erases a seat's name and `external_id` from the game. In play it also resigns. */
  async forget(gameId: string, seat: number, options: SignedChange = {}): Promise<Api.Game> {
    return this.#change(gamePath(gameId, "seats", seat, "forget"), options);
  }

  /**
   * Erases a user from all of the API key's games, and gives those games' ids.
   *
   * It reaches games that the user left or declined, spares whoever sits there now, and resigns
   * where the user is still playing. It is safe to call again after a failure.
   */
  async forgetUser(externalId: string, { signal }: CallOptions = {}): Promise<string[]> {
    if (!externalId) throw new TypeError("forgetUser needs an external_id.");
    const user = { external_id: externalId };
    const filter = { ...user, include_left: true, signal };
    const done = new Set<string>();
    // A rematch made meanwhile may have copied the user, so it looks until nothing is new.
    for (;;) {
      const found = [];
      for await (const { id } of this.games(filter)) if (!done.has(id)) found.push(id);
      if (!found.length) return [...done];
      for (const id of found) {
        try {
          await this.#change(gamePath(id, "forget"), { signal }, user);
        } catch (error) {
          if (!(error instanceof NotFound && error.code === "game_not_found")) throw error;
        }
        done.add(id);
      }
    }
  }

  /** Ends a game without ranks, as its host. */
  async abort(gameId: string, options: SignedChange = {}): Promise<Api.Game> {
    return this.#change(gamePath(gameId, "abort"), options);
  }

  /** Stops the clocks, as the host. Moves are still taken. */
  async pause(gameId: string, options: SignedChange = {}): Promise<Api.Game> {
    return this.#change(gamePath(gameId, "pause"), options);
  }

  /** Starts the clocks again, as the host. */
  async resume(gameId: string, options: SignedChange = {}): Promise<Api.Game> {
    return this.#change(gamePath(gameId, "resume"), options);
  }

  /** Gives a seat more time, as the host. */
  async addTime(
    gameId: string,
    seat: number,
    seconds: number,
    options: SignedChange = {},
  ): Promise<Api.Game> {
    return this.#change(gamePath(gameId, "seats", seat, "time"), options, { add_seconds: seconds });
  }

  /** Makes a seat's time run out now. Needs the game's API key. */
  async timeOut(gameId: string, seat: number, options: SignedChange = {}): Promise<Api.Game> {
    return this.#change(gamePath(gameId, "seats", seat, "timeout"), options);
  }

  /** A new token for a seat. The old one stops working. */
  async replaceToken(gameId: string, seat: number, options: SignedChange = {}): Promise<string> {
    const path = gamePath(gameId, "seats", seat, "token");
    return (await this.#change<{ token: string }>(path, options)).token;
  }

  /** A further token for a seat, for another device. A seat can have five. */
  async addDevice(gameId: string, seat: number, options: SignedChange = {}): Promise<string> {
    const path = gamePath(gameId, "seats", seat, "token");
    return (await this.#change<{ token: string }>(path, options, { keep_others: true })).token;
  }

  /** Asks to play a finished game again. The same tokens work in the new game. */
  async rematch(gameId: string, options: SignedChange = {}): Promise<Api.Game> {
    return (await this.#change<{ game: Api.Game }>(gamePath(gameId, "rematch"), options)).game;
  }

  /** The seat's actions as a bot ranks them, best first. */
  async hint(gameId: string, options: { token: string } & HintOptions): Promise<Api.Hint[]> {
    return (await this.#get<{ actions: Api.Hint[] }>(gamePath(gameId, "hint"), options)).actions;
  }

  /** A picture of the game. `seat` picks a London sheet. */
  async boardSvg(
    gameId: string,
    options: { seat?: number } & TokenOption & CallOptions = {},
  ): Promise<string> {
    const call = get(gamePath(gameId, "board.svg"), options);
    return (await this.#transport.send({ ...call, accept: "image/svg+xml" })).text;
  }

  /** The record of a finished game. If its seed was given, only the host may have it. */
  async getRecord(
    gameId: string,
    options: TokenOption & CallOptions = {},
  ): Promise<Api.GameRecord> {
    return this.#get(gamePath(gameId, "record"), options, "ruleset");
  }

  /** Judges a record and stores nothing. A refusal has `actionIndex`. */
  async replay(record: Api.NewGame, { signal }: CallOptions = {}): Promise<Api.Replay> {
    return this.#transport.json({ method: "POST", path: "/v1/replays", body: record, signal });
  }

  /** Deletes a game for good, as its host. */
  async deleteGame(
    gameId: string,
    { token, signal }: TokenOption & CallOptions = {},
  ): Promise<void> {
    const attempts = this.#transport.attempts(signal);
    const call: Call = { method: "DELETE", path: gamePath(gameId), token, signal };
    try {
      const { response } = await this.#transport.send(call, attempts);
      if (response.status !== 204) throw unexpected(response);
    } catch (error) {
      // After a failed attempt, "not found" means that only its reply was lost.
      if (!(error instanceof NotFound && attempts.failures > 1)) throw error;
    }
  }

  /** What an error's code means. */
  async getProblemType(code: string, options: CallOptions = {}): Promise<Api.ProblemType> {
    return this.#get(`/problems/${segment(code)}`, options, "title");
  }

  /** Resolves if the service is alive, and throws if not. */
  async health(options: CallOptions = {}): Promise<Api.Health> {
    return this.#get("/healthz", options, "status");
  }

  /** Resolves if the service and its store answer, and throws if not. */
  async ready(options: CallOptions = {}): Promise<Api.Readiness> {
    return this.#get("/readyz", options, "status");
  }

  /** The service's metrics, in Prometheus's text format. */
  async metrics(options: CallOptions = {}): Promise<string> {
    return (await this.#transport.send({ ...get("/metrics", options), accept: "text/plain" })).text;
  }

  /** The service's OpenAPI document or, with a `ruleset`, the one for client generators. */
  async openapi({ ruleset, signal }: { ruleset?: string } & CallOptions = {}): Promise<
    Record<string, unknown>
  > {
    const root = ruleset === undefined ? "" : `/v1/rulesets/${segment(ruleset)}`;
    return this.#get(`${root}/openapi.json`, { signal });
  }

  #get<T>(path: string, options: TokenOption & CallOptions, sign?: keyof T & string): Promise<T> {
    return this.#transport.json(get(path, options), sign);
  }

  #change<T>(path: string, options: SignedChange, body?: unknown): Promise<T> {
    return this.#transport.json(post(path, options, body));
  }
}

function post(path: string, options: SignedChange, body: unknown): Call {
  const { token, signal } = options;
  const idempotencyKey = options.idempotencyKey || newIdempotencyKey();
  return { method: "POST", path, token, body, idempotencyKey, signal };
}

/** A GET whose other options are its query, under the names that the service gives them. */
function get(path: string, options: SignedChange): Call {
  const { token, signal, idempotencyKey: _, ...query } = options;
  return { method: "GET", path, token, signal, query };
}

function gamePath(gameId: string, ...rest: (string | number)[]): string {
  return `/v1/games/${[gameId, ...rest].map(segment).join("/")}`;
}

function segment(value: string | number): string {
  // No escape keeps these from being read as another path.
  if (/^\.{0,2}$/.test(String(value ?? ""))) throw new TypeError(`"${value}" is not an id.`);
  return encodeURIComponent(value);
}
