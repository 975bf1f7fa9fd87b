// One viewer's connection to one game: what is known of it, and the requests that are not moves.

import { loadRuleset } from "../rulesets.js";
import { asRefusal, pause, RETRY_SECONDS } from "../service.js";
import { carryOver, chosenSeat, forgetGame, forgetSeat, savedGame } from "../storage.js";
import { follow } from "./follow.js";
import { Moves } from "./moves.js";
import { Replay } from "./replay.js";

const SEAT_LOST = "This browser no longer holds that seat, so you are watching.";

export class Session {
  /** @type {Game | undefined} */
  latest;
  /** When `latest` came, by `performance.now()`. */
  receivedAt = 0;
  /** @type {Ruleset | undefined} */
  ruleset;
  /** @type {GameEvent[]} */
  events = [];
  /** The version up to which the viewer has dismissed the news. */
  newsRead = 0;
  /** Why the game cannot be shown at all. */
  failure = "";
  /** Why a request was refused. It holds until the game changes. */
  notice = "";
  seatLost = "";
  /** What is being done, for each request under way. @type {Set<string>} */
  underWay = new Set();

  /**
   * @param {Visit} visit
   * @param {string} id
   * @param {boolean} watching Ignores the tokens that this browser holds.
   */
  constructor(visit, id, watching) {
    this.visit = visit;
    this.redraw = visit.redraw;
    this.id = id;
    this.watching = watching;
    this.moves = new Moves(this);
    this.replay = new Replay(this);
    this.#follow();
  }

  /** The position on show: the latest, or the one that the replay has reached. */
  get game() {
    return this.replay.game ?? /** @type {Game} */ (this.latest);
  }

  /** The events up to the position on show. */
  get pastEvents() {
    const shown = this.replay.game?.version ?? Infinity;
    return this.events.filter(({ version }) => version <= shown);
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

  /** The action to point out: a hint or, in the replay, the expert's choice. */
  get hint() {
    return this.replay.expertChoice ?? this.moves.hint;
  }

  /** The options of a request as this seat. */
  get asSeat() {
    return { token: /** @type {string} */ (this.token), signal: this.visit.signal };
  }

  /** The same as the host, or null if this browser is not the host's. */
  get asHost() {
    const token = !this.watching && savedGame(this.id)?.host;
    return token ? { token, signal: this.visit.signal } : null;
  }

  async #follow() {
    this.token = this.watching ? undefined : chosenSeat(this.id)?.token;
    const options = { ...this.asSeat, after: this.events.at(-1)?.version ?? 0 };
    try {
      await follow(this.id, options, (update) => this.#receive(update));
    } catch (error) {
      const { code, message } = asRefusal(error);
      if (code === "game_not_found") forgetGame(this.id);
      if (code === "invalid_token" && options.token) {
        forgetSeat(this.id, options.token);
        this.visit.dialog = null;
        this.change({ seatLost: chosenSeat(this.id) ? "" : SEAT_LOST });
      } else {
        this.change({ failure: message });
        if (code === "game_not_found") return;
        await pause(RETRY_SECONDS, this.visit.signal);
      }
      this.#follow();
    }
  }

  /** @param {{game: Game, events: GameEvent[]}} update */
  async #receive({ game, events }) {
    const before = game.rematch_of && savedGame(game.rematch_of);
    // A player may come to a rematch by its address, which someone has passed on.
    if (before && !savedGame(game.id) && !this.watching) {
      carryOver(before, game);
      return this.visit.reopen();
    }
    // A store that was restored from a backup has gone back in time.
    if (game.version < (this.events.at(-1)?.version ?? 0)) return this.visit.reopen();
    this.ruleset ??= await loadRuleset(game, this.visit.signal);
    this.failure = "";
    this.events.push(...events);
    this.accept(game);
  }

  /** @param {Game} game As this viewer sees it. */
  accept(game) {
    // The reply to a move and the stream's message can arrive in either order.
    if (game.version > (this.latest?.version ?? -1)) this.notice = "";
    if (game.version >= (this.latest?.version ?? -1)) {
      [this.latest, this.receivedAt] = [game, performance.now()];
    }
    this.redraw();
  }

  /**
   * Makes a request, and shows that it is under way or why it was refused. The stream then
   * brings what it changed.
   * @param {string} doing
   * @param {() => Promise<unknown>} request
   */
  async run(doing, request) {
    if (this.underWay.has(doing)) return;
    this.underWay.add(doing);
    this.change({ notice: "" });
    try {
      await request();
    } catch (error) {
      this.notice = asRefusal(error).message;
    }
    this.underWay.delete(doing);
    this.redraw();
  }

  /** @param {Partial<Session>} changes */
  change(changes) {
    Object.assign(this, changes);
    this.redraw();
  }
}
