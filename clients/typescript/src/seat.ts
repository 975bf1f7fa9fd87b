/** A player's side of one game: waiting for its turns and answering them. */

import type { CallOptions, ChangeOptions, Client } from "./client.js";
import { NotAllowed, WaitTimeout } from "./errors.js";
import { Watchdog, sleep } from "./timers.js";
import type { Action, Game, Hint, SeatGame } from "./types.js";

// Below the 30 seconds after which many proxies cut a silent request.
const POLL_SECONDS = 25;

/**
 * One seat of one game, from `client.seat`.
 *
 * It remembers the last view that it returned, and `act` answers that view and no later one.
 */
export class Seat {
  readonly gameId: string;
  readonly #client: Client;
  readonly #pauseMs: number;
  #token: string;
  #seen: SeatGame | undefined;

  /** @internal */
  constructor(client: Client, gameId: string, token: string, pauseMs: number) {
    this.gameId = gameId;
    this.#client = client;
    this.#token = token;
    this.#pauseMs = pauseMs;
  }

  /** The seat's current token, which `replaceToken` changes. */
  get token(): string {
    return this.#token;
  }

  /** The game as this seat sees it now. */
  async view(options: CallOptions = {}): Promise<SeatGame> {
    return this.#remember(await this.#read(options));
  }

  /** The game once this seat is to act or the game has finished, or WaitTimeout. */
  async waitForTurn(options: CallOptions & { timeoutMs?: number } = {}): Promise<SeatGame> {
    const { timeoutMs = Infinity } = options;
    const late = () => new WaitTimeout(`The turn did not come within ${timeoutMs} ms.`);
    const watchdog = new Watchdog(options.signal);
    try {
      return this.#remember(await watchdog.within(timeoutMs, this.#wait(watchdog.signal), late));
    } finally {
      watchdog.close();
    }
  }

  /** The game each time this seat is to act, until it has finished. Answer each with `act`. */
  async *turns({ signal }: CallOptions = {}): AsyncGenerator<SeatGame, void> {
    let game = await this.waitForTurn({ signal });
    while (game.status !== "finished") {
      yield game;
      signal?.throwIfAborted();
      const reply = this.#seen;
      const current = reply && reply !== game && needsNoWait(reply);
      game = current ? reply : await this.waitForTurn({ signal });
    }
  }

  /** Makes a move, exactly once. Throws StaleDecision if the seat has acted since its view. */
  async act(
    action: Action,
    options: ChangeOptions & { decision?: number } = {},
  ): Promise<SeatGame> {
    const { signal } = options;
    const decision = options.decision ?? (this.#seen ?? (await this.view({ signal }))).you.decision;
    return this.#remember(
      await this.#client.act(this.gameId, action, { ...this.#signed(options), decision }),
    );
  }

  /** This seat's actions as a bot ranks them, best first. */
  hint(options: CallOptions & { bot?: string } = {}): Promise<Hint[]> {
    return this.#client.hint(this.gameId, this.#signed(options));
  }

  /** Gives up the seat for good. Its token stops working. */
  async leave(options: ChangeOptions = {}): Promise<Game> {
    return this.#client.leave(this.gameId, await this.#number(options), this.#signed(options));
  }

  /** Gets a new token, which this seat uses from now on. The old one stops working. */
  async replaceToken(options: ChangeOptions = {}): Promise<string> {
    const number = await this.#number(options);
    this.#token = await this.#client.replaceToken(this.gameId, number, this.#signed(options));
    return this.#token;
  }

  /** Asks to play again. Sit down with `client.seat(rematch.id, seat.token)`. */
  rematch(options: ChangeOptions = {}): Promise<Game> {
    return this.#client.rematch(this.gameId, this.#signed(options));
  }

  async #wait(signal: AbortSignal): Promise<SeatGame> {
    let game = this.#seen && !needsNoWait(this.#seen) ? this.#seen : await this.#read({ signal });
    while (!needsNoWait(game)) {
      const after = game.version;
      game = await this.#read({ after, wait: POLL_SECONDS, signal });
      // A service that is shutting down answers at once, and must not be hammered.
      if (game.version === after) await sleep(this.#pauseMs, signal);
    }
    return game;
  }

  async #number({ signal }: CallOptions): Promise<number> {
    return (this.#seen ?? (await this.#read({ signal }))).you.seat;
  }

  async #read(options: CallOptions & { after?: number; wait?: number }): Promise<SeatGame> {
    const game = await this.#client.getGame(this.gameId, this.#signed(options));
    if (!game.you) throw new NotAllowed("This token holds no seat in the game. Is it the host's?");
    return game as SeatGame;
  }

  #signed<T extends object>(options: T): T & { token: string } {
    return { ...options, token: this.#token };
  }

  #remember(game: SeatGame): SeatGame {
    // The repeat of a move shows no seat if the token was revoked in between.
    if (game.you) this.#seen = game;
    return game;
  }
}

function needsNoWait(game: SeatGame): boolean {
  return game.status === "finished" || game.to_act.includes(game.you.seat);
}
