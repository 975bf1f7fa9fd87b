/** The client's methods that are more than one plain request. `commands` has the others. */

import type { CallOptions, ChangeOptions, TokenOption } from "./calls.js";
import { change, gamePath, read, segment } from "./calls.js";
import { Commands } from "./commands.js";
import { NotFound, unexpected } from "./errors.js";
import { followEvents } from "./events.js";
import { type FollowOptions, Follower } from "./follower.js";
import type { Call, Transport } from "./transport.js";
import type * as Types from "./types.js";

type MoveOptions = { token: string; decision: number | null } & ChangeOptions;

export class Api extends Commands {
  /** @internal */
  protected readonly transport: Transport;

  /** @internal */
  constructor(transport: Transport) {
    super();
    this.transport = transport;
  }

  /** A new game and its tokens. A record starts the game from its position. */
  async createGame(game: Types.NewGame, options: ChangeOptions = {}): Promise<Types.CreatedGame> {
    const call: Call = { method: "POST", path: "/v1/games", body: game, signal: options.signal };
    return this.transport.json(change(call, options), "tokens");
  }

  /** All of the API key's games, fetched `limit` at a time. */
  async *games(
    options: Types.GameFilter & CallOptions = {},
  ): AsyncGenerator<Types.GameSummary, void> {
    let cursor = options.cursor;
    do {
      const page = await this.listGames({ ...options, cursor });
      yield* page.games;
      cursor = page.next ?? undefined;
    } while (cursor !== undefined);
  }

  /** The game at once, after each change and after each reconnection, until it has finished. */
  follow(
    gameId: string,
    options: FollowOptions & TokenOption = {},
  ): AsyncGenerator<Types.GameUpdate, void> {
    return new Follower(this.transport, gamePath(gameId), () => options.token, options).updates();
  }

  /** Makes a move. `decision` comes from the view that it answers; a seat keeps it for you. */
  async act(
    gameId: string,
    action: Types.Action,
    options: MoveOptions & { progress?: boolean },
  ): Promise<Types.SeatGame> {
    const query = { progress: options.progress };
    return this.transport.json({ ...move(gameId, action, options), query }, "version");
  }

  /** As `act`, with no game in the reply, for a caller that follows the game. */
  async submit(gameId: string, action: Types.Action, options: MoveOptions): Promise<void> {
    const call = { ...move(gameId, action, options), headers: { Prefer: "return=minimal" } };
    const { response } = await this.transport.send(call);
    if (response.status !== 204) throw unexpected(response);
  }

  /** Every event after a version, live, until the game ends. Reconnects by itself. */
  events(
    gameId: string,
    options: { after?: number } & TokenOption & CallOptions = {},
  ): AsyncGenerator<Types.GameEvent, void> {
    const { after, token, signal } = options;
    return followEvents(this.transport, { path: gamePath(gameId), token, signal }, after ?? 0);
  }

  /**
   * Erases a user from all of the API key's games, and gives those games' ids.
   *
   * It reaches games that the user left or declined, spares whoever sits there now, and resigns
   * where the user is still playing. It is safe to call again after a failure.
   */
  async forgetUser(externalId: string, { signal }: CallOptions = {}): Promise<string[]> {
    if (!externalId) throw new TypeError("forgetUser needs an external_id.");
    const filter = { external_id: externalId, include_left: true, signal };
    const done = new Set<string>();
    // A rematch made meanwhile may have copied the user, so it looks until nothing is new.
    for (;;) {
      const found = [];
      for await (const { id } of this.games(filter)) if (!done.has(id)) found.push(id);
      if (!found.length) return [...done];
      for (const id of found) {
        try {
          await this.forgetUserIn(id, externalId, { signal });
        } catch (error) {
          if (!(error instanceof NotFound && error.code === "game_not_found")) throw error;
        }
        done.add(id);
      }
    }
  }

  /** A further token for a seat, for another device. A seat can have five. */
  async addDevice(
    gameId: string,
    seat: number,
    options: TokenOption & ChangeOptions = {},
  ): Promise<string> {
    return this.replaceToken(gameId, seat, { ...options, keep_others: true });
  }

  /** Judges a record and stores nothing. A refusal has `actionIndex`. */
  async replay(record: Types.NewGame, { signal }: CallOptions = {}): Promise<Types.Replay> {
    return this.transport.json({ method: "POST", path: "/v1/replays", body: record, signal });
  }

  /** Deletes a game for good, as its host. */
  async deleteGame(
    gameId: string,
    { token, signal }: TokenOption & CallOptions = {},
  ): Promise<void> {
    const attempts = this.transport.attempts(signal);
    const call: Call = { method: "DELETE", path: gamePath(gameId), token, signal };
    try {
      const { response } = await this.transport.send(call, attempts);
      if (response.status !== 204) throw unexpected(response);
    } catch (error) {
      // After a failed attempt, "not found" means that only its reply was lost.
      if (!(error instanceof NotFound && attempts.failures > 1)) throw error;
    }
  }

  /** The service's OpenAPI document or, with a `ruleset`, the one for client generators. */
  async openapi({ ruleset, signal }: { ruleset?: string } & CallOptions = {}): Promise<
    Record<string, unknown>
  > {
    const root = ruleset === undefined ? "" : `/v1/rulesets/${segment(ruleset)}`;
    return this.transport.json(read(`${root}/openapi.json`, { signal }), "paths");
  }
}

function move(gameId: string, action: Types.Action, options: MoveOptions): Call {
  const { token, decision, signal } = options;
  const path = gamePath(gameId, "actions");
  return change({ method: "POST", path, token, body: { action, decision }, signal }, options);
}
