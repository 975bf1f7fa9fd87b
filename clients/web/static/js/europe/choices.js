// What the parts of the board share: the game, the move in hand, and where the player is looking.

import { Moves } from "../table/moves.js";
import { scrollToBoard } from "../widgets.js";
import { inquiry, Turn } from "./turn.js";

const NOWHERE = { ticket: "", route: "" };

export class Choices {
  /** What has been typed into a menu. */
  search = "";
  /** The ticket whose way stays lit on the map. */
  ticket = "";
  /** The ticket or route under the pointer or the keyboard's focus. */
  pointed = NOWHERE;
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
    this.turn = new Turn(session, atlas);
    /** @type {Moves<import("./turn.js").Pick, import("./turn.js").Tap>} */
    this.moves = new Moves(this.turn, session.referee);
  }

  /** @returns {Europe["view"]} */
  get view() {
    return this.session.game.state;
  }

  /** The viewer's tickets, held and on offer. @returns {Europe["progress"]["tickets"]} */
  get tickets() {
    return this.session.progress?.tickets ?? [];
  }

  /** The advice to mark: a hint's, or the review's. */
  get hint() {
    return this.session.replay.expertChoice ?? this.moves.hint;
  }

  /** The ticket that the viewer's last move drew, with no choice. @returns {string | undefined} */
  get newTicket() {
    const { pastEvents, seat } = this.session;
    const move = pastEvents.findLast((event) => event.action && event.seat === seat);
    return move?.private_effects?.find(({ type }) => type === "ticket_drawn")?.ticket;
  }

  /** Why the move in hand, or the place whose panel is open, is not allowed. @returns {any} */
  get obstacle() {
    const { refusal, pick } = this.moves;
    if (refusal) return refusal.params;
    const { kind, id } = pick.open ?? {};
    if (kind !== "route" || !id) return {};
    const { params = {} } = this.session.preview(inquiry({ kind, id }))?.refused ?? {};
    return { twin: params.twin, short: params.short };
  }

  /**
   * @param {string} type
   * @returns {any[]}
   */
  legal(type) {
    return this.session.legalActions.filter((action) => action.type === type);
  }

  /** Turns the map to what matters now. */
  refresh() {
    const { hint } = this;
    const { referee, game } = this.session;
    this.#frame();
    const decision = `${referee.decision} ${game.result !== null}`;
    if (decision !== this.#decision) {
      [this.#decision, this.pointed] = [decision, NOWHERE];
      this.#reveal({ ticket: this.newTicket });
    }
    if (hint && hint !== this.#hint) this.#reveal(hint);
    this.#hint = hint;
  }

  /** Choosing tickets and looking back need the whole map. Playing needs it close. */
  #frame() {
    const { tickets } = this;
    const ticket = tickets.find(({ completed }) => !completed) ?? tickets.at(0);
    const choosing = tickets.some(({ offered }) => offered);
    const overview = !ticket || choosing || Boolean(this.session.latest?.result);
    if (overview === this.#overview) return;
    this.#overview = overview;
    if (overview) this.camera.showAll();
    else this.camera.closeIn(this.atlas.ends(this.atlas.tickets[ticket.id])[0]);
  }

  /** @param {{route?: string, city?: string, ticket?: string}} place */
  #reveal({ route, city, ticket }) {
    const { atlas, camera } = this;
    if (route) camera.reveal(atlas.ends(atlas.routes[route]));
    if (city) camera.reveal([atlas.cities[city]]);
    if (!ticket) return;
    const way = this.tickets.find(({ id }) => id === ticket)?.routes ?? [];
    const links = [atlas.tickets[ticket], ...way.map((id) => atlas.routes[id])];
    camera.reveal(links.flatMap((link) => atlas.ends(link)));
  }

  /** @param {Partial<Choices>} changes */
  change(changes) {
    Object.assign(this, changes);
    this.session.redraw();
  }

  /**
   * @param {import("./turn.js").Kind} kind
   * @param {string} [id]
   */
  select(kind, id = "") {
    [this.search, this.pointed] = ["", NOWHERE];
    this.moves.tap({ open: { kind, id } });
    if (this.moves.pick.open) this.#reveal({ [kind]: id });
  }

  close() {
    this.pointed = NOWHERE;
    this.moves.tap({ open: null });
  }

  /** @param {string} id */
  toggleOffered(id) {
    this.moves.tap({ tick: id });
    this.#reveal({ ticket: id });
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
  pointing(place) {
    const on = () => this.change({ pointed: { ...NOWHERE, ...place } });
    const off = () => this.change({ pointed: NOWHERE });
    return { onpointerenter: on, onpointerleave: off, onfocus: on, onblur: off };
  }
}
