// Europe's cards, actions and effects in plain words.

import { counted, listed, seatName } from "../words.js";

/** @typedef {import("./atlas.js").Atlas} Atlas */

/** @type {(a: [string, unknown], b: [string, unknown]) => number} */
const locomotivesLast = ([a], [b]) => Number(a === "locomotive") - Number(b === "locomotive");

/** @param {CardCounts} cards */
export function cardsInWords(cards) {
  const parts = Object.entries(cards)
    .sort(locomotivesLast)
    .map(([color, count]) =>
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
  const plain = length - locomotives;
  const gray = plain > 1 ? `${plain} of any one colour` : "1 of any colour";
  const cards = [
    locomotives > 0 && counted(locomotives, "locomotive"),
    plain > 0 && (color === "gray" ? gray : `${plain} ${color}`),
  ];
  const facts = [
    cards.filter(Boolean).join(" and "),
    tunnel && "tunnel",
    locomotives > 0 && "ferry",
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
export function deed({ action, effects, private_effects = [] }, atlas) {
  const caused = (/** @type {string} */ type) =>
    [...effects, ...private_effects].find((effect) => effect.type === type);
  const route = () => atlas.name(atlas.routes[action.route ?? effects.find((e) => e.route).route]);
  const paid = cardsInWords(action.cards ?? {});
  switch (action.type) {
    case "keep_tickets":
      return `kept ${counted(action.count, "ticket")}`;
    case "draw_card":
      return `drew ${caused("card_drawn") ? cardsInWords(tally([caused("card_drawn").card])) : "a card"} from the deck`;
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

/** @param {GameEvent} move */
export function endsTurn({ action, effects }) {
  return action.type === "keep_tickets" || effects.some(({ type }) => type === "turn_started");
}

/**
 * @param {Europe["action"]} action
 * @param {Atlas} atlas
 * @param {Europe["view"]} view
 */
export function advice(action, atlas, view) {
  switch (action.type) {
    case "keep_tickets":
      return `keep ${listed(action.tickets.toSorted().map((id) => atlas.ticketName(id)))}`;
    case "draw_card":
      return "draw from the deck";
    case "take_card":
      return `take the face-up ${view.face_up[action.slot]} card`;
    case "claim_route": {
      const route = atlas.routes[action.route];
      return `${route.tunnel ? "try the tunnel" : "claim"} ${atlas.name(route)} with ${cardsInWords(action.cards)}`;
    }
    case "pay_tunnel":
      return `pay ${cardsInWords(action.cards)}`;
    case "abandon_tunnel":
      return "abandon the tunnel";
    case "draw_tickets":
      return "draw tickets";
    case "build_station":
      return `build a station in ${atlas.cities[action.city].name} with ${cardsInWords(action.cards)}`;
    default:
      return "pass";
  }
}

/** @param {number} drawn */
export function ticketRule(drawn) {
  return drawn === 1
    ? "You draw one ticket and must keep it, whatever it is."
    : `You draw ${drawn} tickets and must keep at least one.`;
}

/**
 * @param {Europe["board"]["rules"]} rules
 * @param {{failed_tunnel?: string}} options
 */
export function tunnelRule({ tunnel_cards, deck }, { failed_tunnel }) {
  const matching = `${"locomotive" in deck ? "locomotive or " : ""}card of the colour paid`;
  const loss = failed_tunnel === "lose_cards" ? "your payment and the turn" : "only the turn";
  return `of ${counted(tunnel_cards, "card")} turned up, each ${matching} costs one more. If you do not pay, you lose ${loss}.`;
}

/**
 * What the viewer should not miss.
 * @param {GameEvent} event
 * @param {Atlas} atlas
 * @param {Session} session
 */
export function news(event, atlas, { game, seat, events }) {
  const find = (/** @type {string} */ type) =>
    [...event.effects, ...(event.private_effects ?? [])].find((effect) => effect.type === type);
  const who = seatName(game, event.seat ?? 0);
  /** @type {Europe["view"]} */
  const { tunnel, options } = game.state;
  if (find("last_round_started")) {
    const has = event.seat === seat ? "You have" : `${who} has`;
    return `${has} ${counted(options.last_round_trains, "train")} or fewer left, so everyone has one last turn.`;
  }
  if (find("ticket_drawn")) {
    const ticket = atlas.tickets[find("ticket_drawn").ticket];
    return `Your new ticket is ${atlas.name(ticket)}, for ${counted(ticket.points, "point")}.`;
  }
  const turned = find("tunnel_cards_turned");
  if (!turned) return null;
  if (event.seat === seat) return turned.extra ? null : effect(turned);
  const pending =
    tunnel?.outcome === "pending" && event === events.filter(({ action }) => action).at(-1);
  return pending
    ? `${who} is trying ${atlas.name(atlas.routes[turned.route])}. ${effect(turned)}`
    : null;
}

/**
 * @param {Europe["score"]} winner
 * @param {Europe["score"][]} beaten
 */
export function tieBreak(winner, beaten) {
  const rivals = beaten.filter((score) => score.tickets_completed === winner.tickets_completed);
  if (rivals.length === 0) {
    const most = Math.max(...beaten.map((score) => score.tickets_completed));
    return `most tickets completed decides, ${winner.tickets_completed} to ${most}`;
  }
  const fewest = Math.min(...rivals.map((score) => score.stations_built));
  if (fewest === winner.stations_built) return "the longest path decides";
  return `fewest stations built decides, ${winner.stations_built} to ${fewest}`;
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
