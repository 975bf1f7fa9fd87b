// What the player has picked but not yet sent, and what the map should point out.

import { Moves } from "../table/moves.js";
import { scrollToBoard } from "../widgets.js";
import { joinedByStations } from "./network.js";
import { caution } from "./words.js";

/**
 * @typedef {"route" | "city" | "routes" | "cities" | "tickets"} Kind The plurals are menus.
 *
 * @typedef {object} Marks
 * @property {Set<string>} claimable
 * @property {Set<string>} chosen
 * @property {Set<string>} causes Of a refusal.
 * @property {Set<string>} borrowed
 * @property {Set<string>} recent
 * @property {{id: string, strong: boolean}[]} tickets
 * @property {Map<string, string>} cities A class for each.
 * @property {boolean} spotlight Whether routes that are not marked fade.
 */

export class Choices {
  /** @type {{kind: Kind, id: string} | null} */
  selection = null;
  /** What has been typed into a menu. */
  search = "";
  /** Offered tickets that the player means to keep. @type {Set<string>} */
  ticked = new Set();
  /** The ticket that stays marked on the map. */
  ticket = "";
  /** The ticket or route under the pointer or the keyboard's focus. */
  pointed = { ticket: "", route: "" };
  /** At the end: the seat whose tickets and longest path are marked. @type {number | null} */
  inspected = null;
  #decision = "";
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
    this.inspected = session.seat ?? null;
    /** @type {Machine<null, Omit<Step<null>, "pick">>} */
    const machine = {
      empty: null,
      step: (pick, tap) => ({ pick, ...tap }),
      cost: (action) => caution(action, atlas, this.view),
    };
    this.moves = new Moves(machine, session.referee);
  }

  get hint() {
    return this.session.replay.expertChoice ?? this.moves.hint;
  }

  /** @returns {Europe["view"]} */
  get view() {
    return this.session.game.state;
  }

  /** The ticket that the viewer's last move drew, with no choice. @returns {string | undefined} */
  get newTicket() {
    const { pastEvents, seat } = this.session;
    const move = pastEvents.filter((event) => event.action && event.seat === seat).at(-1);
    return move?.private_effects?.find(({ type }) => type === "ticket_drawn")?.ticket;
  }

  /**
   * Whether the hint points at this.
   * @param {Kind} kind
   * @param {string} id
   */
  hinted(kind, id) {
    const { hint } = this.moves;
    return kind === "tickets" ? hint?.type === "draw_tickets" : hint?.[kind] === id;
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
    const { hint } = this;
    const { referee, game } = this.session;
    const decision = `${referee.decision} ${game.result !== null}`;
    if (decision !== this.#decision) {
      this.#decision = decision;
      this.selection = null;
      this.ticked.clear();
      this.pointed = { ticket: "", route: "" };
      this.#reveal({ ticket: this.newTicket });
    }
    if (hint && hint !== this.#hint) {
      this.selection = null;
      if (hint.tickets) this.ticked = new Set(hint.tickets);
      this.#reveal(hint);
    }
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
    this.moves.tap({});
    this.search = "";
    const again = this.selection?.kind === kind && this.selection.id === id;
    this.change({ selection: again ? null : { kind, id }, pointed: { ticket: "", route: "" } });
    if (!again) this.#reveal({ [kind]: id });
  }

  close() {
    this.moves.tap({});
    this.change({ selection: null, pointed: { ticket: "", route: "" } });
  }

  /** @param {string} id */
  toggleOffered(id) {
    if (!this.ticked.delete(id)) this.ticked.add(id);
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
      [...(view.tickets ?? []), ...(view.offered_tickets ?? [])].map(({ id, joined }) => ({
        id,
        joined: joined || joinedByStations(this.atlas, view, id),
      }));
    const strong = [this.ticket, this.pointed.ticket, this.newTicket, ...this.ticked];
    const { params = {} } = this.moves.refusal ?? {};
    const chosen = [
      selection?.kind === "route" && selection.id,
      view.tunnel?.outcome === "pending" && view.tunnel.route,
      this.pointed.route,
      this.hint?.route,
    ];
    return {
      claimable: new Set(this.legal("claim_route").map(({ route }) => route)),
      chosen: new Set([...chosen, ...(score?.path ?? [])]),
      causes: new Set([params.twin ?? params.route]),
      borrowed: new Set(score?.borrowed_routes.map(({ route }) => route)),
      recent: this.#recentRoutes(),
      tickets: tickets
        .filter(({ id, joined }) => !joined || score || strong.includes(id))
        .map(({ id }) => ({ id, strong: strong.includes(id) })),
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
    marks.set(this.moves.refusal?.params.city, "cause");
    return marks.set(this.hint?.city, "chosen");
  }

  /** The routes that others have claimed in the last round of turns. Bots move in a blink. */
  #recentRoutes() {
    const { pastEvents, game, seat } = this.session;
    const routes = new Set();
    let turns = 0;
    for (const event of pastEvents.reverse()) {
      turns += event.effects.filter(({ type }) => type === "turn_started").length;
      if (turns > game.seats.length || game.result) break;
      const claim = event.effects.find(({ type }) => type === "route_claimed");
      if (claim && event.seat !== seat) routes.add(claim.route);
    }
    return routes;
  }
}
