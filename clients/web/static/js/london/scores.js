// The score sheet, the objectives, the other seats and the solo rating.

import { h } from "../dom.js";
import { seatHeading } from "../table/seats.js";
import { button, panel } from "../widgets.js";
import { counted, sentenceCase } from "../words.js";
import { swatch } from "./symbols.js";

/**
 * @param {Session} session
 * @param {London["board"]} board
 * @param {number} shown
 */
export function scorePanel(session, board, shown) {
  /** @type {London["view"]["sheets"][number]} */
  const { score, pencils } = session.game.state.sheets[shown];
  const shared = Object.values(score.interchanges).reduce((sum, count) => sum + count);
  const columns = ["Districts", "× Most stations", `+ ${board.scoring.thames_crossing} × Thames`];
  const heads = ["Line", ...columns, "Points"].map((words) => h("th", { scope: "col" }, words));
  const met = score.objectives.filter((objective) => objective.met).length;
  return panel(
    "Score sheet",
    h(
      "table.scores",
      {},
      h("thead", {}, h("tr", {}, heads)),
      h(
        "tbody",
        {},
        pencils.map((color, round) => lineRow(color, score.lines.at(round))),
        row("Tourist sites", counted(score.tourist_visits, "visit"), score.tourist_points),
        row("Interchanges", counted(shared, "station"), score.interchange_points),
        score.objectives.length > 0 && row("Objectives", `${met} met`, score.objective_points),
      ),
      h("tfoot", {}, row("Total", "", score.total)),
    ),
  );
}

/**
 * @param {string} color
 * @param {London["score"]["lines"][number]} [line] Missing until its round.
 */
function lineRow(color, line) {
  const figures = [line?.districts, line?.max_stations, line?.thames_crossings, line?.points];
  return h(
    "tr",
    { class: !line && "later" },
    h("th", { scope: "row" }, swatch(color), sentenceCase(color)),
    figures.map((figure) => h("td", {}, figure ?? "–")),
  );
}

/**
 * @param {string} label
 * @param {string} detail
 * @param {number} points
 */
function row(label, detail, points) {
  const cells = [h("td.detail", { colspan: 3 }, detail), h("td", {}, points)];
  return h("tr", {}, h("th", { scope: "row" }, label), cells);
}

/**
 * @param {London["board"]} board
 * @param {London["score"]} score
 */
export function objectivesPanel(board, score) {
  const items = score.objectives.map(({ id, progress, target, met }) => {
    const objective = board.objectives.find((other) => other.id === id);
    return h(
      "li",
      {},
      h("b", {}, objective?.name),
      h("span", {}, met ? `✓ ${board.scoring.objective} points` : `${progress} of ${target}`),
      h("progress", { max: target, value: progress, "aria-label": objective?.name }),
      h("small", {}, objective?.description),
    );
  });
  return items.length > 0 && panel("Objectives", h("ul.objectives", {}, items));
}

/**
 * @param {Session} session
 * @param {import("./sheet.js").Sheet} sheet
 * @param {number} shown
 * @param {(seat: number) => void} show
 */
export function playersPanel(session, sheet, shown, show) {
  /** @type {London["view"]} */
  const { sheets } = session.game.state;
  const buttons = sheets.map(({ lines, score }, seat) =>
    button(
      [sheet.thumbnail(lines), seatHeading(session, seat), h("b.points", {}, score.total)],
      () => show(seat),
      { class: "player", "aria-pressed": seat === shown, title: "Show this sheet" },
    ),
  );
  return sheets.length > 1 && panel("Players", buttons);
}

/**
 * @param {Game} game
 * @param {London["board"]} board
 */
export function ratingPanel(game, { scoring }) {
  /** @type {London["score"] | undefined} */
  const score = game.result?.scores[0];
  if (!score?.rating) return null;
  const best = scoring.solo_ratings.length + 1;
  const stars = "★".repeat(score.rating) + "☆".repeat(best - score.rating);
  const limit = scoring.solo_ratings.at(score.rating - 1);
  const handicap = `That is ${score.rated_total} after the handicap for options. `;
  return panel(
    "Solo rating",
    h("p.stars", { "aria-hidden": true }, stars),
    h("p", {}, h("b", {}, `${score.rating} of ${best}`), `, with ${score.total} points.`),
    h(
      "small",
      {},
      score.rated_total !== score.total && handicap,
      limit === undefined ? "There is no higher rating." : `The next rating takes ${limit + 1}.`,
    ),
  );
}
