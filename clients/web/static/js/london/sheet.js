// Draws a sheet: the printed map, a seat's lines, and the moves that are open.

import { classes, h } from "../dom.js";
import { pressable } from "../widgets.js";
import { symbol, track } from "./symbols.js";

const CELL = 64;
const SIDE = 10 * CELL;
const RULER = 20;
/** A tap this near to a section may mean it. */
const REACH = 17;

/** @typedef {{color: string, sections: {from: string, to: string}[], circled: string | null}} Line */
/** @typedef {import("./marks.js").Marks} Marks */

/** @param {number} grid */
const at = (grid) => (grid + 0.5) * CELL;

export class Sheet {
  /** @param {London["board"]} board */
  constructor(board) {
    this.stations = board.stations;
    this.sections = board.sections;
    this.points = new Map(board.stations.map(({ id, x, y }) => [id, { x: at(x), y: at(y) }]));
    this.places = new Map(board.stations.map(({ id, x, y }) => [id, `${at(x)},${at(y)}`]));
    const river = board.thames.map(([x, y]) => `${at(x)},${at(y)}`).join(" ");
    this.river = h("path.river", { d: `M${river}` });
    const possible = board.sections.map(({ stations: [from, to] }) => ({ from, to }));
    this.printed = h("g", {}, districts(board), this.river, h("path.possible", this.#d(possible)));
    this.rulers = rulers();
  }

  /** @param {{from: string, to: string}[]} sections */
  #d(sections) {
    const { places } = this;
    return { d: sections.map(({ from, to }) => `M${places.get(from)} ${places.get(to)}`).join("") };
  }

  /** @param {Line[]} lines */
  #tracks(lines) {
    return h(
      "g.lines",
      {},
      lines.map((line) => track(line.color, this.#d(line.sections).d)),
    );
  }

  /**
   * @param {London["view"]["sheets"][number]} sheet
   * @param {Marks | null} marks Null if this is not the viewer's sheet.
   */
  draw(sheet, marks) {
    const viewBox = `${-RULER} ${-RULER} ${SIDE + RULER + 3} ${SIDE + RULER + 3}`;
    const onclick = marks?.live && ((/** @type {MouseEvent} */ event) => this.#tap(event, marks));
    return h(
      "svg.sheet",
      { viewBox, class: sheet.pencil, role: "group", "aria-label": "Map of London", onclick },
      this.printed,
      this.rulers,
      h("path.cause", this.#d(marks?.causes ?? [])),
      h("path.advised", this.#d(marks?.advised ?? [])),
      h("path.advised-next", this.#d(marks?.advisedNext ?? [])),
      this.#tracks(sheet.lines),
      h("path.refused", this.#d(marks?.tried ?? [])),
      h(
        "g",
        {},
        marks?.lit.map((move) => this.#litSection(move, marks)),
      ),
      this.#stations(sheet.lines, marks),
      marks && this.#worth(marks),
    );
  }

  /**
   * A tap is on a station, or near some dotted ways.
   * @param {MouseEvent} event
   * @param {Marks} marks
   */
  #tap(event, marks) {
    const target = /** @type {Element} */ (event.target);
    const station = target.closest("[data-station]")?.getAttribute("data-station");
    if (station) return marks.tap({ station });
    const toScreen = /** @type {SVGGElement} */ (event.currentTarget).getScreenCTM();
    const tap = new DOMPoint(event.clientX, event.clientY).matrixTransform(toScreen?.inverse());
    const all = this.sections.map(({ stations }) => {
      const [a, b] = stations.map((id) => this.points.get(id) ?? tap);
      const [dx, dy] = [b.x - a.x, b.y - a.y];
      const along = ((tap.x - a.x) * dx + (tap.y - a.y) * dy) / (dx * dx + dy * dy);
      const t = Math.min(Math.max(along, 0), 1);
      return { stations, away: Math.hypot(a.x + t * dx - tap.x, a.y + t * dy - tap.y) };
    });
    const ways = all.filter(({ away }) => away <= REACH);
    if (ways.length) marks.tap({ ways });
  }

  /** @param {Marks} marks */
  #worth(marks) {
    const labels = [...this.points].map(([id, { x, y }]) => {
      const worth = marks.worth(id);
      // Away from the edge of the sheet.
      const place = { x: x + (x > SIDE - CELL ? -22 : 22), y: y + (y < CELL ? 38 : -19) };
      return worth ? h("text", { key: id, ...place, "data-worth": id }, worth) : null;
    });
    return h("g.worths", { "aria-hidden": true }, labels);
  }

  /** @param {Line[]} lines */
  cover(lines) {
    const props = { viewBox: `0 30 ${SIDE} 400`, preserveAspectRatio: "xMidYMid slice" };
    return h("svg.sheet", props, this.printed, this.#tracks(lines), this.#stations(lines, null));
  }

  /** @param {Line[]} lines */
  thumbnail(lines) {
    const props = { viewBox: `0 0 ${SIDE} ${SIDE}`, "aria-hidden": true };
    return h("svg.thumbnail", props, this.river, this.#tracks(lines));
  }

  /**
   * @param {London["draw"]} move
   * @param {Marks} marks
   */
  #litSection({ from, to }, marks) {
    const d = this.#d([{ from, to }]);
    const press = () => marks.tap({ ways: [{ stations: [from, to], away: 0 }] });
    const hinted = marks.advised.some((move) => move.from === from && move.to === to);
    return h(
      "g.lit",
      {
        key: from + to,
        class: classes({ hinted, inked: marks.inked }),
        ...pressable(`Draw ${from} to ${to}`, press),
        "aria-description": marks.worth(to),
        onclick: null,
      },
      h("path.reach", d),
      h("path.dashes", d),
    );
  }

  /**
   * @param {Line[]} lines
   * @param {Marks | null} marks
   */
  #stations(lines, marks) {
    const stations = this.stations.map((station) => {
      const { id, departure } = station;
      const state = marks?.station(id);
      const press = () => marks?.tap({ station: id });
      const control = state?.circle && { ...pressable(`Circle ${id}`, press), onclick: null };
      return h(
        "g.station",
        {
          class: classes({ ...state, departure }),
          transform: `translate(${this.places.get(id)})`,
          "data-station": id,
          ...control,
        },
        h("title", {}, describe(station)),
        h("circle.halo", { r: 27 }),
        station.tourist && h("circle.rays", { r: 22 }),
        h("g", { class: departure }, h("circle.disc", { r: 18 }), symbol(station.symbol)),
        lines.map(({ circled, color }, index) =>
          circled === id ? h("circle.circled", { class: color, r: 27 + index }) : null,
        ),
      );
    });
    return h("g", {}, stations);
  }
}

/** @param {London["board"]["stations"][number]} station */
function describe({ id, symbol, tourist, departure }) {
  const facts = [symbol, tourist && "tourist site", departure && `start of the ${departure} line`];
  return `${id}: ${facts.filter(Boolean).join(", ")}`;
}

/** @param {London["board"]} board */
function districts({ district_borders, stations }) {
  const [xs, ys] = [district_borders.x, district_borders.y].map((inner) => [
    0,
    ...inner.map(at),
    SIDE,
  ]);
  const main = ys.slice(1).map((bottom, row) =>
    xs.slice(1).map((right, column) => {
      const [x, y] = [xs[column], ys[row]];
      const shade = classes({ shaded: (row + column) % 2 === 0 });
      return h("rect.district", { x, y, width: right - x, height: bottom - y, class: shade });
    }),
  );
  const corners = stations
    .filter(({ district }) => district.startsWith("corner"))
    .map(({ x, y }) => h("rect.district", { x: x * CELL, y: y * CELL, width: CELL, height: CELL }));
  return [main, corners];
}

function rulers() {
  const marks = [..."ABCDEFGHIJ"].map((letter, index) => [
    h("text", { x: at(index), y: -6 }, letter),
    h("text", { x: -11, y: at(index) + 5 }, index + 1),
  ]);
  return h("g.rulers", { "aria-hidden": true }, marks);
}
