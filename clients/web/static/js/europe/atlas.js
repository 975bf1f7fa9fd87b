// The board by id, and where its tracks, cars and names lie.

const CITY_ROOM = 21;
const LONGEST_PITCH = 49;

/** @typedef {{x: number, y: number}} Point */

/**
 * @template {{id: string}} T
 * @param {T[]} items
 * @returns {Record<string, T>}
 */
const byId = (items) => Object.fromEntries(items.map((item) => [item.id, item]));

/**
 * What a map has. The page mentions nothing else.
 * @param {Europe["board"]} board
 */
export function features({ rules, routes }) {
  return {
    stations: rules.station_costs.length > 0,
    locomotives: "locomotive" in rules.deck,
    tunnels: routes.some(({ tunnel }) => tunnel),
    ferries: routes.some(({ locomotives }) => locomotives > 0),
    doubles: routes.some(({ twin }) => twin),
  };
}

export class Atlas {
  /** @param {Europe["board"]} board */
  constructor(board) {
    this.board = board;
    this.cities = byId(board.cities);
    this.routes = byId(board.routes);
    this.tickets = byId(board.tickets);
    this.colors = byId([...board.colors, board.gray]);
    this.has = features(board);
  }

  /** @param {{cities: string[]}} link A route or a ticket. */
  name(link) {
    return link.cities.map((id) => this.cities[id].name).join("–");
  }

  /** @param {string} id */
  ticketName(id) {
    return this.name(this.tickets[id]);
  }

  /** @param {{cities: string[]}} link */
  ends(link) {
    return link.cities.map((id) => this.cities[id]);
  }

  /**
   * A route's curve. A positive `bend` is to the right, going from its first city to its second.
   * @param {Europe["route"]} route
   */
  track(route) {
    const [a, b] = this.ends(route);
    const [dx, dy] = [b.x - a.x, b.y - a.y];
    const span = Math.hypot(dx, dy);
    /** @type {(t: number, offset: number) => Point} */
    const beside = (t, offset) => ({
      x: a.x + t * dx - (offset * dy) / span,
      y: a.y + t * dy + (offset * dx) / span,
    });
    // The two tracks of a double route stay side by side all the way.
    const shift = route.twin ? (route.bend - this.routes[route.twin].bend) / 2 : 0;
    const [p, q, r] = [beside(0, shift), beside(0.5, 2 * route.bend - shift), beside(1, shift)];
    /** @type {(t: number) => Point} */
    const at = (t) => ({
      x: (1 - t) ** 2 * p.x + 2 * t * (1 - t) * q.x + t ** 2 * r.x,
      y: (1 - t) ** 2 * p.y + 2 * t * (1 - t) * q.y + t ** 2 * r.y,
    });
    return { d: `M${p.x},${p.y}Q${q.x},${q.y} ${r.x},${r.y}`, at, shift };
  }

  /**
   * The place of each car, and the length of track that it takes.
   * @param {Europe["route"]} route
   */
  cars(route) {
    const { at } = this.track(route);
    let span = 0;
    for (let step = 0; step < 8; step++) {
      const [from, to] = [at(step / 8), at((step + 1) / 8)];
      span += Math.hypot(to.x - from.x, to.y - from.y);
    }
    const pitch = Math.min((span - 2 * CITY_ROOM) / route.length, LONGEST_PITCH);
    return Array.from({ length: route.length }, (_, index) => {
      const t = 0.5 + ((index - (route.length - 1) / 2) * pitch) / span;
      const [{ x, y }, from, to] = [at(t), at(t - 0.01), at(t + 0.01)];
      const angle = (Math.atan((to.y - from.y) / (to.x - from.x)) * 180) / Math.PI;
      return { transform: `translate(${x},${y}) rotate(${angle})`, pitch };
    });
  }

  /** @param {Europe["board"]["cities"][number]} city */
  namePlace({ label }) {
    const across = Number(label.includes("e")) - Number(label.includes("w"));
    const down = Number(label.includes("s")) - Number(label.includes("n"));
    const gap = across && down ? 12 : 17;
    const anchor = ["end", "middle", "start"][across + 1];
    return { x: across * gap, y: down * (gap + 9) + 7, "text-anchor": anchor };
  }

  /**
   * Places for a few names that can be read with the whole map on a phone. Each takes the nearest
   * row, above or below its city, that is on the map and clear of the names before it.
   * @param {Europe["board"]["cities"]} cities
   */
  farNames(cities) {
    const { width, height } = this.board;
    const size = Math.max(width / 25, height / 17);
    /** @type {{name: string, x: number, y: number, half: number}[]} */
    const placed = [];
    for (const city of cities) {
      const half = 0.32 * size * city.name.length;
      const x = Math.min(Math.max(city.x, half), width - half);
      const isFree = (/** @type {number} */ y) =>
        y > size &&
        y < height &&
        placed.every(
          (other) => Math.abs(other.y - y) >= size || Math.abs(other.x - x) >= other.half + half,
        );
      const rows = [-0.4, 1.1, -1.4, 2.1].map((down) => city.y + down * size);
      placed.push({ name: city.name, x, y: rows.find(isFree) ?? rows[0], half });
    }
    return placed.map(({ name, x, y }) => ({
      name,
      x,
      y,
      "font-size": size,
      "stroke-width": size / 4,
    }));
  }
}
