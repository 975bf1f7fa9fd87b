// One viewer's connection to one game: what is known of it, and the requests that are not moves.

import { checkHost, dropToken, hostTokens, shareTokens, tryToken } from "../keyring.js";
import { loadRuleset } from "../rulesets.js";
import { asRefusal, client, nothing, pause, RETRY_SECONDS } from "../service.js";
import { chosenSeat, forgetGame, savedGame } from "../storage.js";
import { follow } from "./follow.js";
import { Previews } from "./previews.js";
import { refereeOf } from "./referee.js";
import { Rematch } from "./rematch.js";
import { Replay } from "./replay.js";
import { casts, howSeatWasLost, standing } from "./story.js";

const PRIVATE = "Only its players can see this game. Open it with the link to your seat.";
/** After one of these, the seats no longer show who had them at first. */
const RECASTING = ["seat_left", "seat_forfeited", "seat_renamed", "bot_seated"];

export class Session {
  /** @type {Game | undefined} */
  latest;
  /** When `latest` came, by `performance.now()`. */
  receivedAt = 0;
  /** @type {Ruleset | undefined} */
  ruleset;
  /** In the lobby of a rematch: the game before it. @type {Game | null} */
  former = null;
  /** @type {GameEvent[]} */
  events = [];
  /** The version up to which the viewer has dismissed the news. */
  newsRead = 0;
  /** Why the game cannot be shown at all. */
  failure = "";
  /** Whether that is because it allows no spectators. */
  closed = false;
  /** Why a request was refused. It holds until the game changes. */
  notice = "";
  /** What is being done, for each request under way. @type {Set<string>} */
  #underWay = new Set();
  /** The game at version 0, once it is needed. @type {Game | undefined} */
  #first;
  /** @type {import("./story.js").Cast[]} */
  #casts = [];
  #lossRead = false;
  #askedRelatives = false;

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
    this.referee = refereeOf(this);
    this.previews = new Previews(this);
    this.replay = new Replay(this);
    this.rematch = new Rematch(this);
    this.#follow();
  }

  /** The position on show: the latest, or the one that the replay has reached. */
  get game() {
    return this.replay.game ?? /** @type {Game} */ (this.latest);
  }

  /** The events that led to the position on show. */
  get pastEvents() {
    const shown = this.replay.game?.version ?? Infinity;
    return standing(this.events.filter(({ version }) => version <= shown));
  }

  /**
   * The seats as they stood when an event came.
   * @param {GameEvent} event
   */
  castAt({ version }) {
    return this.#casts[version - 1];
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

  /** How the viewer's seat stands in the position on show. Undefined for a spectator. */
  get progress() {
    return this.game.you?.progress;
  }

  /**
   * What a move is worth, or `{refused}`. Undefined until the service has said: the page is then
   * drawn again.
   * @param {any} action
   */
  preview(action) {
    return this.previews.of(action);
  }

  /** The options of a request as this seat. */
  get asSeat() {
    return { token: /** @type {string} */ (this.token), signal: this.visit.signal };
  }

  /** The same as the host, or null. A host who has no seat any more has no say either. */
  get asHost() {
    const [token] = this.seat === undefined ? [] : hostTokens(savedGame(this.id));
    return token ? { token, signal: this.visit.signal } : null;
  }

  /** The latest request that is under way, in words. */
  get doing() {
    return [...this.#underWay].at(-1);
  }

  get seatLost() {
    const lost = this.watching || this.#lossRead ? undefined : savedGame(this.id)?.lost;
    return lost === undefined ? "" : `${howSeatWasLost(this.events, lost)} You are watching.`;
  }

  dismissNotice() {
    this.#lossRead = true;
    this.change({ notice: "" });
  }

  async #follow() {
    const { id, visit } = this;
    const held = this.watching ? undefined : chosenSeat(id);
    // Another seat was shown other secrets.
    if (this.latest && held?.seat !== this.seat) return visit.reopen();
    this.token = held?.token;
    const options = { ...this.asSeat, after: this.events.at(-1)?.version ?? 0 };
    try {
      await follow(id, options, (update) => this.#receive(update));
    } catch (error) {
      const { code, message } = asRefusal(error);
      if (code === "invalid_token" && held) {
        await dropToken(id, held.token);
      } else {
        const closed = code === "invalid_token";
        this.change({ failure: closed ? PRIVATE : message, closed });
        if (code === "game_not_found") return forgetGame(id);
        if (closed) return;
        await pause(RETRY_SECONDS, visit.signal);
      }
      if (!visit.signal.aborted) this.#follow();
    }
  }

  /** @param {{game: Game, events: GameEvent[]}} update */
  async #receive({ game, events }) {
    const { signal, reopen } = this.visit;
    // A store that was restored from a backup has gone back in time.
    if (game.version < (this.events.at(-1)?.version ?? 0)) return reopen();
    if (!game.you && (await this.#seatedByRelative(game))) return reopen();
    this.ruleset ??= await loadRuleset(game, signal);
    const happened = (/** @type {string[]} */ types) =>
      events.some(({ type }) => types.includes(type));
    // A name has been erased from earlier events too.
    if (this.latest && happened(["seat_forgotten"])) return reopen();
    if (game.you && happened(["host_token_replaced"])) await checkHost(this.id, signal);
    if (!this.#first && happened(RECASTING)) {
      const options = { ...this.asSeat, version: 0, legal_actions: false };
      this.#first = /** @type {any} */ (await client.getGame(this.id, options));
    }
    if (!this.latest && game.status === "waiting" && game.rematch_of) {
      this.former = await tryToken(game.rematch_of, this.token, signal).catch(nothing);
    }
    this.failure = "";
    this.events.push(...events);
    this.#casts.push(...casts(this.#first ?? game, this.events).slice(this.#casts.length));
    this.accept(game);
    this.rematch.watch();
  }

  /**
   * A player may come to a rematch by its address, and then has its tokens under the other game.
   * @param {Game} game
   */
  async #seatedByRelative({ id, rematch_of }) {
    if (this.watching || this.#askedRelatives || !rematch_of) return false;
    this.#askedRelatives = true;
    return shareTokens(rematch_of, id, this.visit.signal);
  }

  /** @param {Game} game As this viewer sees it. */
  accept(game) {
    const { latest, visit } = this;
    // The reply to a move and the stream's message can arrive in either order.
    if (game.version < (latest?.version ?? 0)) return;
    if (game.version !== latest?.version) this.notice = "";
    // What a question said would follow may no longer be true.
    if (latest && game.status !== latest.status && visit.dialog?.asks) visit.dialog = null;
    [this.latest, this.receivedAt] = [game, performance.now()];
    this.redraw();
  }

  /**
   * Makes a request, and shows that it is under way or why it was refused. The stream then
   * brings what it changed.
   * @param {string} doing
   * @param {() => Promise<unknown>} request
   */
  async run(doing, request) {
    if (this.#underWay.has(doing)) return this.referee.ignore(doing);
    this.#underWay.add(doing);
    this.change({ notice: "" });
    try {
      await request();
    } catch (error) {
      const { code, message } = asRefusal(error);
      this.notice = message;
      if (code === "invalid_token") await checkHost(this.id, this.visit.signal).catch(nothing);
    }
    this.#underWay.delete(doing);
    this.redraw();
  }

  /** @param {Partial<Session>} changes */
  change(changes) {
    Object.assign(this, changes);
    this.redraw();
  }
}
