// The final score. Each seat opens to its four rows, and each row to how it is made.

import { h } from "../dom.js";
import { seatHeading, seatsByRank } from "../table/seats.js";
import { button, panel, scoreRow, scoreTotal } from "../widgets.js";
import { counted, listed } from "../words.js";
import { routesRow, ticketButton } from "./panels.js";
import { seatMark } from "./pieces.js";

/** @typedef {import("./choices.js").Choices} Choices */

/** @param {Choices} choices */
export function resultPanel(choices) {
  const { atlas, session } = choices;
  const { result } = session.game;
  if (!result) return null;
  const seats = seatsByRank(session.game).map((seat) => {
    const open = choices.inspected === seat;
    const total = String(result.scores[seat].total).replace("-", "−");
    const heading = button(
      [seatMark(atlas, seat), seatHeading(session, seat), h("b.points", {}, total)],
      () => choices.change({ inspected: open ? null : seat, ticket: "" }),
      { class: "player", "aria-expanded": open },
    );
    const rows = open && h("div.scores", {}, scoreRows(choices, seat, result.scores));
    return h("div.seat-result", { key: seat, "data-seat": seat }, heading, rows);
  });
  const help = "Choose a player to see their score, and their tickets and longest path on the map.";
  return panel("Final score", seats, h("small", {}, help));
}

/**
 * @param {Choices} choices
 * @param {number} seat
 * @param {Europe["score"][]} scores
 */
function scoreRows(choices, seat, scores) {
  const { atlas } = choices;
  const { rules } = atlas.board;
  const score = scores[seat];
  const unbuilt = rules.station_costs.length - score.stations_built;
  const longest = Math.max(...scores.map(({ longest_path }) => longest_path));
  const named = (/** @type {string} */ route) => atlas.name(atlas.routes[route]);
  return [
    routesRow(choices, seat, "Routes"),
    scoreRow(
      "Tickets",
      `${score.tickets_completed} of ${score.tickets.length} completed`,
      score.ticket_points,
      score.tickets.map((ticket) => ticketButton(choices, ticket.id, ticket)),
    ),
    scoreRow(
      "Stations",
      `${unbuilt} × ${rules.unbuilt_station_points}`,
      score.station_points,
      h(
        "p",
        {},
        `${counted(unbuilt, "station")} not built, at ${rules.unbuilt_station_points} each.`,
      ),
      score.borrowed_routes.map(({ city, route }) =>
        h("p", {}, `The station in ${atlas.cities[city].name} lends ${named(route)}.`),
      ),
    ),
    scoreRow(
      "Longest path",
      counted(score.longest_path, "train"),
      score.longest_path_points,
      h(
        "p",
        {},
        `The longest at the table has ${counted(longest, "train")}, and gets ${rules.longest_path_points}.`,
      ),
      score.path.length > 0 && h("p", {}, `This one takes ${listed(score.path.map(named))}.`),
    ),
    scoreTotal(score.total),
  ];
}
