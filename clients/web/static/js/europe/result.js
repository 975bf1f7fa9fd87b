// The final score: each seat's sum, its tickets, its stations and its longest path.

import { h } from "../dom.js";
import { seatHeading } from "../table/seats.js";
import { button, panel } from "../widgets.js";
import { counted } from "../words.js";
import { ticketButton } from "./panels.js";
import { seatMark } from "./pieces.js";

/** @typedef {import("./choices.js").Choices} Choices */

/** @param {Choices} choices */
export function resultPanel(choices) {
  const { result } = choices.session.game;
  if (!result) return null;
  /** @type {Europe["score"][]} */
  const scores = result.scores;
  const won = (/** @type {number} */ seat) => Number(result.winners.includes(seat));
  const ranked = [...scores.keys()].sort(
    (a, b) => scores[b].total - scores[a].total || won(b) - won(a),
  );
  return panel(
    "Final score",
    h("small", {}, "Choose a player to see their tickets and longest path on the map."),
    ranked.map((seat) => seatResult(choices, seat, scores[seat])),
  );
}

/**
 * @param {Choices} choices
 * @param {number} seat
 * @param {Europe["score"]} score
 */
function seatResult(choices, seat, score) {
  const { atlas, session } = choices;
  const open = choices.inspected === seat;
  const parts = {
    Routes: score.route_points,
    Tickets: score.ticket_points,
    Stations: score.station_points,
    "Longest path": score.longest_path_points,
  };
  const heading = button(
    [seatMark(atlas, seat), seatHeading(session, seat), h("b.points", {}, score.total)],
    () => choices.change({ inspected: open ? null : seat, ticket: "" }),
    { class: "player", "aria-expanded": open },
  );
  const sum = Object.entries(parts).map(([label, points]) =>
    h("div", {}, h("dt", {}, label), h("dd", {}, String(points).replace("-", "−"))),
  );
  return h(
    "div.seat-result",
    { "data-seat": seat },
    heading,
    h("dl.sum", {}, sum),
    open && details(choices, score),
  );
}

/**
 * @param {Choices} choices
 * @param {Europe["score"]} score
 */
function details(choices, { tickets, borrowed_routes, longest_path }) {
  const { atlas } = choices;
  return [
    tickets.map(({ id, completed }) =>
      ticketButton(choices, id, completed ? "completed" : "missed"),
    ),
    h("small", {}, `The longest path has ${counted(longest_path, "train")}.`),
    borrowed_routes.map(({ city, route }) => {
      const lent = atlas.name(atlas.routes[route]);
      return h("small", {}, `The station in ${atlas.cities[city].name} lends ${lent}.`);
    }),
  ];
}
