// How to play and score one game of the Europe family. It tells only of what this map has.

import { scale, topic } from "../dialogs.js";
import { counted, listed } from "../words.js";
import { features } from "./atlas.js";
import { ticketRule, tunnelRule } from "./words.js";

/**
 * @param {Europe["board"]} board
 * @param {Terms} terms
 */
export function rules(board, { seats, options }) {
  const { rules, route_points, credit } = board;
  const has = features(board);
  const special = [
    has.ferries && "A ferry needs the locomotives that it shows.",
    has.tunnels && `A tunnel has a toothed edge: ${tunnelRule(rules, options)}`,
    has.tunnels &&
      has.locomotives &&
      "If you pay for a tunnel with locomotives alone, only locomotives count and pay.",
    has.doubles &&
      (seats < rules.double_route_seats
        ? `With ${seats} players, only one track of a double route can be claimed. The other then closes, and shows a red ×.`
        : "Both tracks of a double route can be claimed, but not by one player. A red × marks a track that is closed to you."),
  ].filter(Boolean);
  const tieBreaks = [
    "most tickets completed",
    has.stations && "fewest stations built",
    rules.longest_path_points > 0 && "the longest path's holder",
  ].filter(Boolean);
  return [
    topic(
      "The aim",
      `You have ${counted(options.trains, "train")}, and start with ${counted(options.starting_cards, "card")}. ` +
        "Collect cards, spend them on routes, and join the two cities of each of your secret tickets.",
      `At the start, keep at least ${rules.opening_keep} of the tickets that you are offered. At the ` +
        "end, a ticket that you have completed adds its points, and any other subtracts them.",
    ),
    topic(
      `On your turn, do one of ${has.stations ? "four" : "three"} things`,
      "Take two cards, face up or from the deck." +
        (has.locomotives
          ? " The card with ✱ is a locomotive. It is wild, and a face-up one counts as both cards."
          : ""),
      "Claim a route. It costs its length in cards of its colour, and as many trains. Gray takes " +
        "any one colour. On your turn, the routes that you cannot claim are faded.",
      `Draw tickets. ${ticketRule(options.tickets_drawn)}`,
      has.stations &&
        `Build a station in a city that has none. Your stations cost ${listed(rules.station_costs.map(String))} ` +
          "cards of one colour, in that order.",
    ),
    special.length > 0 && topic("Special routes", ...special),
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
      "Tickets add or subtract their points.",
      has.stations &&
        "Each of your stations borrows one rival's route from its city, the same for all your tickets. " +
          `The best is chosen for you. Each station that you did not build gives ${counted(rules.unbuilt_station_points, "point")}.`,
      rules.longest_path_points > 0 &&
        `The longest path gives ${counted(rules.longest_path_points, "point")}. That is the most trains in one ` +
          "unbroken run of your own routes. It may pass a city twice, but not a route.",
      rules.most_tickets_points > 0 &&
        `Completing the most tickets gives ${counted(rules.most_tickets_points, "point")}.`,
      `A tie goes to ${tieBreaks.join(", then to ")}. After that it is shared.`,
    ),
    topic(
      "The map",
      "A dashed ring marks a city of a ticket that you have still to finish, and a green ring one " +
        "that is complete. The routes that your tickets still need are edged in pink. Press a ticket " +
        "to light its whole way. A dotted line joins the cities of a ticket that is on offer, or has no way left.",
      `Choose a route${has.stations ? " or a city" : ""} to see what it costs and what it is worth. ` +
        `Drag, scroll or pinch to move the map. By keyboard, use the ${has.stations ? "Claim and Station buttons" : "Claim button"}; ` +
        "on the map, the arrows, + and −.",
      credit || null,
    ),
  ];
}

/**
 * A game's options in one line, for the front page.
 * @param {Europe["board"]} board
 * @param {Terms} terms
 */
export function optionsNote(board, { options }) {
  const fate = options.failed_tunnel === "lose_cards" ? "loses" : "returns";
  const parts = [
    `${counted(options.trains, "train")} each`,
    `${counted(options.tickets_drawn, "ticket")} in a draw`,
  ];
  if (features(board).tunnels) parts.push(`a failed tunnel ${fate} its payment`);
  return `${listed(parts)}.`;
}
