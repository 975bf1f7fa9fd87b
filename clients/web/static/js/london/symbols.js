// The station symbols and each line's pattern.

import { h } from "../dom.js";

const STAR = "M0,-9V9M-7.8,-4.5 7.8,4.5M-7.8,4.5 7.8,-4.5";

/** @type {Record<string, string>} */
const OUTLINES = {
  circle: "M-8,0a8,8 0 1 0 16,0a8,8 0 1 0-16,0Z",
  triangle: "M0,-9.5 9,6.5H-9Z",
  square: "M-7,-7H7V7H-7Z",
  pentagon: "M0,-9 8.8,-2.6 5.4,7.6H-5.4L-8.8,-2.6Z",
  central: STAR,
  joker: STAR,
  switch: "M-4,10V-10M-4,4 7,-7M2,-8H8V-2",
};

/** @param {string} name */
export function symbol(name) {
  return h("path.symbol", { d: OUTLINES[name] });
}

/**
 * A stretch of line. Its stripe tells it from the others without colour.
 * @param {string} color
 * @param {string} d
 */
export function track(color, d) {
  return h("g.track", { key: color, class: color }, h("path", { d }), h("path.stripe", { d }));
}

/** @param {string} color */
export function swatch(color) {
  return h("svg.swatch", { viewBox: "0 0 48 14", "aria-hidden": true }, track(color, "M6,7H42"));
}
