// Offering, joining and declining a rematch. What is offered follows the rematch as the service
// has it now, so it is the same on every device.

import { carefulButton } from "../dialogs.js";
import { h } from "../dom.js";
import { shareTokens, tryToken } from "../keyring.js";
import { client, nothing, pause } from "../service.js";
import { chosenSeat, forgetGame, savedGame } from "../storage.js";
import { button } from "../widgets.js";
import { seatName, seatNames } from "../words.js";
import { rematchStage } from "./story.js";

const POLL_SECONDS = 2;

export class Rematch {
  /** Null if there is none, or none that the viewer may see. @type {Game | null} */
  #game = null;
  /** The id that `#game` was read for. @type {string | null} */
  #read = null;
  #watching = false;

  /** @param {Session} session */
  constructor(session) {
    this.session = session;
  }

  /** Undefined while it is not known. */
  get #stage() {
    const { latest, seat } = this.session;
    if (latest?.status !== "finished" || !latest.rematch || seat === undefined) return undefined;
    if (!latest.rematch_id) return "none";
    if (latest.rematch_id !== this.#read) return undefined;
    return this.#game ? rematchStage(this.#game, seat) : "none";
  }

  /** It asks now and then, as a second stream would use up the browser's connections. */
  async watch() {
    const { latest, seat, visit } = this.session;
    if (!latest?.rematch_id || seat === undefined) return;
    if (this.#watching) return this.#refresh();
    this.#watching = true;
    while (!visit.signal.aborted) {
      const settled = this.#stage && this.#game?.status !== "waiting";
      if (!settled) await this.#refresh();
      await pause(POLL_SECONDS * (document.hidden ? 10 : 1), visit.signal);
    }
  }

  async #refresh() {
    const { latest, asSeat, seat, visit } = this.session;
    const id = /** @type {string} */ (latest?.rematch_id);
    const own = savedGame(id)?.seats.filter((held) => held.seat === seat) ?? [];
    let game = null;
    for (const token of new Set([asSeat.token, ...own.map(({ token }) => token), undefined])) {
      game ??= await tryToken(id, token, visit.signal).catch(nothing);
    }
    const older = id === this.#read && game && this.#game && game.version < this.#game.version;
    if (!older && id === this.session.latest?.rematch_id) [this.#read, this.#game] = [id, game];
    this.session.redraw();
  }

  /** Whether the viewer owes an answer. */
  get offered() {
    return this.#stage === "offered";
  }

  sentence() {
    const { game, events, replay } = this.session;
    const stage = this.#stage;
    if (!stage || replay.game) return null;
    const asker = events.findLast(({ type }) => type === "rematch_offered")?.seat ?? null;
    const leavers = [...game.seats.keys()].filter((seat) => game.seats[seat].left);
    const words = {
      none: "",
      offered: `${asker === null ? "The host" : seatName(game, asker)} offers a rematch.`,
      joined: "",
      declined: "You are not in the rematch, but your seat is still open.",
      elsewhere: "This device does not hold your seat in the rematch.",
      missed: "The rematch has a bot in your seat.",
      "called off": "The rematch was called off.",
    }[stage];
    const standIn =
      leavers.length > 0 &&
      (stage === "none" || stage === "offered") &&
      ` In a rematch, a bot plays for ${seatNames(game, leavers)}.`;
    return [words && h("b", {}, ` ${words}`), standIn];
  }

  buttons() {
    const { latest: game, seat, visit } = this.session;
    const see = h("a.button", { href: `#/game/${game?.rematch_id}` }, "See the rematch");
    if (seat === undefined) return game?.rematch_id && game.spectators && see;
    const main = (/** @type {string} */ label) =>
      button(label, () => this.#join(), { class: "primary" });
    const consequence = "You give up your seat in the rematch, and it may start without you.";
    switch (this.#stage) {
      case "none":
      case "called off":
        return main(game?.seats.length === 1 ? "Play again" : "Rematch");
      case "offered":
        return [
          carefulButton(visit, "Decline", consequence, () => this.#decline(seat)),
          main("Join the rematch"),
        ];
      case "declined":
        return main("Join the rematch");
      case "joined":
        return button("Go to the rematch", () => this.#go(), { class: "primary" });
      case "elsewhere":
      case "missed":
        return see;
      default:
        return null;
    }
  }

  /**
   * Makes a request only if the button that was pressed is still the right one.
   * @param {string} doing
   * @param {() => Promise<unknown>} request
   */
  #ifUnchanged(doing, request) {
    const shown = this.#stage;
    this.session.run(doing, async () => {
      if (this.session.latest?.rematch_id) await this.#refresh();
      if (this.#stage === shown) await request();
      else this.session.notice = "The rematch has changed in the meantime, so nothing was done.";
    });
  }

  /** Asks for every seat that this browser holds. */
  #join() {
    const { id, visit, asSeat } = this.session;
    this.#ifUnchanged("Asking for a rematch…", async () => {
      const game = await client.rematch(id, asSeat);
      for (const { seat, token } of savedGame(id)?.seats ?? []) {
        if (seat === chosenSeat(id)?.seat || !(await tryToken(id, token, visit.signal))) continue;
        await client.rematch(id, { token, signal: visit.signal });
      }
      await this.#go(game.id);
    });
  }

  async #go(next = /** @type {string} */ (this.#read)) {
    await shareTokens(this.session.id, next, this.session.visit.signal);
    location.hash = `#/game/${next}`;
  }

  /** @param {number} seat */
  #decline(seat) {
    const id = /** @type {string} */ (this.#read);
    if (!this.offered) return;
    this.#ifUnchanged("Declining…", async () => {
      await client.leave(id, seat, this.session.asSeat);
      if (savedGame(id)?.seats.every((held) => held.seat === seat)) forgetGame(id);
      await this.#refresh();
    });
  }
}
