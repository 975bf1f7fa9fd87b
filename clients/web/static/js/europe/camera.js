// Zooms and pans the map: by drag, wheel, pinch, keys and buttons.

import { h } from "../dom.js";
import { button } from "../widgets.js";

/** @typedef {import("./atlas.js").Point} Point */

const CLOSEST = 1.6; // screen pixels to a map unit
const READABLE = 0.55;
const SMALL_MAP = 0.4;
const FAR = 0.36; // A name is then under 7 pixels high.
const OVERSHOOT = 120; // map units, so that an edge can be pulled into view
const DRAG_PIXELS = 6;
const ZOOM_STEP = 1.4;

/** @type {Record<string, [number, number] | undefined>} */
const ARROWS = { ArrowLeft: [1, 0], ArrowRight: [-1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

export class Camera {
  /** @type {SVGSVGElement | undefined} */
  #svg;
  /** 0 shows the whole map, whatever the size of the window. */
  #scale = 0;
  /** @type {Map<number, Point>} */
  #pointers = new Map();
  #travel = 0;
  /** Where to close in, once the size of the map is known. @type {Point | null} */
  #interest = null;
  /** What was last brought into view. It stays so when a panel takes room from the map. @type {Point[]} */
  #revealed = [];

  /**
   * @param {{width: number, height: number}} map
   * @param {AbortSignal} signal
   */
  constructor(map, signal) {
    this.map = map;
    this.signal = signal;
    this.centre = { x: map.width / 2, y: map.height / 2 };
    /** @type {(face: string, label: string, press: () => void) => Tag} */
    const control = (face, label, press) =>
      button(face, press, { "aria-label": label, "data-repeatable": true });
    this.buttons = h(
      "div.zoom",
      {},
      control("+", "Zoom in", () => this.#zoom(ZOOM_STEP)),
      control("−", "Zoom out", () => this.#zoom(1 / ZOOM_STEP)),
      control("All", "Show the whole map", () => this.showAll()),
      // On a phone a swipe moves the map, so it cannot scroll the page.
      button("↓", () => document.querySelector(".side")?.scrollIntoView(), {
        class: "below",
        "aria-label": "Show the players, the score and the log",
      }),
    );
  }

  /** @param {SVGSVGElement} svg */
  attach(svg) {
    this.#svg = svg;
    const { signal } = this;

    const observer = new ResizeObserver(() => {
      this.#apply();
      this.reveal(this.#revealed);
    });
    observer.observe(svg);
    signal.addEventListener("abort", () => observer.disconnect());
    svg.addEventListener("wheel", (event) => this.#wheel(event), { passive: false });
    svg.addEventListener("keydown", (event) => this.#key(event));
    svg.addEventListener("pointerdown", (event) => this.#press(event));
    svg.addEventListener("click", (event) => this.#endOfDrag(event), { capture: true });
    addEventListener("pointermove", (event) => this.#move(event), { signal });
    addEventListener("pointerup", (event) => this.#pointers.delete(event.pointerId), { signal });
    addEventListener("pointercancel", () => this.#pointers.clear(), { signal });
    this.#apply();
  }

  showAll() {
    this.#revealed = [];
    this.#scale = 0;
    this.#apply();
  }

  /**
   * Closes in on a place, if the whole map is too small to read.
   * @param {Point} point
   */
  closeIn(point) {
    this.#interest = point;
    this.#apply();
  }

  /**
   * Brings places into view, moving only if one is out of it.
   * @param {Point[]} points
   */
  reveal(points) {
    const { width, height } = this.#box;
    const margin = Math.min(45, height / 5);
    this.#revealed = points;
    /** @param {Point} point */
    const inView = ({ x, y }) =>
      Math.abs(x - this.centre.x) * this.#scale < width / 2 - margin &&
      Math.abs(y - this.centre.y) * this.#scale < height / 2 - margin;
    if (!this.#scale || points.every(inView)) return;
    const [xs, ys] = [points.map(({ x }) => x), points.map(({ y }) => y)];
    const [left, top] = [Math.min(...xs), Math.min(...ys)];
    const [across, down] = [Math.max(...xs) - left, Math.max(...ys) - top];
    this.centre = { x: left + across / 2, y: top + down / 2 };
    const fit = Math.min((width - 2 * margin) / across, (height - 2 * margin) / down);
    this.#scale = Math.min(Math.max(this.#scale, READABLE), fit);
    this.#apply();
  }

  get #box() {
    return this.#svg?.getBoundingClientRect() ?? new DOMRect();
  }

  get #whole() {
    const { width, height } = this.#box;
    return Math.min(width / this.map.width, height / this.map.height);
  }

  get #actualScale() {
    return Math.max(this.#scale, this.#whole);
  }

  #apply() {
    const box = this.#box;
    if (!box.width || !box.height) return;
    if (this.#interest && this.#whole < SMALL_MAP)
      [this.centre, this.#scale] = [this.#interest, READABLE];
    this.#interest = null;
    const scale = this.#actualScale;
    if (scale <= this.#whole) this.#scale = 0;
    const [width, height] = [box.width / scale, box.height / scale];
    const x = within(this.centre.x, width, this.map.width);
    const y = within(this.centre.y, height, this.map.height);
    this.centre = { x, y };
    this.#svg?.setAttribute("viewBox", `${x - width / 2} ${y - height / 2} ${width} ${height}`);
    // From afar, only the names that matter are shown, and larger.
    this.#svg?.toggleAttribute("data-far", scale < FAR);
  }

  /**
   * @param {number} factor
   * @param {Point} [about] The point of the screen that stays still.
   */
  #zoom(factor, about) {
    this.#revealed = [];
    const [box, before] = [this.#box, this.#actualScale];
    this.#scale = Math.min(before * factor, CLOSEST);
    const change = 1 / before - 1 / this.#actualScale;
    if (about) {
      this.centre.x += (about.x - box.x - box.width / 2) * change;
      this.centre.y += (about.y - box.y - box.height / 2) * change;
    }
    this.#apply();
  }

  /**
   * @param {number} right Pixels.
   * @param {number} down
   */
  #pan(right, down) {
    this.#revealed = [];
    this.centre.x -= right / this.#actualScale;
    this.centre.y -= down / this.#actualScale;
    this.#apply();
  }

  /** @param {WheelEvent} event */
  #wheel(event) {
    event.preventDefault();
    const pixels = event.deltaMode === event.DOM_DELTA_PIXEL ? event.deltaY : event.deltaY * 30;
    this.#zoom(Math.exp(-pixels * (event.ctrlKey ? 0.01 : 0.002)), event);
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const arrow = ARROWS[event.key];
    if (arrow) this.#pan(arrow[0] * 80, arrow[1] * 80);
    else if (event.key === "+" || event.key === "=") this.#zoom(ZOOM_STEP);
    else if (event.key === "-") this.#zoom(1 / ZOOM_STEP);
    else return;
    event.preventDefault();
  }

  /** @param {PointerEvent} event */
  #press(event) {
    if (event.button !== 0) return;
    if (this.#pointers.size === 0) this.#travel = 0;
    this.#pointers.set(event.pointerId, { x: event.x, y: event.y });
  }

  /** @param {PointerEvent} event */
  #move({ pointerId, x, y }) {
    const before = this.#pointers.get(pointerId);
    if (!before) return;
    this.#pointers.set(pointerId, { x, y });
    this.#travel += Math.hypot(x - before.x, y - before.y);
    const other = [...this.#pointers].find(([id]) => id !== pointerId)?.[1];
    if (other) {
      const apart = (/** @type {Point} */ p) => Math.hypot(p.x - other.x, p.y - other.y) || 1;
      this.#zoom(apart({ x, y }) / apart(before), other);
    } else if (this.#travel > DRAG_PIXELS) this.#pan(x - before.x, y - before.y);
  }

  /** @param {MouseEvent} event */
  #endOfDrag(event) {
    if (this.#travel > DRAG_PIXELS) event.stopPropagation();
  }
}

/**
 * The nearest centre that keeps a window on the map.
 * @param {number} centre
 * @param {number} window
 * @param {number} map
 */
function within(centre, window, map) {
  const least = window / 2 - OVERSHOOT;
  return window >= map - 1 ? map / 2 : Math.min(Math.max(centre, least), map - least);
}
