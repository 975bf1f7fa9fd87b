// London's actions and effects in plain words.

import { counted, listed, seatName, signed } from "../words.js";

/** @param {string} id */
export function cardName(id) {
  return id.replace("_", " ");
}

/** @param {string | null} id */
export function powerName(id) {
  return String(id).replace("_", " ");
}

/** @param {string} id Such as `corner_nw`. */
export function districtName(id) {
  if (!id.startsWith("corner_")) return id === "center" ? "middle" : id;
  return `${id.at(-2) === "n" ? "top" : "bottom"} ${id.at(-1) === "w" ? "left" : "right"} corner`;
}

/** @param {string} symbol */
export function destination(symbol) {
  return symbol === "any" ? "any station" : `a ${symbol}`;
}

/** @param {{from: string, to: string, power?: string | null}} draw */
export function section({ from, to, power }) {
  return `${from}–${to}${power ? ` with the ${powerName(power)} power` : ""}`;
}

/** @param {GameEvent} event */
export function deed({ action }) {
  if (action.type === "draw") return `drew ${section(action)}`;
  return action.type === "circle" ? `circled ${action.station}` : "passed";
}

/** @param {London["action"]} action */
export function advice(action) {
  if (action.type === "draw") return `draw ${section(action)}`;
  return action.type === "circle" ? `circle ${action.station}` : "pass";
}

/**
 * @param {London["effect"]} effect
 * @param {Game} game
 */
export function effect(effect, game) {
  if (effect.type === "cards_flipped") return `Next card: ${listed(effect.cards.map(cardName))}.`;
  if (effect.type !== "round_scored") return null;
  const lines = effect.points.map((points, seat) => `${points} for ${seatName(game, seat)}`);
  return `Round ${effect.round} is over. Its line scores ${listed(lines)}.`;
}

/**
 * The end of a round, as the viewer should hear of it.
 * @param {GameEvent} event
 * @param {Session} session
 */
export function news(event, session) {
  const { game, seat } = session;
  const scored = event.effects.find(({ type }) => type === "round_scored");
  if (!scored || seat === undefined) return scored && effect(scored, game);
  /** @type {London["view"]["sheets"][number]} */
  const { lines } = game.state.sheets[seat];
  const [line, next] = lines.slice(scored.round - 1);
  return [
    `Round ${scored.round} is over: your ${line.color} line scores ${counted(scored.points[seat], "point")}.`,
    placedCircle(session, line),
    next && `Now you start a ${next.color} line.`,
  ]
    .filter(Boolean)
    .join(" ");
}

/**
 * @param {Session} session
 * @param {{circled: string | null}} line One of the viewer's, whose round is over.
 */
export function placedCircle({ pastEvents, seat }, { circled }) {
  const chosen = pastEvents.some((event) => event.seat === seat && event.action?.type === "circle");
  return circled && !chosen ? `Your unused circle went to ${circled}, where it scores most.` : "";
}

/**
 * @param {London["preview"] | undefined} preview
 * @param {London["progress"] | undefined} progress
 */
export function circleCost(preview, progress) {
  const waiting = "Left unused, the circle places itself in the best spot when the round ends";
  if (!preview?.points) return `${waiting}, so using it now can only lose points.`;
  return `This loses ${counted(-preview.points, "point")}. ${waiting}: just now, at ${progress?.circle}.`;
}

/**
 * What a section scores, and for what.
 * @param {London["action"]} action
 * @param {London["preview"] | undefined} preview
 */
export function worth(action, preview) {
  if (action.type !== "draw" || preview?.points === undefined) return "";
  const causes = [
    preview.districts.length > 0 && counted(preview.districts.length, "new district"),
    preview.max_stations > 0 && "a fuller district",
    preview.thames_crossings > 0 && "the Thames",
    preview.tourist_sites.length > 0 && counted(preview.tourist_sites.length, "tourist site"),
    preview.interchanges.length > 0 && counted(preview.interchanges.length, "interchange"),
    preview.objectives.length > 0 && counted(preview.objectives.length, "objective"),
  ].filter((cause) => cause !== false);
  const more = preview.ends_turn ? "" : " A second section follows.";
  return `${signed(preview.points)}${causes.length ? ` for ${listed(causes)}` : ""}.${more}`;
}

/** @param {number} gap In expected points. */
export function loss(gap) {
  return gap < 0.5 ? "" : `about ${counted(Math.round(gap), "point")} more in the end`;
}

/**
 * @param {London["score"]} winner
 * @param {London["score"][]} beaten
 */
export function tieBreak(winner, beaten) {
  const best = (/** @type {London["score"]} */ { lines }) =>
    Math.max(...lines.map(({ points }) => points));
  return `the best single line decides, ${best(winner)} to ${Math.max(...beaten.map(best))}`;
}
