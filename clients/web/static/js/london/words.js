// London's actions and effects in plain words.

import { listed, seatName, sentenceCase } from "../words.js";

/** @param {string} id */
export function cardName(id) {
  return id.replace("_", " ");
}

/** @param {string} symbol */
export function destination(symbol) {
  return symbol === "any" ? "any station" : `a ${symbol}`;
}

/** @param {London["draw"]} draw */
function section({ from, to, power }) {
  return `${from}–${to}${power ? ` with the ${sentenceCase(power).toLowerCase()} power` : ""}`;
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
