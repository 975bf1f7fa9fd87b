// London's actions and effects in plain words.

import { counted, listed, seatName } from "../words.js";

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
export function news(event, { game, seat, events }) {
  const scored = event.effects.find(({ type }) => type === "round_scored");
  if (!scored || seat === undefined) return scored && effect(scored, game);
  /** @type {London["view"]["sheets"][number]} */
  const { lines } = game.state.sheets[seat];
  const [line, next] = lines.slice(scored.round - 1);
  // One pencil in a game has the circle power.
  const chosen = events.some((other) => other.seat === seat && other.action?.type === "circle");
  return [
    `Round ${scored.round} is over: your ${line.color} line scores ${counted(scored.points[seat], "point")}.`,
    line.circled && !chosen && `Your unused circle went to ${line.circled}, where it scores most.`,
    next && `Now you start a ${next.color} line.`,
  ]
    .filter(Boolean)
    .join(" ");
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
