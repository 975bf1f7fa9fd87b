// The pencil's power, the objectives, the other seats and the solo rating.

import { h } from "../dom.js";
import { seatHeading, seatsByRank } from "../table/seats.js";
import { button, panel } from "../widgets.js";
import { counted, figure } from "../words.js";
import { ratingScale } from "./rules.js";
import { swatch } from "./symbols.js";

/**
 * @param {London["board"]} board
 * @param {London["view"]["sheets"][number]} sheet
 */
export function powerPanel(board, { lines }) {
  const line = lines.at(-1);
  const power = board.powers.find(({ id }) => id === line?.power);
  if (!line || !power) return null;
  const state = h("span.tag", {}, line.power_used ? "used" : "once this round");
  return panel(
    "Pencil power",
    h("p.who", {}, swatch(line.color), h("b", {}, power.name), state),
    h("small", {}, power.description),
  );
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
  const buttons = seatsByRank(session.game).map((seat) =>
    button(
      [
        sheet.thumbnail(sheets[seat].lines),
        seatHeading(session, seat),
        h("b.points", {}, sheets[seat].score.total),
      ],
      () => show(seat),
      { key: seat, class: "player", "aria-pressed": seat === shown, title: "Show this sheet" },
    ),
  );
  return sheets.length > 1 && panel("Players", buttons);
}

/**
 * The rating at the end, or how it stands so far.
 * @param {Session} session
 * @param {London["board"]} board
 */
export function ratingPanel({ game, progress }, board) {
  /** @type {London["score"] | undefined} */
  const final = game.result?.scores[0];
  /** @type {Partial<NonNullable<London["progress"]["solo"]>>} */
  const { rating, rated_total: rated, next_rating_at: next } = final ?? progress?.solo ?? {};
  if (!rating || typeof rated !== "number") return null;
  const { total } = final ?? progress.score;
  const best = board.scoring.solo_ratings.length + 1;
  const stars = "★".repeat(rating) + "☆".repeat(best - rating);
  const sum = rated !== total && `: ${total} less a handicap of ${total - rated} for the options`;
  return panel(
    final ? "Solo rating" : "Rating so far",
    h("p.stars", { "aria-hidden": true }, stars),
    h(
      "p",
      {},
      h("b", {}, `${rating} of ${best}`),
      [`, for ${figure(rated)} points`, sum, "."],
      next ? ` The next star is ${counted(next - rated, "point")} away.` : null,
    ),
    ratingScale(board, rating),
  );
}
