// The plain commands. `make openapi` writes this from clients/generate: do not edit.

import type { CallOptions, ChangeOptions, TokenOption } from "./calls.js";
import { change, read, segment } from "./calls.js";
import type { Transport } from "./transport.js";
import type { JoinedGame, Query, Schemas } from "./types.js";

export abstract class Commands {
  /** @internal */
  protected abstract readonly transport: Transport;

  /**
   * List the rulesets.
   */
  async listRulesets(
    options: CallOptions = {},
  ): Promise<Schemas["RulesetList"]["rulesets"]> {
    const path = `/v1/rulesets`;
    const call = read(path, options);
    return (await this.transport.json<Schemas["RulesetList"]>(call, "rulesets")).rulesets;
  }

  /**
   * Get a ruleset.
   *
   * With its `board`: all that is needed to draw it.
   */
  async getRuleset(
    ruleset: string,
    options: Query<"read_ruleset"> & CallOptions = {},
  ): Promise<Schemas["Ruleset"]> {
    const path = `/v1/rulesets/${segment(ruleset)}`;
    const call = read(path, options);
    return this.transport.json<Schemas["Ruleset"]>(call, "id");
  }

  /**
   * List an API key's games.
   *
   * Newest first or, with `updated_after`, in the order of their last changes. With `external_id`
   * and `to_act=true`: where it is that user's turn.
   */
  async listGames(
    options: Query<"list_games"> & CallOptions = {},
  ): Promise<Schemas["GameList"]> {
    const path = `/v1/games`;
    const call = read(path, options);
    return this.transport.json<Schemas["GameList"]>(call, "games");
  }

  /**
   * Take back a move.
   *
   * In a game with `takebacks`, it undoes the seat's last action and what bots did after it. With
   * other people at the table, only until something hidden is shown or one of them acts on it. It
   * gives no time back. It needs the rights of `leave`.
   */
  async takeBack(
    gameId: string,
    seat: number,
    options: Query<"take_back"> & TokenOption & ChangeOptions = {},
  ): Promise<Schemas["Game"]> {
    const path = `/v1/games/${segment(gameId)}/seats/${segment(seat)}/take_back`;
    const call = change({ method: "POST", path, signal: options.signal, token: options.token, query: { progress: options.progress } }, options);
    return this.transport.json<Schemas["Game"]>(call, "version");
  }

  /**
   * Preview moves.
   *
   * What each action would be worth or, under `refused`, why it is illegal. A seat that is not to
   * act is judged as if its turn had come. It stores nothing, and tells no secret.
   */
  async preview(
    gameId: string,
    actions: Schemas["PreviewRequest"]["actions"],
    options: Required<TokenOption> & CallOptions,
  ): Promise<Schemas["Previews"]["previews"]> {
    const path = `/v1/games/${segment(gameId)}/preview`;
    const call = { method: "POST", path, signal: options.signal, token: options.token, body: { actions } } as const;
    return (await this.transport.json<Schemas["Previews"]>(call, "previews")).previews;
  }

  /**
   * Ask a bot for a hint.
   *
   * Every legal action, best first, judged from the seat's view alone. With `version`, once the
   * game is over: the seat's choices at that moment, even if hints are off.
   */
  async hint(
    gameId: string,
    options: Query<"get_hint"> & Required<TokenOption> & CallOptions,
  ): Promise<Schemas["Hint"]["actions"]> {
    const path = `/v1/games/${segment(gameId)}/hint`;
    const call = read(path, options);
    return (await this.transport.json<Schemas["Hint"]>(call, "actions")).actions;
  }

  /**
   * Get or follow a game.
   *
   * As the token's seat sees it or, without one, as everyone does. With `after` and `wait` it
   * answers at the next change, or unchanged when the time is up. With `Accept: text/event-stream`
   * it sends one GameMessage at once and one after each change, with the version as its `id`. That
   * stream ends if its token is revoked, and otherwise behaves as the stream of events does.
   */
  async getGame(
    gameId: string,
    options: Query<"get_game"> & TokenOption & CallOptions = {},
  ): Promise<Schemas["Game"]> {
    const path = `/v1/games/${segment(gameId)}`;
    const call = read(path, options);
    return this.transport.json<Schemas["Game"]>(call, "version");
  }

  /**
   * Get or follow a game's events.
   *
   * With `Accept: text/event-stream` it is a live stream of unnamed messages, each one Event with
   * its version as `id`. `Last-Event-ID` overrides `after`. A finished game with nothing newer
   * gets 204. In an outage the stream answers 200 with `retry:` and closes.
   */
  async listEvents(
    gameId: string,
    options: Query<"get_events"> & TokenOption & CallOptions = {},
  ): Promise<Schemas["EventPage"]> {
    const path = `/v1/games/${segment(gameId)}/events`;
    const call = read(path, options);
    return this.transport.json<Schemas["EventPage"]>(call, "events");
  }

  /**
   * Get a picture of a game.
   *
   * It shows the public view. Where each seat has a sheet, the default is your own, or seat 0's.
   */
  async boardSvg(
    gameId: string,
    options: Query<"get_picture"> & TokenOption & CallOptions = {},
  ): Promise<string> {
    const path = `/v1/games/${segment(gameId)}/board.svg`;
    const call = read(path, options);
    return (await this.transport.send({ ...call, accept: "image/svg+xml" })).text;
  }

  /**
   * Take the first open seat.
   *
   * The game starts when its last seat is taken and ready. A managed game needs its API key too.
   */
  async join(
    gameId: string,
    body: Schemas["JoinRequest"],
    options: ChangeOptions = {},
  ): Promise<JoinedGame> {
    const path = `/v1/games/${segment(gameId)}/join`;
    const call = change({ method: "POST", path, signal: options.signal, body }, options);
    return this.transport.json<JoinedGame>(call, "game");
  }

  /**
   * Replace the invite.
   *
   * For the host. The old one stops working, in the game's rematches too.
   */
  async replaceInvite(
    gameId: string,
    options: TokenOption & ChangeOptions = {},
  ): Promise<Schemas["NewInvite"]["invite"]> {
    const path = `/v1/games/${segment(gameId)}/invite`;
    const call = change({ method: "POST", path, signal: options.signal, token: options.token }, options);
    return (await this.transport.json<Schemas["NewInvite"]>(call, "invite")).invite;
  }

  /**
   * Replace the host's token.
   *
   * For the host. The old one stops working, in every game that rematches link to this one.
   */
  async replaceHostToken(
    gameId: string,
    options: TokenOption & ChangeOptions = {},
  ): Promise<Schemas["NewToken"]["token"]> {
    const path = `/v1/games/${segment(gameId)}/host/token`;
    const call = change({ method: "POST", path, signal: options.signal, token: options.token }, options);
    return (await this.transport.json<Schemas["NewToken"]>(call, "token")).token;
  }

  /**
   * Accept an invitation.
   *
   * For a seat that is not ready; `leave` declines. A seat that joined needs its own token or the
   * API key.
   */
  async readySeat(
    gameId: string,
    seat: number,
    options: Query<"ready_seat"> & TokenOption & ChangeOptions = {},
  ): Promise<Schemas["Game"]> {
    const path = `/v1/games/${segment(gameId)}/seats/${segment(seat)}/ready`;
    const call = change({ method: "POST", path, signal: options.signal, token: options.token, query: { progress: options.progress } }, options);
    return this.transport.json<Schemas["Game"]>(call, "version");
  }

  /**
   * Fill a seat with a bot.
   *
   * Before the start, for a seat that is open or not ready. For the host and, in a rematch that is
   * not managed, for any seat that is ready.
   */
  async seatBot(
    gameId: string,
    seat: number,
    bot: string,
    options: Query<"seat_bot"> & TokenOption & ChangeOptions = {},
  ): Promise<Schemas["Game"]> {
    const path = `/v1/games/${segment(gameId)}/seats/${segment(seat)}/bot`;
    const call = change({ method: "POST", path, signal: options.signal, token: options.token, query: { progress: options.progress }, body: { bot } }, options);
    return this.transport.json<Schemas["Game"]>(call, "version");
  }

  /**
   * Rename a seat.
   *
   * With the rights of `leave`. Earlier versions and events keep the old name.
   */
  async rename(
    gameId: string,
    seat: number,
    name: string,
    options: Query<"rename_seat"> & TokenOption & ChangeOptions = {},
  ): Promise<Schemas["Game"]> {
    const path = `/v1/games/${segment(gameId)}/seats/${segment(seat)}/rename`;
    const call = change({ method: "POST", path, signal: options.signal, token: options.token, query: { progress: options.progress }, body: { name } }, options);
    return this.transport.json<Schemas["Game"]>(call, "version");
  }

  /**
   * Replace a seat's token, or add one.
   *
   * Unless `keep_others` is true the old ones stop working. It holds in every game that rematches
   * link to this one, and everyone sees the event. For a seat that joined, the host may only
   * replace the token, and only before the start.
   */
  async replaceToken(
    gameId: string,
    seat: number,
    options: Pick<Schemas["TokenRequest"], "keep_others"> & TokenOption & ChangeOptions = {},
  ): Promise<Schemas["NewToken"]["token"]> {
    const path = `/v1/games/${segment(gameId)}/seats/${segment(seat)}/token`;
    const call = change({ method: "POST", path, signal: options.signal, token: options.token, body: { keep_others: options.keep_others } }, options);
    return (await this.transport.json<Schemas["NewToken"]>(call, "token")).token;
  }

  /**
   * Ask for a rematch.
   *
   * Every caller gets the same new game, with the same settings, seats and tokens. It starts when
   * every human seat has asked. The host asks for the seats whose tokens it was given. In a timed
   * game, an offer that is not answered is called off.
   */
  async rematch(
    gameId: string,
    options: TokenOption & ChangeOptions = {},
  ): Promise<Schemas["Rematch"]["game"]> {
    const path = `/v1/games/${segment(gameId)}/rematch`;
    const call = change({ method: "POST", path, signal: options.signal, token: options.token }, options);
    return (await this.transport.json<Schemas["Rematch"]>(call, "game")).game;
  }

  /**
   * Give up a seat.
   *
   * Its tokens stop working. Before the start the seat opens again, and after it the stand-in bot
   * takes over, and the seat ranks below all that stayed. In a managed game, under `clock` or
   * `forfeit_after_timeouts`, or if no person is left, it also resigns. In play, the host has no
   * say over a seat that joined; the game's API key has.
   */
  async leave(
    gameId: string,
    seat: number,
    options: Query<"leave_seat"> & TokenOption & ChangeOptions = {},
  ): Promise<Schemas["Game"]> {
    const path = `/v1/games/${segment(gameId)}/seats/${segment(seat)}/leave`;
    const call = change({ method: "POST", path, signal: options.signal, token: options.token, query: { progress: options.progress } }, options);
    return this.transport.json<Schemas["Game"]>(call, "version");
  }

  /**
   * Resign.
   *
   * With the rights of `leave`. The seat ranks last, and its token still reads the game. The game
   * ends if at most one seat is left in it, or only bots. Otherwise the stand-in bot plays the
   * seat.
   */
  async resign(
    gameId: string,
    seat: number,
    options: Query<"resign_seat"> & TokenOption & ChangeOptions = {},
  ): Promise<Schemas["Game"]> {
    const path = `/v1/games/${segment(gameId)}/seats/${segment(seat)}/resign`;
    const call = change({ method: "POST", path, signal: options.signal, token: options.token, query: { progress: options.progress } }, options);
    return this.transport.json<Schemas["Game"]>(call, "version");
  }

  /**
   * Call a game off.
   *
   * For the host. It ends without ranks, and keeps its history.
   */
  async abort(
    gameId: string,
    options: Query<"abort_game"> & TokenOption & ChangeOptions = {},
  ): Promise<Schemas["Game"]> {
    const path = `/v1/games/${segment(gameId)}/abort`;
    const call = change({ method: "POST", path, signal: options.signal, token: options.token, query: { progress: options.progress } }, options);
    return this.transport.json<Schemas["Game"]>(call, "version");
  }

  /**
   * Erase everyone who has had a seat.
   *
   * With the rights of `leave`, at any time; the host may also erase a guest who has left. Their
   * names and external ids leave this game, its past, its queued webhooks and every rematch that
   * has copied them. The seat's tokens stop working, and in play it resigns.
   */
  async forget(
    gameId: string,
    seat: number,
    options: Query<"forget_seat"> & TokenOption & ChangeOptions = {},
  ): Promise<Schemas["Game"]> {
    const path = `/v1/games/${segment(gameId)}/seats/${segment(seat)}/forget`;
    const call = change({ method: "POST", path, signal: options.signal, token: options.token, query: { progress: options.progress } }, options);
    return this.transport.json<Schemas["Game"]>(call, "version");
  }

  /**
   * Erase one user from a game.
   *
   * As erasing a seat, wherever the user sits or sat, but others who have had that seat are
   * spared. The list with `include_left=true` has all of a user's games.
   */
  async forgetUserIn(
    gameId: string,
    externalId: string,
    options: Query<"forget_user"> & ChangeOptions = {},
  ): Promise<Schemas["Game"]> {
    const path = `/v1/games/${segment(gameId)}/forget`;
    const call = change({ method: "POST", path, signal: options.signal, query: { progress: options.progress }, body: { external_id: externalId } }, options);
    return this.transport.json<Schemas["Game"]>(call, "version");
  }

  /**
   * Stop the clocks.
   *
   * For the host. Moves are still taken.
   */
  async pause(
    gameId: string,
    options: Query<"pause_game"> & TokenOption & ChangeOptions = {},
  ): Promise<Schemas["Game"]> {
    const path = `/v1/games/${segment(gameId)}/pause`;
    const call = change({ method: "POST", path, signal: options.signal, token: options.token, query: { progress: options.progress } }, options);
    return this.transport.json<Schemas["Game"]>(call, "version");
  }

  /**
   * Start the clocks again.
   *
   * For the host.
   */
  async resume(
    gameId: string,
    options: Query<"resume_game"> & TokenOption & ChangeOptions = {},
  ): Promise<Schemas["Game"]> {
    const path = `/v1/games/${segment(gameId)}/resume`;
    const call = change({ method: "POST", path, signal: options.signal, token: options.token, query: { progress: options.progress } }, options);
    return this.transport.json<Schemas["Game"]>(call, "version");
  }

  /**
   * Give a seat more time.
   *
   * For the host. It goes to the seat's bank or, under `turn_seconds`, to its present or next
   * turn.
   */
  async addTime(
    gameId: string,
    seat: number,
    seconds: number,
    options: Query<"add_time"> & TokenOption & ChangeOptions = {},
  ): Promise<Schemas["Game"]> {
    const path = `/v1/games/${segment(gameId)}/seats/${segment(seat)}/time`;
    const call = change({ method: "POST", path, signal: options.signal, token: options.token, query: { progress: options.progress }, body: { add_seconds: seconds } }, options);
    return this.transport.json<Schemas["Game"]>(call, "version");
  }

  /**
   * Make a seat's time run out now.
   *
   * For the game's API key, in an untimed game too. The seat must be to act. The reply already
   * shows the stand-in's moves, or the forfeit.
   */
  async timeOut(
    gameId: string,
    seat: number,
    options: Query<"time_out_seat"> & TokenOption & ChangeOptions = {},
  ): Promise<Schemas["Game"]> {
    const path = `/v1/games/${segment(gameId)}/seats/${segment(seat)}/timeout`;
    const call = change({ method: "POST", path, signal: options.signal, token: options.token, query: { progress: options.progress } }, options);
    return this.transport.json<Schemas["Game"]>(call, "version");
  }

  /**
   * Export a finished game.
   *
   * A body for creating a game or judging a record. If the host chose the seed, only the host gets
   * it.
   */
  async getRecord(
    gameId: string,
    options: TokenOption & CallOptions = {},
  ): Promise<Schemas["Record"]> {
    const path = `/v1/games/${segment(gameId)}/record`;
    const call = read(path, options);
    return this.transport.json<Schemas["Record"]>(call, "format");
  }

  /**
   * Check that the service is alive.
   */
  async health(
    options: CallOptions = {},
  ): Promise<Schemas["Health"]> {
    const path = `/healthz`;
    const call = read(path, options);
    return this.transport.json<Schemas["Health"]>(call, "version");
  }

  /**
   * Check that Redis can take a move.
   *
   * A 503 names the cause, such as a full disk or a missing right. `warnings` names anything that
   * could lose games.
   */
  async ready(
    options: CallOptions = {},
  ): Promise<Schemas["Readiness"]> {
    const path = `/readyz`;
    const call = read(path, options);
    return this.transport.json<Schemas["Readiness"]>(call, "status");
  }

  /**
   * Get Prometheus metrics, over all workers of this instance.
   */
  async metrics(
    options: CallOptions = {},
  ): Promise<string> {
    const path = `/metrics`;
    const call = read(path, options);
    return (await this.transport.send({ ...call, accept: "text/plain" })).text;
  }

  /**
   * Explain an error code.
   *
   * A problem's `type` points here.
   */
  async getProblemType(
    code: string,
    options: CallOptions = {},
  ): Promise<Schemas["ProblemType"]> {
    const path = `/problems/${segment(code)}`;
    const call = read(path, options);
    return this.transport.json<Schemas["ProblemType"]>(call, "code");
  }
}

export abstract class SeatCommands {
  abstract readonly gameId: string;
  abstract get token(): string;
  /** @internal */
  protected abstract readonly api: Commands;
  /** @internal */
  protected abstract number(options: CallOptions): Promise<number>;

  /**
   * Preview moves.
   *
   * What each action would be worth or, under `refused`, why it is illegal. A seat that is not to
   * act is judged as if its turn had come. It stores nothing, and tells no secret.
   */
  async preview(
    actions: Schemas["PreviewRequest"]["actions"],
    options: CallOptions = {},
  ): Promise<Schemas["Previews"]["previews"]> {
    return this.api.preview(this.gameId, actions, { ...options, token: this.token });
  }

  /**
   * Accept an invitation.
   *
   * For a seat that is not ready; `leave` declines. A seat that joined needs its own token or the
   * API key.
   */
  async ready(
    options: Query<"ready_seat"> & ChangeOptions = {},
  ): Promise<Schemas["Game"]> {
    return this.api.readySeat(this.gameId, await this.number(options), { ...options, token: this.token });
  }

  /**
   * Rename a seat.
   *
   * With the rights of `leave`. Earlier versions and events keep the old name.
   */
  async rename(
    name: string,
    options: Query<"rename_seat"> & ChangeOptions = {},
  ): Promise<Schemas["Game"]> {
    return this.api.rename(this.gameId, await this.number(options), name, { ...options, token: this.token });
  }

  /**
   * Ask for a rematch.
   *
   * Every caller gets the same new game, with the same settings, seats and tokens. It starts when
   * every human seat has asked. The host asks for the seats whose tokens it was given. In a timed
   * game, an offer that is not answered is called off.
   */
  async rematch(
    options: ChangeOptions = {},
  ): Promise<Schemas["Rematch"]["game"]> {
    return this.api.rematch(this.gameId, { ...options, token: this.token });
  }

  /**
   * Give up a seat.
   *
   * Its tokens stop working. Before the start the seat opens again, and after it the stand-in bot
   * takes over, and the seat ranks below all that stayed. In a managed game, under `clock` or
   * `forfeit_after_timeouts`, or if no person is left, it also resigns. In play, the host has no
   * say over a seat that joined; the game's API key has.
   */
  async leave(
    options: Query<"leave_seat"> & ChangeOptions = {},
  ): Promise<Schemas["Game"]> {
    return this.api.leave(this.gameId, await this.number(options), { ...options, token: this.token });
  }

  /**
   * Resign.
   *
   * With the rights of `leave`. The seat ranks last, and its token still reads the game. The game
   * ends if at most one seat is left in it, or only bots. Otherwise the stand-in bot plays the
   * seat.
   */
  async resign(
    options: Query<"resign_seat"> & ChangeOptions = {},
  ): Promise<Schemas["Game"]> {
    return this.api.resign(this.gameId, await this.number(options), { ...options, token: this.token });
  }

  /**
   * Erase everyone who has had a seat.
   *
   * With the rights of `leave`, at any time; the host may also erase a guest who has left. Their
   * names and external ids leave this game, its past, its queued webhooks and every rematch that
   * has copied them. The seat's tokens stop working, and in play it resigns.
   */
  async forget(
    options: Query<"forget_seat"> & ChangeOptions = {},
  ): Promise<Schemas["Game"]> {
    return this.api.forget(this.gameId, await this.number(options), { ...options, token: this.token });
  }
}
