// Cards, cars and seat marks. Every colour comes with its symbol, and every seat with its letter.

import { h } from "../dom.js";
import { cardsInWords } from "./words.js";

/** @typedef {import("./atlas.js").Atlas} Atlas */

const DARK_COLORS = ["red", "green", "blue", "black", "locomotive"];

// Outlines and not characters, which phones would show as emoji.
/** @type {Record<string, string>} */
const SYMBOLS = {
  ring: "M-5,0a5,5 0 1 0 10,0a5,5 0 1 0-10,0ZM-3,0a3,3 0 1 1 6,0a3,3 0 1 1-6,0Z",
  heart: "M0,5C-9,-1-3.5,-7.5 0,-2.5C3.5,-7.5 9,-1 0,5Z",
  triangle: "M0,-5 5.5,4.5H-5.5Z",
  diamond: "M0,-5.5 5,0 0,5.5-5,0Z",
  star: "M0,-6 1.6,-1.9 6,-1.6 2.6,1.2 3.7,5.4 0,3-3.7,5.4-2.6,1.2-6,-1.6-1.6,-1.9Z",
  cross: "M-1.7,-5H1.7V-1.7H5V1.7H1.7V5H-1.7V1.7H-5V-1.7H-1.7Z",
  dot: "M-4.5,0a4.5,4.5 0 1 0 9,0a4.5,4.5 0 1 0-9,0Z",
  square: "M-4,-4H4V4H-4Z",
  asterisk: "M-1,-6H1V6H-1ZM4.7,-3.9l1,1.8-10.4,6-1,-1.8ZM-4.7,-3.9l10.4,6-1,1.8-10.4,-6Z",
  dash: "M-4,-1H4V1H-4Z",
};

const CARRIAGE =
  "M-22,6Q-22,2-17,2H17Q22,2 22,6V16H25V18H-25V16H-22Z" +
  [-18, -8, 2, 12].map((x) => `M${x},6v6h6v-6Z`).join("");
const ENGINE = "M-22,0H-5V7H9L8,0H16L15,7Q20,7 20,14L24,18H-22ZM-18,3v6h9v-6Z";
const WHEELS = [-19, -12, 6, 13].map((x) => `M${x},21a3,3 0 1 0 6,0a3,3 0 1 0-6,0Z`).join("");
const RAIL = "M-27,24H27V26H-27Z";

/**
 * @param {Atlas} atlas
 * @param {string} color
 */
function paint(atlas, color) {
  const { hex, symbol } = atlas.colors[color];
  return { hex, d: SYMBOLS[symbol], ink: DARK_COLORS.includes(color) ? "#fff" : "#1d2733" };
}

/**
 * A rectangle about the origin.
 * @param {Atlas} atlas
 * @param {string} color
 * @param {number} width
 * @param {number} height
 */
export function tile(atlas, color, width, height) {
  const { hex, d, ink } = paint(atlas, color);
  return [
    h("rect.tile", { x: -width / 2, y: -height / 2, width, height, rx: 3, fill: hex }),
    h("path", { d, fill: ink }),
  ];
}

/**
 * @param {Atlas} atlas
 * @param {string} color
 */
export function trainCard(atlas, color) {
  const { hex, d, ink } = paint(atlas, color);
  return h(
    "svg.train-card",
    { key: color, viewBox: "-28 -36 56 72", "aria-hidden": true },
    h("rect.tile", { x: -27.5, y: -35.5, width: 55, height: 71, rx: 6, fill: hex }),
    h("path", { d, fill: ink, transform: "translate(0,-15) scale(2.2)" }),
    h(
      "g",
      { fill: ink, opacity: 0.6, transform: "translate(0,5)" },
      h("path", { d: color === "locomotive" ? ENGINE : CARRIAGE, "fill-rule": "evenodd" }),
      h("path", { d: WHEELS + RAIL }),
    ),
  );
}

/**
 * A row of small cards.
 * @param {Atlas} atlas
 * @param {string[]} colors
 */
export function chips(atlas, colors) {
  const props = { viewBox: "-9 -11 18 22", "aria-hidden": true };
  const row = colors.map((color) => h("svg", props, tile(atlas, color, 17, 21)));
  return h("span.chips", {}, row);
}

/**
 * @param {Atlas} atlas
 * @param {CardCounts} cards
 */
export function payment(atlas, cards) {
  const colors = Object.entries(cards).flatMap(([color, count]) => Array(count ?? 0).fill(color));
  return [chips(atlas, colors), h("span", {}, cardsInWords(cards))];
}

/**
 * The colour of each of a route's cars.
 * @param {{length: number, locomotives: number, color: string}} route
 */
export function carColors({ length, locomotives, color }) {
  return Array.from({ length }, (_, index) => (index < locomotives ? "locomotive" : color));
}

export const ROUNDEL = "M-14,0a14,14 0 1 0 28,0a14,14 0 1 0-28,0Z";
export const HOUSE = "M0,-21 16,-7V14H-16V-7Z";

/**
 * @param {Atlas} atlas
 * @param {number} seat
 * @param {string} outline
 * @param {Props} [props]
 */
export function marked(atlas, seat, outline, props) {
  const { hex, mark } = atlas.board.seat_colors[seat];
  return h("g.mark", props, h("path", { d: outline, fill: hex }), h("text", { y: 6 }, mark));
}

/**
 * @param {Atlas} atlas
 * @param {number} seat
 */
export function seatMark(atlas, seat) {
  return h("svg.seat-mark", { viewBox: "-16 -16 32 32" }, marked(atlas, seat, ROUNDEL));
}
