// The score sheet. Each row opens to show how it is made.

import { h } from "../dom.js";
import { panel, scoreRow, scoreTotal } from "../widgets.js";
import { counted, listed, seatName, sentenceCase } from "../words.js";
import { interchangePoints, touristTrack } from "./rules.js";
import { swatch } from "./symbols.js";
import { districtName, section } from "./words.js";

/** @typedef {London["view"]["sheets"][number]} Sheet */

/**
 * @param {Session} session
 * @param {London["board"]} board
 * @param {number} shown
 */
export function scorePanel({ game, seat }, board, shown) {
  /** @type {Sheet} */
  const sheet = game.state.sheets[shown];
  return panel(
    "Score sheet",
    shown !== seat && h("p.who", {}, seatName(game, shown)),
    h(
      "div.scores",
      {},
      sheet.pencils.map((color, round) => lineRow(board, color, sheet, round)),
      touristRow(board, sheet),
      interchangeRow(board, sheet),
      objectiveRow(board, sheet),
      scoreTotal(sheet.score.total),
    ),
  );
}

/**
 * @param {London["board"]} board
 * @param {string} color
 * @param {Sheet} sheet
 * @param {number} round
 */
function lineRow(board, color, sheet, round) {
  const label = [swatch(color), sentenceCase(color)];
  const [line, score] = [sheet.lines.at(round), sheet.score.lines.at(round)];
  if (!line || !score) return scoreRow(label, "", "–", `You draw this line in round ${round + 1}.`);
  const { districts, max_stations, thames_crossings, points } = score;
  const each = board.scoring.thames_crossing;
  const reached = board.districts.flatMap((district) => {
    const stops = board.stations
      .filter((station) => station.district === district && line.stations.includes(station.id))
      .map(({ id }) => (id === line.circled ? `${id} twice` : id));
    return stops.length ? `${districtName(district)} (${stops.join(", ")})` : [];
  });
  const crossings = line.sections.filter(({ from, to }) =>
    board.sections.some(
      ({ stations, thames }) => thames && stations.includes(from) && stations.includes(to),
    ),
  );
  return scoreRow(
    label,
    `${districts} × ${max_stations} + ${thames_crossings} × ${each}`,
    points,
    step(counted(districts, "district"), reached),
    step(`× ${counted(max_stations, "station")} in the fullest of them`),
    step(
      `+ ${counted(thames_crossings, "Thames crossing")} at ${each} each`,
      crossings.map(section),
    ),
  );
}

/**
 * @param {string} figure
 * @param {string[]} [items] What it counts.
 */
function step(figure, items = []) {
  return h("p", {}, h("b", {}, figure), items.length > 0 && `: ${listed(items)}`);
}

/**
 * @param {London["board"]} board
 * @param {Sheet} sheet
 */
function touristRow(board, { lines, score }) {
  const sites = board.stations.filter(({ tourist }) => tourist).map(({ id }) => id);
  const visits = lines.map(({ color, stations }) => {
    const visited = sites.filter((id) => stations.includes(id));
    return visited.length > 0 && step(sentenceCase(color), visited);
  });
  return scoreRow(
    "Tourist sites",
    counted(score.tourist_visits, "visit"),
    score.tourist_points,
    h("p", {}, "A site counts once for each line that reaches it."),
    visits,
    touristTrack(board, score.tourist_visits),
  );
}

/**
 * @param {London["board"]} board
 * @param {Sheet} sheet
 */
function interchangeRow(board, { lines, score }) {
  const linesAt = (/** @type {string} */ id) =>
    lines.filter(({ stations }) => stations.includes(id)).length;
  const steps = interchangePoints(board).map((points, index) => {
    const shared = board.stations.map(({ id }) => id).filter((id) => linesAt(id) === index + 2);
    return step(
      `${counted(shared.length, "station")} on ${index + 2} lines, at ${points} each`,
      shared,
    );
  });
  const count = Object.values(score.interchanges).reduce((sum, more) => sum + more);
  return scoreRow("Interchanges", counted(count, "station"), score.interchange_points, steps);
}

/**
 * @param {London["board"]} board
 * @param {Sheet} sheet
 */
function objectiveRow(board, { score }) {
  if (score.objectives.length === 0) return null;
  const steps = score.objectives.map(({ id, progress, target, met }) => {
    const name = board.objectives.find((other) => other.id === id)?.name;
    return step(`${name}, ${progress} of ${target}`, [
      counted(met ? board.scoring.objective : 0, "point"),
    ]);
  });
  const met = score.objectives.filter((objective) => objective.met).length;
  return scoreRow("Objectives", `${met} met`, score.objective_points, steps);
}
