// Europe's cards, actions and effects in plain words.

import { counted, listed } from "../words.js";

/** @typedef {import("./atlas.js").Atlas} Atlas */

/** @param {CardCounts} cards */
export function cardsInWords(cards) {
  const parts = Object.entries(cards).map(([color, count]) =>
    color === "locomotive" ? counted(count ?? 0, color) : `${count} ${color}`,
  );
  return listed(parts) || "no cards";
}

/** @param {string[]} colors */
export function tally(colors) {
  /** @type {CardCounts} */
  const counts = {};
  for (const color of colors) counts[color] = (counts[color] ?? 0) + 1;
  return counts;
}

/** @param {Europe["route"]} route */
export function routeFacts({ length, color, tunnel, locomotives, points }) {
  const facts = [
    color === "gray" ? `${length} of any one colour` : `${length} ${color}`,
    tunnel && "tunnel",
    locomotives > 0 && `ferry with ${counted(locomotives, "locomotive")}`,
    counted(points, "point"),
  ];
  return facts.filter(Boolean).join(", ");
}

/** @param {string} reason */
export function ending(reason) {
  if (reason === "all_passed") return "Everyone passed, so the game is over.";
  return reason === "turn_limit"
    ? "The game reached its limit of turns."
    : "The last round is over.";
}

/**
 * @param {GameEvent} event
 * @param {Atlas} atlas
 */
export function deed({ action, effects }, atlas) {
  const caused = (/** @type {string} */ type) => effects.find((effect) => effect.type === type);
  const route = () => atlas.name(atlas.routes[action.route ?? effects.find((e) => e.route).route]);
  const paid = cardsInWords(action.cards ?? {});
  switch (action.type) {
    case "keep_tickets":
      return `kept ${counted(action.count, "ticket")}`;
    case "draw_card":
      return "drew from the deck";
    case "take_card":
      return `took ${cardsInWords({ [caused("card_taken").card]: 1 })}`;
    case "claim_route":
      return `${caused("route_claimed") ? "claimed" : "tried the tunnel"} ${route()} with ${paid}`;
    case "pay_tunnel":
      return `paid ${paid} more and claimed ${route()}`;
    case "abandon_tunnel": {
      const fate = caused("tunnel_abandoned").cards_lost ? "lost" : "kept";
      return `abandoned ${route()} and ${fate} the cards`;
    }
    case "draw_tickets":
      return `drew ${counted(caused("tickets_drawn").count, "ticket")}`;
    case "build_station":
      return `built a station in ${atlas.cities[action.city].name} with ${paid}`;
    default:
      return "passed";
  }
}

/**
 * @param {GameEvent[]} moves One turn's.
 * @param {Atlas} atlas
 */
export function turnInWords(moves, atlas) {
  const deeds = moves.map((move) => deed(move, atlas));
  return deeds.length === 2 && deeds[0] === deeds[1] ? `${deeds[0]}, twice` : deeds.join(", then ");
}

/**
 * @param {Europe["action"]} action
 * @param {Atlas} atlas
 * @param {Europe["view"]} view
 */
export function advice(action, atlas, view) {
  switch (action.type) {
    case "keep_tickets":
      return `keep ${listed(action.tickets.map((id) => atlas.name(atlas.tickets[id])))}`;
    case "draw_card":
      return "draw from the deck";
    case "take_card":
      return `take the face-up ${view.face_up[action.slot]} card`;
    case "claim_route":
      return `claim ${atlas.name(atlas.routes[action.route])} with ${cardsInWords(action.cards)}`;
    case "pay_tunnel":
      return `pay ${cardsInWords(action.cards)}`;
    case "abandon_tunnel":
      return "abandon the tunnel";
    case "draw_tickets":
      return "draw tickets";
    case "build_station":
      return `build in ${atlas.cities[action.city].name} with ${cardsInWords(action.cards)}`;
    default:
      return "pass";
  }
}

/** @param {Europe["effect"]} effect */
export function effect(effect) {
  switch (effect.type) {
    case "tunnel_cards_turned": {
      const cost = effect.extra ? counted(effect.extra, "more card") : "nothing more";
      return `The tunnel turned up ${cardsInWords(tally(effect.turned))}: it costs ${cost}.`;
    }
    case "face_up_replaced":
      return "Too many locomotives showed, so the face-up cards were replaced.";
    case "deck_shuffled":
      return "The discards were shuffled into a new deck.";
    case "last_round_started":
      return "The last round begins.";
    default:
      return null;
  }
}
