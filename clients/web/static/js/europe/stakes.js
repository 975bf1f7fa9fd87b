// What a move is worth and what it risks, in words. The figures are those of its preview.

import { counted, listed, signed } from "../words.js";
import { cardsInWords, ticketRule, tunnelRule } from "./words.js";

/** @typedef {import("./atlas.js").Atlas} Atlas */

/**
 * A legal move's preview, once it has come.
 * @param {Session} session
 * @param {any} action
 * @returns {Europe["preview"] | undefined}
 */
export function previewOf(session, action) {
  const preview = session.preview(action);
  return preview?.refused ? undefined : preview;
}

/**
 * @param {any} action
 * @param {Atlas} atlas
 * @param {Session} session
 */
export function worth(action, atlas, session) {
  if (!action.cards) return "";
  const preview = previewOf(session, action);
  if (!preview) return "";
  const { points, tickets_completed, tickets_lost, longest_path_points, trains_left } = preview;
  const named = (/** @type {string[]} */ ids) => listed(ids.map((id) => atlas.ticketName(id)));
  const parts = [
    `${signed(points)} ${Math.abs(points) === 1 ? "point" : "points"}`,
    tickets_completed.length > 0 && `completes ${named(tickets_completed)}`,
    tickets_lost.length > 0 && `takes the station from ${named(tickets_lost)}`,
    longest_path_points > 0 && `the longest path for now (${signed(longest_path_points)})`,
    !action.city && `leaves ${counted(trains_left, "train")}`,
    preview.starts_last_round && "starts the last round",
  ];
  return `${parts.filter(Boolean).join(", ")}.`;
}

/**
 * Only what is risky or cannot be undone has a cost.
 * @param {any} action
 * @param {Atlas} atlas
 * @param {Session} session
 */
export function cost(action, atlas, session) {
  /** @type {Europe["view"]} */
  const view = session.game.state;
  const { rules } = atlas.board;
  const lastTurn = view.turns_left !== null;
  switch (action.type) {
    case "claim_route": {
      if (!atlas.routes[action.route].tunnel) return "";
      const risk = previewOf(session, action)?.tunnel;
      return `A tunnel: ${tunnelRule(rules, view.options)} ${risk ? odds(risk) : ""}`.trim();
    }
    case "abandon_tunnel":
      return view.options.failed_tunnel === "lose_cards"
        ? `You lose ${cardsInWords(view.tunnel?.cards ?? {})}, and the turn.`
        : "You lose the turn.";
    case "build_station":
      return rules.unbuilt_station_points
        ? `It gives up the ${counted(rules.unbuilt_station_points, "point")} of an unbuilt station, and cannot be moved.`
        : "It cannot be moved.";
    case "draw_tickets": {
      const drawn = previewOf(session, action)?.tickets_drawn;
      const fate = lastTurn
        ? "This is your last turn, so you can build nothing for it: unless it is complete already, its points are subtracted."
        : "If you do not finish it, its points are subtracted.";
      return `${drawn ? ticketRule(drawn) : "You must keep a ticket."} ${fate}`;
    }
    case "keep_tickets":
      return lastTurn
        ? "This is your last turn: what is not complete now is subtracted."
        : "Unfinished tickets are subtracted.";
    case "draw_card":
    case "take_card":
      return lastTurn && session.legalActions.some(({ type }) => type === "claim_route")
        ? "This is your last turn. Cards score nothing, and you could claim a route."
        : "";
    default:
      return "";
  }
}

/** @param {NonNullable<Europe["preview"]["tunnel"]>} risk */
export function odds({ chance, spare, matching }) {
  const percent = Math.floor(Math.round(1000 * chance) / 10); // never 100 for less than certain
  const only = matching.join() === "locomotive" ? "Only locomotives then count and pay. " : "";
  return `${only}${percent}% to get through, with ${spare || "none"} to spare.`;
}
