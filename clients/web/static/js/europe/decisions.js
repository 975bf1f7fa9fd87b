// The panel that asks the player something: which tickets, which route, which cards.

import { h } from "../dom.js";
import { sameAction } from "../table/moves.js";
import { button, question } from "../widgets.js";
import { counted, seatName } from "../words.js";
import { cityMenu, routeMenu } from "./menus.js";
import { ticketFace } from "./panels.js";
import { carColors, chips, payment } from "./pieces.js";
import { cardsInWords, caution, routeFacts, tally } from "./words.js";

/** @typedef {import("./choices.js").Choices} Choices */

/** @param {Choices} choices */
export function decisionPanel(choices) {
  const { view, selection, session } = choices;
  if (session.toAct && view.offered_tickets?.length) return keepTickets(choices);
  if (session.toAct && view.tunnel?.outcome === "pending") return tunnel(choices, view.tunnel);
  switch (selection?.kind) {
    case "route":
      return route(choices, choices.atlas.routes[selection.id]);
    case "city":
      return city(choices, selection.id);
    case "routes":
      return routeMenu(choices);
    case "cities":
      return cityMenu(choices);
    case "tickets":
      return drawTickets(choices);
    default:
      return null;
  }
}

/**
 * @param {Choices} choices
 * @param {Content} label
 * @param {any} action
 * @param {Props} [props]
 */
function moveButton({ moves }, label, action, props = {}) {
  const look = sameAction(moves.hint, action) ? "hinted" : props.class;
  return button(label, () => moves.tap({ send: action }), { ...props, class: look });
}

/**
 * A button for each way to pay, those that spend the fewest locomotives first.
 * @param {Choices} choices
 * @param {{cards: CardCounts}[]} actions
 */
function payments(choices, actions) {
  const buttons = [...actions]
    .sort((a, b) => (a.cards.locomotive ?? 0) - (b.cards.locomotive ?? 0))
    .map((action) => {
      const label = `Pay ${cardsInWords(action.cards)}`;
      const face = [h("span", {}, "Pay"), payment(choices.atlas, action.cards)];
      return moveButton(choices, face, action, { key: label, "aria-label": label });
    });
  return buttons.length > 0 && h("div.options", {}, buttons);
}

/**
 * @param {Choices} choices
 * @param {object} action
 */
function whyNot({ session, moves }, action) {
  const ask = button("Why not?", () => moves.tap({ send: action }));
  return session.toAct && h("div.buttons", {}, h("span", {}, "You cannot do this now."), ask);
}

/**
 * The payment that comes nearest to the hand, for `whyNot`.
 * @param {Choices} choices
 * @param {{length: number, color: string, locomotives: number}} price
 */
function likeliestPayment({ view: { hand = {} } }, { length, color, locomotives }) {
  /** @type {CardCounts} */
  const { locomotive: wild = 0, ...held } = hand;
  const [most] = Object.entries(held)
    .sort((a, b) => Number(b[1]) - Number(a[1]))
    .at(0) ?? ["white"];
  const paid = color === "gray" ? most : color;
  const spent = Math.max(locomotives, Math.min(Number(wild), length - Number(held[paid] ?? 0)));
  return tally(carColors({ length, color: paid, locomotives: spent }));
}

/**
 * @param {Choices} choices
 * @param {Europe["route"]} route
 */
function route(choices, route) {
  const { atlas, view, session } = choices;
  const holder = view.routes[route.id];
  const legal = choices.legal("claim_route").filter((action) => action.route === route.id);
  const claim = { type: "claim_route", route: route.id, cards: likeliestPayment(choices, route) };
  const taken =
    (holder !== undefined && `Held by ${seatName(session.game, holder)}.`) ||
    (view.closed_routes.includes(route.id) && "Closed, as its other track is claimed.");
  return question(
    atlas.name(route),
    () => choices.close(),
    h("p", {}, chips(atlas, carColors(route)), ` ${routeFacts(route)}.`),
    taken
      ? h("p", {}, h("b", {}, taken))
      : [
          route.tunnel && h("p.caution", {}, caution(claim, atlas, view)),
          payments(choices, legal) || whyNot(choices, claim),
        ],
  );
}

/**
 * @param {Choices} choices
 * @param {string} id
 */
function city(choices, id) {
  const { atlas, view, session } = choices;
  const owner = view.stations[id];
  const legal = choices.legal("build_station").filter((action) => action.city === id);
  const costs = atlas.board.rules.station_costs;
  const built = Object.values(view.stations).filter((seat) => seat === session.seat).length;
  const price = { length: costs[built] ?? 1, color: "gray", locomotives: 0 };
  const build = { type: "build_station", city: id, cards: likeliestPayment(choices, price) };
  const cost = built < costs.length && ` It costs ${counted(price.length, "card")} of one colour.`;
  return question(
    `A station in ${atlas.cities[id].name}`,
    () => choices.close(),
    h("p", {}, "It lends one rival's route from here, for tickets.", owner === undefined && cost),
    owner === undefined
      ? [
          h("p.caution", {}, caution(build, atlas, view)),
          payments(choices, legal) || whyNot(choices, build),
        ]
      : h("p", {}, h("b", {}, `Built by ${seatName(session.game, owner)}.`)),
  );
}

/** @param {Choices} choices */
function drawTickets(choices) {
  const { view, atlas } = choices;
  const count = Math.min(view.options.tickets_drawn, view.ticket_pile_size);
  const [draw] = choices.legal("draw_tickets");
  return question(
    "More tickets",
    () => choices.close(),
    draw
      ? [
          h("p.caution", {}, caution(draw, atlas, view)),
          moveButton(choices, `Draw ${counted(count, "ticket")}`, draw, { class: "primary" }),
        ]
      : h("p", {}, "No tickets are left."),
  );
}

/** @param {Choices} choices */
function keepTickets(choices) {
  const { view, ticked } = choices;
  const offered = (view.offered_tickets ?? []).map(({ id }) => id);
  const keep = { type: "keep_tickets", tickets: offered.filter((id) => ticked.has(id)) };
  const least = Math.min(...choices.legal("keep_tickets").map(({ tickets }) => tickets.length));
  const rows = offered.map((id) => {
    const onchange = () => choices.toggleOffered(id);
    const pointing = choices.pointing({ ticket: id });
    const box = h("input", { type: "checkbox", checked: ticked.has(id), onchange, ...pointing });
    return h("label.ticket", pointing, box, ticketFace(choices, id));
  });
  const { trains } = view.seats[view.seat ?? 0];
  const enough = keep.tickets.length >= least;
  const label = enough
    ? `Keep ${counted(keep.tickets.length, "ticket")}`
    : `Keep at least ${least}`;
  return question(
    "Choose your tickets",
    null,
    h("p.caution", {}, `Unfinished tickets are subtracted. You have ${counted(trains, "train")}.`),
    h("div.offered", {}, rows),
    moveButton(choices, label, keep, { key: "keep", class: "primary", disabled: !enough }),
  );
}

/**
 * @param {Choices} choices
 * @param {NonNullable<Europe["view"]["tunnel"]>} tunnel
 */
function tunnel(choices, { route, turned, extra, cards }) {
  const { atlas, view } = choices;
  const [abandon] = choices.legal("abandon_tunnel");
  const fate = view.options.failed_tunnel === "lose_cards" ? "lose" : "take back";
  return question(
    `Tunnel: ${atlas.name(atlas.routes[route])}`,
    null,
    h("p", {}, chips(atlas, turned), ` Turned up: ${cardsInWords(tally(turned))}.`),
    h("p", {}, h("b", {}, `It costs ${counted(extra, "more card")}.`)),
    payments(choices, choices.legal("pay_tunnel")) || h("p", {}, "You cannot pay that."),
    moveButton(choices, `Abandon it, and ${fate} ${cardsInWords(cards)}`, abandon),
  );
}
