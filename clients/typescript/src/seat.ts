/** A player's side of one game: waiting for its turns and answering them. */

import { Api } from "./api.js";
import { type CallOptions, type ChangeOptions, type HintOptions, gamePath } from "./calls.js";
import { SeatCommands } from "./commands.js";
import { NotAllowed, WaitTimeout } from "./errors.js";
import { type FollowOptions, Follower } from "./follower.js";
import { Watchdog } from "./timers.js";
import type { Transport } from "./transport.js";
import type { Action, Game, Hint, SeatGame, SeatUpdate } from "./types.js";

type MoveOptions = ChangeOptions & { decision?: number };

// After a longer pause between two turns, what the stream holds may be out of date.
const FRESH_MS = 1000;

/**
 * One seat of one game, from `client.seat`.
 *
 * It remembers the last view that it returned, and `act` answers that view and no later one.
 */
export class Seat extends SeatCommands {
  readonly gameId: string;
  /** @internal */
  protected readonly api: Api;
  readonly #follow: (options: FollowOptions) => Follower;
  readonly #progress: boolean | undefined;
  #token: string;
  #seen: SeatGame | undefined;
  /** The decision that `submit` has answered, until the next view. */
  #submitted: number | undefined;
  #movedAt = -Infinity;

  /** @internal */
  constructor(transport: Transport, gameId: string, token: string, progress: boolean | undefined) {
    super();
    this.gameId = gameId;
    this.api = new Api(transport);
    this.#token = token;
    this.#progress = progress;
    this.#follow = (options) =>
      new Follower(transport, gamePath(gameId), () => this.#token, { progress, ...options });
  }

  /** The seat's current token, which `replaceToken` changes. */
  get token(): string {
    return this.#token;
  }

  /** The game as this seat sees it now. */
  async view(options: CallOptions = {}): Promise<SeatGame> {
    return this.#remember(await this.#read(options));
  }

  /** As `client.follow`, but no update is older than this seat's own last move. */
  async *follow(options: FollowOptions = {}): AsyncGenerator<SeatUpdate, void> {
    const updates = this.#follow(options).updates((game) => this.#outdated(seated(game)));
    for await (const { game, events } of updates) {
      yield { game: this.#remember(seated(game)), events };
    }
  }

  /** The game once this seat is to act or the game has finished, or WaitTimeout. */
  async waitForTurn(options: CallOptions & { timeoutMs?: number } = {}): Promise<SeatGame> {
    const { timeoutMs = Infinity } = options;
    const late = () => new WaitTimeout(`The turn did not come within ${timeoutMs} ms.`);
    const watchdog = new Watchdog(options.signal);
    const turns = this.#turnsAndEnd(watchdog.signal);
    try {
      return (await watchdog.within(timeoutMs, turns.next(), late)).value as SeatGame;
    } finally {
      watchdog.close();
      await turns.return();
    }
  }

  /** The game each time this seat is to act, until it has finished. Answer each with `act`. */
  async *turns({ signal }: CallOptions = {}): AsyncGenerator<SeatGame, void> {
    for await (const game of this.#turnsAndEnd(signal)) {
      if (game.status === "finished") return;
      yield game;
      signal?.throwIfAborted();
    }
  }

  /** Makes a move, exactly once. Throws StaleDecision if the seat has acted since its view. */
  async act(action: Action, options: MoveOptions = {}): Promise<SeatGame> {
    const answering = { ...(await this.#answering(options)), progress: this.#progress };
    const game = await this.api.act(this.gameId, action, answering);
    this.#movedAt = performance.now();
    return this.#remember(game);
  }

  /** As `act`, with no game in the reply. For use inside `turns` or `follow`, which bring it. */
  async submit(action: Action, options: MoveOptions = {}): Promise<void> {
    const answering = await this.#answering(options);
    await this.api.submit(this.gameId, action, answering);
    this.#movedAt = performance.now();
    if ((this.#seen?.you.decision ?? 0) <= answering.decision) this.#submitted = answering.decision;
  }

  /** Undoes this seat's last action, and what bots did after it. `act` answers the result. */
  async takeBack(options: ChangeOptions = {}): Promise<SeatGame> {
    const signed = { ...this.#signed(options), progress: this.#progress };
    const game = await this.api.takeBack(this.gameId, await this.number(options), signed);
    this.#movedAt = performance.now();
    return this.#remember(game as SeatGame);
  }

  /** This seat's actions as a bot ranks them, best first. After the game, at any `version`. */
  hint(options: HintOptions = {}): Promise<Hint[]> {
    return this.api.hint(this.gameId, this.#signed(options));
  }

  /** Gets a new token, which this seat uses from now on. The old one stops working. */
  async replaceToken(options: ChangeOptions = {}): Promise<string> {
    const number = await this.number(options);
    this.#token = await this.api.replaceToken(this.gameId, number, this.#signed(options));
    return this.#token;
  }

  /** A further token for this seat, for another device. */
  async addDevice(options: ChangeOptions = {}): Promise<string> {
    return this.api.addDevice(this.gameId, await this.number(options), this.#signed(options));
  }

  /** Each view that needs no wait, over one stream. */
  async *#turnsAndEnd(signal: AbortSignal | undefined): AsyncGenerator<SeatGame, void> {
    const follower = this.#follow({ signal });
    for await (const message of follower.messages()) {
      let game = seated(message.game);
      if (message.behind || (!message.fresh && this.#outdated(game))) continue;
      while (needsNoWait(game)) {
        const offeredAt = performance.now();
        yield this.#remember(game);
        const justMoved = this.#movedAt >= Math.max(offeredAt, performance.now() - FRESH_MS);
        if (justMoved && this.#submitted !== undefined) break;
        game = justMoved && this.#seen !== game ? this.#seen! : await this.view({ signal });
        follower.after = game.version;
      }
    }
  }

  #outdated(game: SeatGame): boolean {
    if (game.version < (this.#seen?.version ?? 0)) return true;
    return game.status !== "finished" && game.you.decision <= (this.#submitted ?? -1);
  }

  async #answering(options: MoveOptions) {
    const { signal } = options;
    const decision = options.decision ?? (this.#seen ?? (await this.view({ signal }))).you.decision;
    return { ...this.#signed(options), decision };
  }

  /** @internal */
  protected async number({ signal }: CallOptions): Promise<number> {
    return (this.#seen ?? (await this.#read({ signal }))).you.seat;
  }

  async #read(options: CallOptions): Promise<SeatGame> {
    const query = { ...this.#signed(options), progress: this.#progress };
    return seated(await this.api.getGame(this.gameId, query));
  }

  #signed<T extends object>(options: T): T & { token: string } {
    return { ...options, token: this.#token };
  }

  #remember(game: SeatGame): SeatGame {
    // The repeat of a move shows no seat if the token was revoked in between.
    if (game.you) [this.#seen, this.#submitted] = [game, undefined];
    return game;
  }
}

function seated(game: Game): SeatGame {
  if (!game.you) throw new NotAllowed("This token holds no seat in the game. Is it the host's?");
  return game as SeatGame;
}

function needsNoWait(game: SeatGame): boolean {
  return game.status === "finished" || game.to_act.includes(game.you.seat);
}
