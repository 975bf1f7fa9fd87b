// The score sheet. Each row opens to show how it is made, and on one's own sheet from what.

import { h } from "../dom.js";
import { panel, scoreRow, scoreTotal } from "../widgets.js";
import { counted, listed, seatName, sentenceCase } from "../words.js";
import { interchangePoints, touristTrack } from "./rules.js";
import { swatch } from "./symbols.js";
import { districtName, section } from "./words.js";

/** @typedef {London["view"]["sheets"][number]} Sheet */
/** @typedef {London["progress"] | undefined} Progress */

/**
 * @param {Session} session
 * @param {London["board"]} board
 * @param {number} shown
 */
export function scorePanel({ game, seat, progress }, board, shown) {
  /** @type {Sheet} */
  const sheet = game.state.sheets[shown];
  const own = shown === seat ? progress : undefined;
  return panel(
    "Score sheet",
    shown !== seat && h("p.who", {}, seatName(game, shown)),
    h(
      "div.scores",
      {},
      sheet.pencils.map((color, round) => lineRow(board, color, sheet, round, own)),
      touristRow(board, sheet, own),
      interchangeRow(board, sheet, own),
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
 * @param {Progress} progress
 */
function lineRow(board, color, sheet, round, progress) {
  const label = [swatch(color), sentenceCase(color)];
  const [line, score] = [progress?.lines.at(round), sheet.score.lines.at(round)];
  if (!score) return scoreRow(label, "", "–", `This line is drawn in round ${round + 1}.`);
  const { districts, max_stations, thames_crossings, points } = score;
  const each = board.scoring.thames_crossing;
  const reached = line?.districts.map(({ id, stations }) => {
    const stops = stations.map((stop) => (stop === line.circled ? `${stop} twice` : stop));
    return `${districtName(id)} (${stops.join(", ")})`;
  });
  return scoreRow(
    label,
    `${districts} × ${max_stations} + ${thames_crossings} × ${each}`,
    points,
    step(counted(districts, "district"), reached),
    step(`× ${counted(max_stations, "station")} in the fullest of them`),
    step(
      `+ ${counted(thames_crossings, "Thames crossing")} at ${each} each`,
      line?.thames.map(section),
    ),
  );
}

/**
 * @param {string} figure
 * @param {readonly string[]} [items] What it counts.
 */
function step(figure, items = []) {
  return h("p", {}, h("b", {}, figure), items.length > 0 && `: ${listed([...items])}`);
}

/**
 * @param {London["board"]} board
 * @param {Sheet} sheet
 * @param {Progress} progress
 */
function touristRow(board, { score }, progress) {
  const visits = progress?.lines.map(
    ({ color, tourist_sites: sites }) => sites.length > 0 && step(sentenceCase(color), sites),
  );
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
 * @param {Progress} progress
 */
function interchangeRow(board, { score }, progress) {
  const { two_lines, three_lines, four_lines } = score.interchanges;
  const steps = interchangePoints(board).map((points, index) => {
    const count = counted([two_lines, three_lines, four_lines][index], "station");
    const shared = progress?.interchanges.filter(({ lines }) => lines === index + 2);
    return step(
      `${count} on ${index + 2} lines, at ${points} each`,
      shared?.map(({ station }) => station),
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
