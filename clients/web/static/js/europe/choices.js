// What the player has picked but not yet sent, and what the map should point out.

import { scrollToBoard } from "../widgets.js";

/**
 * @typedef {"route" | "city" | "routes" | "cities" | "tickets"} Kind The plurals are menus.
 *
 * @typedef {object} Marks
 * @property {Set<string>} claimable
 * @property {Set<string>} chosen
 * @property {Set<string>} borrowed
 * @property {Set<string>} recent
 * @property {{id: string, strong: boolean}[]} tickets
 * @property {Map<string, string>} cities A class for each.
 * @property {boolean} spotlight Whether routes that are not marked fade.
 */

export class Choices {
  /** @type {{kind: Kind, id: string} | null} */
  selection = null;
  /** Offered tickets that the player has unticked. @type {Set<string>} */
  rejected = new Set();
  /** The ticket that stays marked on the map. */
  ticket = "";
  /** The ticket or route under the pointer or the keyboard's focus. */
  pointed = { ticket: "", route: "" };
  /** At the end: the seat whose tickets and longest path are marked. @type {number | null} */
  inspected = null;
  /** @type {number | undefined} */
  #decision;
  /** @type {unknown} */
  #hint = null;
  /** @type {boolean | undefined} */
  #overview;

  /**
   * @param {Session} session
   * @param {import("./atlas.js").Atlas} atlas
   * @param {import("./camera.js").Camera} camera
   */
  constructor(session, atlas, camera) {
    this.session = session;
    this.atlas = atlas;
    this.camera = camera;
    const onEscape = (/** @type {KeyboardEvent} */ { key }) => key === "Escape" && this.close();
    addEventListener("keydown", onEscape, { signal: session.visit.signal });
  }

  /** @returns {Europe["view"]} */
  get view() {
    return this.session.game.state;
  }

  /**
   * @param {string} type
   * @returns {any[]}
   */
  legal(type) {
    return this.session.legalActions.filter((action) => action.type === type);
  }

  /** Drops picks that a move has overtaken, and turns the map to what matters now. */
  refresh() {
    const { latest, hint } = this.session;
    if (latest?.you?.decision !== this.#decision) {
      this.#decision = latest?.you?.decision;
      this.selection = null;
      this.rejected.clear();
      this.pointed = { ticket: "", route: "" };
    }
    if (hint !== this.#hint) this.#reveal(hint ?? {});
    this.#hint = hint;
    this.#frame();
  }

  /** Choosing tickets and looking back need the whole map. Playing needs it close. */
  #frame() {
    const { tickets = [], offered_tickets = [] } = this.view;
    const ticket = tickets.find(({ joined }) => !joined) ?? tickets.at(0);
    const overview = !ticket || offered_tickets.length > 0 || Boolean(this.session.latest?.result);
    if (overview === this.#overview) return;
    this.#overview = overview;
    if (overview) this.camera.showAll();
    else this.camera.closeIn(this.atlas.ends(this.atlas.tickets[ticket.id])[0]);
  }

  /** @param {{route?: string, city?: string, ticket?: string}} place */
  #reveal({ route, city, ticket }) {
    const { atlas, camera } = this;
    if (route) camera.reveal(atlas.ends(atlas.routes[route]));
    if (ticket) camera.reveal(atlas.ends(atlas.tickets[ticket]));
    if (city) camera.reveal([atlas.cities[city]]);
  }

  /** @param {Partial<Choices>} changes */
  change(changes) {
    Object.assign(this, changes);
    this.session.redraw();
  }

  /**
   * @param {Kind} kind
   * @param {string} [id]
   */
  select(kind, id = "") {
    const again = this.selection?.kind === kind && this.selection.id === id;
    this.change({ selection: again ? null : { kind, id }, pointed: { ticket: "", route: "" } });
    if (!again) this.#reveal({ [kind]: id });
  }

  close() {
    this.change({ selection: null, pointed: { ticket: "", route: "" } });
  }

  /** @param {string} id */
  toggleOffered(id) {
    if (!this.rejected.delete(id)) this.rejected.add(id);
    this.#reveal({ ticket: id });
    this.session.redraw();
  }

  /** @param {string} id */
  toggleTicket(id) {
    this.change({ ticket: this.ticket === id ? "" : id });
    this.#reveal({ ticket: this.ticket });
    if (this.ticket) scrollToBoard();
  }

  /**
   * Handlers that mark a ticket or a route while its control is pointed at.
   * @param {{ticket?: string, route?: string}} place
   */
  pointing({ ticket = "", route = "" }) {
    const on = () => this.change({ pointed: { ticket, route } });
    const off = () => this.change({ pointed: { ticket: "", route: "" } });
    return { onpointerenter: on, onpointerleave: off, onfocus: on, onblur: off };
  }

  /** @returns {Marks} */
  marks() {
    const { selection, session, view } = this;
    /** @type {Europe["score"] | undefined} */
    const score = this.inspected === null ? undefined : session.game.result?.scores[this.inspected];
    const tickets =
      score?.tickets.map(({ id, completed }) => ({ id, joined: completed })) ??
      [...(view.tickets ?? []), ...(view.offered_tickets ?? [])].filter(
        ({ id }) => !this.rejected.has(id) || id === this.pointed.ticket,
      );
    const strong = [this.ticket, this.pointed.ticket];
    const chosen = [
      selection?.kind === "route" && selection.id,
      view.tunnel?.outcome === "pending" && view.tunnel.route,
      this.pointed.route,
      session.hint?.route,
    ];
    return {
      claimable: new Set(this.legal("claim_route").map(({ route }) => route)),
      chosen: new Set([...chosen, ...(score?.path ?? [])]),
      borrowed: new Set(score?.borrowed_routes.map(({ route }) => route)),
      recent: this.#recentRoutes(),
      tickets: tickets
        .filter(({ id, joined }) => !joined || score || strong.includes(id))
        .map(({ id }) => ({ id, strong: strong.includes(id) || view.phase === "opening" })),
      cities: this.#cityMarks(tickets),
      spotlight: score !== undefined,
    };
  }

  /** @param {{id: string, joined: boolean}[]} tickets */
  #cityMarks(tickets) {
    const marks = new Map();
    for (const { id, joined } of tickets) {
      for (const city of this.atlas.tickets[id].cities) {
        if (marks.get(city) !== "wanted") marks.set(city, joined ? "reached" : "wanted");
      }
    }
    if (this.selection?.kind === "city") marks.set(this.selection.id, "chosen");
    return marks.set(this.session.hint?.city, "chosen");
  }

  /** The routes that others have claimed in the last round of turns. Bots move in a blink. */
  #recentRoutes() {
    const { events, game, seat } = this.session;
    const routes = new Set();
    let turns = 0;
    for (const event of events.filter(({ version }) => version <= game.version).reverse()) {
      turns += event.effects.filter(({ type }) => type === "turn_started").length;
      if (turns > game.seats.length || game.result) break;
      const claim = event.effects.find(({ type }) => type === "route_claimed");
      if (claim && event.seat !== seat) routes.add(claim.route);
    }
    return routes;
  }
}
