// Europe's move in hand: what each tap leads to. It needs no browser.
//
// A tap on the map only opens a panel, so that looking is always safe. A move is made by a card,
// or by a button of that panel, which shows the whole move and its cost.

import { sameAction } from "../table/moves.js";
import { cost } from "./stakes.js";

/**
 * @typedef {"route" | "city" | "routes" | "cities" | "tickets"} Kind The plurals are menus.
 * @typedef {{kind: Kind, id: string}} Place
 *
 * @typedef {object} Pick
 * @property {Place | null} open Whose panel is open.
 * @property {string[]} ticked The tickets on offer that the player means to keep.
 *
 * @typedef {{open: Place | null} | {tick: string} | {card: any} | {button: any}} Tap
 */

/**
 * A move with no payment. The service answers it with the price, or with why it is no use.
 * @param {Place} place
 */
export function inquiry({ kind, id }) {
  if (kind === "route") return { type: "claim_route", route: id, cards: {} };
  if (kind === "city") return { type: "build_station", city: id, cards: {} };
  return { type: "draw_tickets" };
}

/** @implements {Machine<Pick, Tap>} */
export class Turn {
  /** @type {Pick} */
  empty = { open: null, ticked: [] };

  /**
   * @param {Session} session
   * @param {import("./atlas.js").Atlas} atlas
   */
  constructor(session, atlas) {
    this.session = session;
    this.atlas = atlas;
  }

  /** Whether tickets or a tunnel wait for an answer, and leave no room for another panel. */
  get isAsked() {
    const asking = ["keep_tickets", "abandon_tunnel"];
    return this.session.legalActions.some(({ type }) => asking.includes(type));
  }

  /**
   * @param {Pick} pick
   * @param {Tap} tap
   * @returns {Step<Pick>}
   */
  step(pick, tap) {
    if ("button" in tap) return { pick, send: tap.button };
    if ("card" in tap) return { pick: { ...pick, open: null }, play: tap.card };
    if ("tick" in tap) {
      const others = pick.ticked.filter((id) => id !== tap.tick);
      const ticked = others.length < pick.ticked.length ? others : [...others, tap.tick];
      return { pick: { ...pick, ticked } };
    }
    if (tap.open && this.isAsked) return { pick, play: inquiry(tap.open) };
    return { pick: { ...pick, open: sameAction(pick.open, tap.open) ? null : tap.open } };
  }

  /** @param {any} action */
  cost(action) {
    return cost(action, this.atlas, this.session);
  }

  /** @param {any} hint */
  fill(hint) {
    return { open: null, ticked: hint.tickets ?? [] };
  }

  /**
   * @param {Tap} tap
   * @param {any} hint
   */
  marks(tap, hint) {
    return sameAction("card" in tap ? tap.card : "button" in tap ? tap.button : null, hint);
  }
}
