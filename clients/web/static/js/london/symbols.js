// The station symbols and each line's pattern.

import { h } from "../dom.js";

/** @type {Record<string, string>} */
const OUTLINES = {
  circle: "M-8,0a8,8 0 1 0 16,0a8,8 0 1 0-16,0Z",
  triangle: "M0,-9.5 9,6.5H-9Z",
  square: "M-7,-7H7V7H-7Z",
  pentagon: "M0,-9 8.8,-2.6 5.4,7.6H-5.4L-8.8,-2.6Z",
  central: "M0,-9V9M-7.8,-4.5 7.8,4.5M-7.8,4.5 7.8,-4.5",
  // One of each symbol: a star would pass for the central station.
  joker:
    "M-9,-5.5a3.5,3.5 0 1 0 7,0a3.5,3.5 0 1 0-7,0ZM5.5,-9 9.5,-2H1.5ZM-8.7,2.5h6.5V9h-6.5Z" +
    "M5.5,2 9.3,4.8 7.8,9.2H3.2L1.7,4.8Z",
  switch: "M-4,10V-10M-4,4 7,-7M2,-8H8V-2",
};

/** @param {string} name */
export function symbol(name) {
  return h("path.symbol", { d: OUTLINES[name], class: name === "joker" && "fine" });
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
