// How to play and score one game of the Europe family. The figures come from its board and options.

import { scale, topic } from "../dialogs.js";
import { counted, listed } from "../words.js";

/**
 * @param {Europe["board"]} board
 * @param {Terms} terms
 */
export function rules({ rules, route_points, credit }, { seats, options }) {
  const lost = options.failed_tunnel === "lose_cards";
  return [
    topic(
      "The aim",
      `You have ${counted(options.trains, "train")}, and start with ${counted(options.starting_cards, "card")}. ` +
        "Collect cards, spend them on routes, and join the two cities of each of your secret tickets.",
      `At the start, keep at least ${rules.opening_keep} of the tickets that you are offered. At the ` +
        "end, a ticket that you have completed adds its points, and any other subtracts them.",
    ),
    topic(
      "On your turn, do one of four things",
      "Take two cards, face up or from the deck. A face-up locomotive counts as both.",
      "Claim a route. It costs its length in cards of its colour, and as many trains. Gray takes " +
        "any one colour, and locomotives are wild. Routes that you can pay for glow.",
      `Draw tickets. ${ticketRule(options.tickets_drawn)}`,
      `Build a station in a city that has none. Your stations cost ${listed(rules.station_costs.map(String))} ` +
        "cards of one colour, in that order.",
    ),
    topic(
      "Special routes",
      "A ferry needs the locomotives that it shows.",
      `A tunnel has a toothed edge. ${tunnelRule(rules.tunnel_cards, lost)}`,
      seats < rules.double_route_seats
        ? `With ${seats} players, only one track of a double route can be claimed. The other then closes.`
        : "Both tracks of a double route can be claimed, but not by one player.",
    ),
    topic(
      "The end",
      `When a player ends a turn with ${counted(options.last_round_trains, "train")} or fewer, everyone ` +
        "has one last turn, that player too. The game also ends if nobody can do anything.",
    ),
    topic(
      "The score",
      "Routes score by their length.",
      scale([
        ["Length", Object.keys(route_points)],
        ["Points", Object.values(route_points)],
      ]),
      "Tickets add or subtract their points. For tickets, each of your stations lends you one " +
        "rival's route from its city: the best one is chosen for you at the end.",
      `Each station that you did not build gives ${counted(rules.unbuilt_station_points, "point")}.`,
      `The longest path gives ${counted(rules.longest_path_points, "point")}. That is the most trains in one ` +
        "unbroken run of your own routes. It may pass a city twice, but not a route.",
      "A tie goes to most tickets completed, then to fewest stations built, then to the longest " +
        "path's holder. After that it is shared.",
    ),
    topic(
      "The map",
      "Choose a route to claim it, or a city to build there. Drag, scroll or pinch to move the map. " +
        "By keyboard, use the Claim and Station buttons; on the map, the arrows, + and −.",
      credit || null,
    ),
  ];
}

/** @param {number} drawn */
export function ticketRule(drawn) {
  return drawn === 1
    ? "You draw one ticket and must keep it, whatever it is."
    : `You draw ${drawn} tickets and must keep at least one.`;
}

/**
 * @param {number} turned
 * @param {boolean} lost Whether a failed tunnel loses its payment.
 */
export function tunnelRule(turned, lost) {
  return (
    `After you pay, ${turned} cards are turned up. Each locomotive or card of your colour costs one more. ` +
    `If you do not pay that, ${lost ? "you lose your payment and" : "you keep your cards but lose"} the turn.`
  );
}

/**
 * A game's options in one line, for the front page.
 * @param {Europe["board"]} _
 * @param {Terms} terms
 */
export function optionsNote(_, { options }) {
  const tunnel = options.failed_tunnel === "lose_cards" ? "loses" : "returns";
  return `${counted(options.trains, "train")} each, ${counted(options.tickets_drawn, "ticket")} in a draw, and a failed tunnel ${tunnel} its payment.`;
}
