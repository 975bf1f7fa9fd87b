// One viewer's connection to one game: what is known of it, and all that can be asked of it.

import { asProblem, gamePath, get, post, request } from "../api.js";
import { loadRuleset } from "../rulesets.js";
import { chosenSeat, forgetGame, forgetSeat, savedGame, saveSeats } from "../storage.js";
import { follow } from "./follow.js";
import { Replay } from "./replay.js";

const SEAT_LOST = "This browser no longer holds that seat, so you are watching.";
const UNCONFIRMED = "The server did not answer. If nothing changes, try again: it counts once.";

export class Session {
  /** @type {Game | undefined} */
  latest;
  /** @type {Ruleset | undefined} */
  ruleset;
  /** @type {GameEvent[]} */
  events = [];
  /** The version up to which `events` is complete. @type {number | undefined} */
  version;
  /** The action that a bot suggests for the present decision. @type {any} */
  hint = null;
  /** Why the last request was refused. */
  notice = "";
  /** Why the game cannot be shown at all. */
  failure = "";
  offline = false;
  busy = false;

  /**
   * @param {Visit} visit
   * @param {string} id
   * @param {boolean} watching
   */
  constructor(visit, id, watching) {
    this.visit = visit;
    this.redraw = visit.redraw;
    this.id = id;
    this.path = gamePath(id);
    this.token = watching ? undefined : chosenSeat(id)?.token;
    this.replay = new Replay(this);
    follow(this, visit.signal);
  }

  /** The position on show: the latest, or the one that the replay has reached. */
  get game() {
    return this.replay.game ?? /** @type {Game} */ (this.latest);
  }

  /** The viewer's seat, or undefined for a spectator. */
  get seat() {
    return this.latest?.you?.seat;
  }

  /** @returns {any[]} */
  get legalActions() {
    return this.latest?.you?.legal_actions ?? [];
  }

  get toAct() {
    return this.legalActions.length > 0;
  }

  /**
   * Takes a reply from `follow`.
   * @param {Game} game
   */
  async receive(game) {
    this.ruleset ??= await loadRuleset(game.ruleset);
    this.offline = false;
    this.#accept(game);
    while (this.#lastEvent < game.version) {
      const { events } = await request(`${this.path}/events?after=${this.#lastEvent}`);
      if (events.length === 0) break;
      this.events.push(...events);
    }
    this.version = game.version;
    this.redraw();
  }

  get #lastEvent() {
    return this.events.at(-1)?.version ?? 0;
  }

  /**
   * Takes a failure from `follow`, and says whether following is still worth it.
   * @param {import("../api.js").Problem} problem
   */
  setback(problem) {
    if (problem.passing) this.offline = true;
    else if (problem.code === "invalid_token" && this.token) {
      forgetSeat(this.id, this.token);
      [this.token, this.notice] = [undefined, SEAT_LOST];
    } else this.failure = problem.message;
    if (problem.code === "game_not_found") forgetGame(this.id);
    this.redraw();
    return !this.failure;
  }

  /** @param {Game} game */
  #accept(game) {
    // Replies to a move and to a long poll can arrive in either order.
    if (this.latest && game.version < this.latest.version) return;
    if (game.you?.decision !== this.latest?.you?.decision) {
      this.hint = null;
      if (game.you) this.notice = "";
    }
    this.latest = game;
    this.redraw();
  }

  /**
   * Runs one request of the player's at a time, and shows its refusal.
   * @param {() => Promise<void>} work
   */
  async #attempt(work) {
    if (this.busy) return;
    [this.busy, this.notice] = [true, ""];
    this.redraw();
    try {
      await work();
    } catch (error) {
      const problem = asProblem(error);
      this.notice = problem.status === 0 ? UNCONFIRMED : problem.message;
    } finally {
      this.busy = false;
      this.redraw();
    }
  }

  /** @param {string} notice */
  tell(notice) {
    this.notice = notice;
    this.redraw();
  }

  /** @param {object} action */
  act(action) {
    const body = { action, decision: this.latest?.you?.decision };
    return this.#attempt(async () => {
      this.#accept(await post(`${this.path}/actions`, body, this.token));
    });
  }

  askForHint() {
    const decision = this.latest?.you?.decision;
    return this.#attempt(async () => {
      const { actions } = await get(`${this.path}/hint`, this.token);
      if (decision === this.latest?.you?.decision) this.hint = actions[0]?.action ?? null;
    });
  }

  dropHint() {
    this.hint = null;
    this.redraw();
  }

  leave() {
    return this.#attempt(async () => {
      const token = /** @type {string} */ (this.token);
      await post(`${this.path}/seats/${this.seat}/leave`, {}, token);
      forgetSeat(this.id, token);
      location.hash = "#/";
    });
  }

  /** Asks for a rematch for every seat that this browser holds. Their tokens carry over. */
  rematch() {
    return this.#attempt(async () => {
      const others = savedGame(this.id)?.seats.filter(({ seat }) => seat !== this.seat) ?? [];
      const seats = [/** @type {HeldSeat} */ ({ seat: this.seat, token: this.token }), ...others];
      const replies = await Promise.all(
        seats.map(({ token }) => post(`${this.path}/rematch`, {}, token)),
      );
      saveSeats(replies[0].game, seats, savedGame(this.id)?.invite);
      location.hash = `#/game/${replies[0].game.id}`;
    });
  }
}
