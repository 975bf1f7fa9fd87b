// Draws the map: land, routes, cities, stations and tickets.

import { classes, h } from "../dom.js";
import { seatName } from "../words.js";
import { marksOf } from "./marks.js";
import { carColors, HOUSE, marked, ROUNDEL, tile } from "./pieces.js";
import { routeFacts } from "./words.js";

/** @typedef {import("./choices.js").Choices} Choices */

const CAR_WIDTH = 16;
const CAR_GAP = 5;

export class RailMap {
  /** @param {import("./atlas.js").Atlas} atlas */
  constructor(atlas) {
    this.atlas = atlas;
    this.land = h("path.land", { d: atlas.board.land || null });
    /** A map with no coast is all land. */
    this.look = atlas.board.land ? "" : "inland";
    this.cars = new Map(atlas.board.routes.map((route) => [route, this.#cars(route)]));
  }

  /** @param {Europe["route"]} route */
  #cars(route) {
    const colors = carColors(route);
    const cars = this.atlas.cars(route).map(({ transform, pitch }, index) => {
      const d = `M${-pitch / 2},0h${pitch}`;
      const tunnel = route.tunnel && h("path.tunnel", { d, pathLength: 12 });
      const car = tile(this.atlas, colors[index], pitch - CAR_GAP, CAR_WIDTH);
      return h("g.car", { transform }, tunnel, car);
    });
    return h("g", { key: "cars" }, h("path.bed", { d: this.atlas.track(route).d }), cars);
  }

  /**
   * @param {Europe["route"]} route
   * @param {number} seat
   */
  #trains(route, seat) {
    const { d, at, shift } = this.atlas.track(route);
    // Staggered, so that the marks of a double route do not cover each other.
    const { x, y } = at(0.5 + Math.sign(shift) * 0.12);
    return h(
      "g.trains",
      { key: "trains" },
      h("path.casing", { d }),
      h("path.ribbon", { d, stroke: this.atlas.board.seat_colors[seat].hex }),
      h("path.sleepers", { d }),
      marked(this.atlas, seat, ROUNDEL, { transform: `translate(${x},${y})` }),
    );
  }

  /** The picture on the front page. */
  cover() {
    const { width, height } = this.atlas.board;
    const viewBox = `${width / 8} ${height / 5} ${width * 0.6} ${height * 0.6}`;
    const props = { viewBox, class: this.look, preserveAspectRatio: "xMidYMid slice" };
    const cities = this.atlas.board.cities.map((city) => this.#city(city));
    return h("svg.map", props, this.land, [...this.cars.values()], cities);
  }

  /** @param {Choices} choices */
  draw(choices) {
    const { view, camera } = choices;
    const { routes, cities } = this.atlas.board;
    const marks = marksOf(choices);
    const named = cities.filter(({ id }) =>
      ["wanted", "chosen"].includes(marks.cities.get(id) ?? ""),
    );
    const held = (/** @type {Europe["route"]} */ route) => Number(route.id in view.routes);
    return h(
      "svg.map",
      {
        class: classes({ [this.look]: true, ...marks.looks }),
        mount: (/** @type {SVGSVGElement} */ svg) => camera.attach(svg),
        role: "img",
        tabindex: 0,
        "aria-label": "The map. The arrow keys move it, and + and − zoom.",
      },
      this.land,
      this.#ticketLines(marks, false),
      h(
        "g",
        {},
        [...routes].sort((a, b) => held(a) - held(b)).map((r) => this.#route(r, choices, marks)),
      ),
      this.#ticketLines(marks, true),
      h(
        "g",
        {},
        cities.map((city) =>
          this.#city(city, view.stations[city.id], {
            class: marks.cities.get(city.id),
            "data-city": city.id,
            onclick: this.atlas.has.stations ? () => choices.select("city", city.id) : null,
          }),
        ),
      ),
      h(
        "g.far-names",
        {},
        this.atlas.farNames(named).map(({ name, ...place }) => h("text.far-name", place, name)),
      ),
    );
  }

  /**
   * @param {Europe["route"]} route
   * @param {Choices} choices
   * @param {import("./marks.js").Marks} marks
   */
  #route(route, choices, marks) {
    const { id } = route;
    const holder = choices.view.routes[id];
    const free = holder === undefined;
    const closed = choices.view.closed_routes.includes(id);
    const middle = this.atlas.track(route).at(0.5);
    const offer = closed ? "closed by its other track" : routeFacts(route);
    const facts = free ? offer : `held by ${seatName(choices.session.game, holder)}`;
    return h(
      "g.route",
      {
        key: id,
        class: Object.keys(marks.routes)
          .filter((look) => marks.routes[look].has(id))
          .join(" "),
        "data-route": id,
        onclick: () => choices.select("route", id),
      },
      h("title", {}, `${this.atlas.name(route)}: ${facts}`),
      h("path.glow", { d: this.atlas.track(route).d, class: route.twin && "narrow" }),
      free ? this.cars.get(route) : this.#trains(route, holder),
      closed &&
        h("path.barrier", {
          d: "M-8,-8 8,8M-8,8 8,-8",
          transform: `translate(${middle.x},${middle.y})`,
        }),
    );
  }

  /**
   * Strong lines lie over the routes, and the others under them.
   * @param {import("./marks.js").Marks} marks
   * @param {boolean} strong
   */
  #ticketLines(marks, strong) {
    const lines = marks.lines
      .filter((ticket) => ticket.strong === strong)
      .map(({ id }) => {
        const [a, b] = this.atlas.ends(this.atlas.tickets[id]);
        const d = `M${a.x},${a.y} ${b.x},${b.y}`;
        return h(
          "g",
          { key: id, class: classes({ strong }) },
          h("path.casing", { d }),
          h("path", { d }),
        );
      });
    return h("g.ticket-lines", {}, lines);
  }

  /**
   * @param {Europe["board"]["cities"][number]} city
   * @param {number} [owner] Of its station.
   * @param {Props} [props]
   */
  #city(city, owner, props) {
    return h(
      "g.city",
      { transform: `translate(${city.x},${city.y})`, ...props },
      h("circle.ring", { r: 20 }),
      owner === undefined ? h("circle.dot", { r: 11 }) : marked(this.atlas, owner, HOUSE),
      h("text.city-name", this.atlas.namePlace(city), city.name),
    );
  }
}
