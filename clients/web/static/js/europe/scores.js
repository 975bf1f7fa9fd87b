// The viewer's score so far, and everyone's at the end. Each row opens to how it is made.

import { h } from "../dom.js";
import { seatHeading, seatsByRank } from "../table/seats.js";
import { button, panel, scoreRow, scoreTotal } from "../widgets.js";
import { counted, figure, listed } from "../words.js";
import { seatMark } from "./pieces.js";
import { ticketButton } from "./tickets.js";

/** @typedef {import("./choices.js").Choices} Choices */

/** @param {Choices} choices */
export function scorePanel(choices) {
  const { progress, game, seat } = choices.session;
  if (!progress || game.result || seat === undefined) return null;
  const rows = h("div.scores", {}, scoreRows(choices, seat, progress.score));
  return panel("Your score if it ended now", rows);
}

/** @param {Choices} choices */
export function resultPanel(choices) {
  const { atlas, session } = choices;
  const { result } = session.game;
  if (!result) return null;
  const seats = seatsByRank(session.game).map((seat) => {
    const [open, score] = [choices.inspected === seat, result.scores[seat]];
    const heading = button(
      [seatMark(atlas, seat), seatHeading(session, seat), h("b.points", {}, figure(score.total))],
      () => choices.change({ inspected: open ? null : seat, ticket: "" }),
      { class: "player", "aria-expanded": open },
    );
    const rows = open && h("div.scores", {}, scoreRows(choices, seat, score));
    return h("div.seat-result", { key: seat, "data-seat": seat }, heading, rows);
  });
  const help = "Choose a player to see their score, and their tickets on the map.";
  return panel("Final score", seats, h("small", {}, help));
}

/**
 * A seat's route points, which open to each route.
 * @param {Choices} choices
 * @param {number} seat
 * @param {Content} label
 * @param {number} points
 */
export function routesRow({ atlas, view }, seat, label, points) {
  const held = atlas.board.routes.filter(({ id }) => view.routes[id] === seat);
  const items = held.map((route) =>
    h(
      "p.item",
      {},
      `${atlas.name(route)}, ${counted(route.length, "train")}`,
      h("b", {}, route.points),
    ),
  );
  const summary = typeof label === "string" && `${held.length} claimed`;
  return scoreRow(label, summary, points, items.length ? items : "No route is claimed.");
}

/**
 * @param {Choices} choices
 * @param {number} seat
 * @param {Europe["score"]} score
 */
function scoreRows(choices, seat, score) {
  const { atlas, view, session } = choices;
  const { rules } = atlas.board;
  const { result } = session.game;
  const unbuilt = view.seats[seat].stations;
  const longest = result && Math.max(...result.scores.map(({ longest_path }) => longest_path));
  const named = (/** @type {string} */ route) => atlas.name(atlas.routes[route]);
  const line = (/** @type {string} */ words) => h("p", {}, words);
  return [
    routesRow(choices, seat, "Routes", score.route_points),
    scoreRow(
      "Tickets",
      `${score.tickets_completed} of ${score.tickets.length} completed`,
      score.ticket_points,
      result
        ? score.tickets.map((ticket) => ticketButton(choices, ticket))
        : line("Each is subtracted until it is complete, and then added."),
    ),
    atlas.has.stations &&
      scoreRow(
        "Stations",
        `${unbuilt} × ${rules.unbuilt_station_points}`,
        score.station_points,
        line(`${counted(unbuilt, "station")} not built, at ${rules.unbuilt_station_points} each.`),
        score.borrowed_routes.map(({ city, route }) =>
          line(`The station in ${atlas.cities[city].name} borrows ${named(route)}.`),
        ),
      ),
    rules.longest_path_points > 0 &&
      scoreRow(
        "Longest path",
        counted(score.longest_path, "train"),
        score.longest_path_points,
        line(
          `The longest at the table ${longest ? `has ${counted(longest, "train")}, and ` : ""}gets ${rules.longest_path_points}.`,
        ),
        score.path.length > 0 && line(`This one takes ${listed(score.path.map(named))}.`),
      ),
    rules.most_tickets_points > 0 &&
      scoreRow(
        "Most tickets",
        result ? `${score.tickets_completed} completed` : "shown at the end",
        result ? (score.most_tickets_points ?? 0) : "–",
        line(`Whoever completes the most gets ${rules.most_tickets_points}.`),
      ),
    scoreTotal(score.total),
  ];
}
