// The panel that asks the player something: which tickets, which route, which cards.

import { h } from "../dom.js";
import { sameAction } from "../table/moves.js";
import { button, question } from "../widgets.js";
import { counted, seatName } from "../words.js";
import { cityMenu, routeMenu } from "./menus.js";
import { carColors, chips, payment } from "./pieces.js";
import { odds, previewOf, worth } from "./stakes.js";
import { ticketFace } from "./tickets.js";
import { inquiry } from "./turn.js";
import { cardsInWords, routeFacts, tally, tunnelRule } from "./words.js";

/** @typedef {import("./choices.js").Choices} Choices */

/** @param {Choices} choices */
export function decisionPanel(choices) {
  const { view, moves, turn } = choices;
  const { open } = moves.pick;
  if (turn.isAsked) return view.phase === "tunnel" ? tunnel(choices) : keepTickets(choices);
  const panels = { route, city, routes: routeMenu, cities: cityMenu, tickets: drawTickets };
  return open && panels[open.kind](choices, open.id);
}

/**
 * @param {Choices} choices
 * @param {Content} label
 * @param {any} action
 * @param {Props} [props]
 */
function moveButton({ moves }, label, action, props = {}) {
  const look = sameAction(moves.hint, action) ? "hinted" : props.class;
  return button(label, () => moves.tap({ button: action }), { ...props, class: look });
}

/**
 * What the purchase is worth, and a button for each way to pay, the fewest locomotives first.
 * @param {Choices} choices
 * @param {any[]} actions At least one.
 */
function payments(choices, actions) {
  const { atlas, session } = choices;
  const buttons = actions
    .toSorted((a, b) => (a.cards.locomotive ?? 0) - (b.cards.locomotive ?? 0))
    .map((action) => {
      const label = `Pay ${cardsInWords(action.cards)}`;
      const risk = atlas.routes[action.route]?.tunnel && previewOf(session, action)?.tunnel;
      const face = [h("span", {}, "Pay"), payment(atlas, action.cards)];
      const note = risk ? h("small.odds", {}, odds(risk)) : null;
      const props = {
        key: label,
        "aria-label": label,
        "aria-description": risk ? odds(risk) : null,
      };
      return moveButton(choices, [face, note], action, props);
    });
  return [h("p.worth", {}, worth(actions[0], atlas, session)), h("div.options", {}, buttons)];
}

/**
 * The service's reason why the viewer cannot make a move now.
 * @param {Choices} choices
 * @param {object} action Perhaps with no payment.
 */
function reason({ session }, action) {
  if (session.seat === undefined || session.latest?.status !== "playing") return null;
  const answer = session.preview(action);
  if (!answer) return h("p.reason", {}, "…");
  const allowed = !answer.refused || answer.refused.params.short === 0;
  const words = allowed ? "You can do this when your turn comes." : answer.refused.detail;
  return h("p.reason", { role: "status" }, words);
}

/**
 * @param {Choices} choices
 * @param {string} id
 */
function route(choices, id) {
  const { atlas, view, session } = choices;
  const [route, holder] = [atlas.routes[id], view.routes[id]];
  const legal = choices.legal("claim_route").filter((action) => action.route === id);
  const risk = route.tunnel && holder === undefined;
  return question(
    atlas.name(route),
    () => choices.close(),
    h("p.facts", {}, chips(atlas, carColors(route)), ` ${routeFacts(route)}.`),
    risk && h("p.caution", {}, `A tunnel: ${tunnelRule(atlas.board.rules, view.options)}`),
    holder !== undefined
      ? h("p.reason", {}, `Held by ${seatName(session.game, holder)}.`)
      : legal.length
        ? payments(choices, legal)
        : reason(choices, inquiry({ kind: "route", id })),
  );
}

/**
 * @param {Choices} choices
 * @param {string} id
 */
function city(choices, id) {
  const { atlas, view, session, turn } = choices;
  const owner = view.stations[id];
  const legal = choices.legal("build_station").filter((action) => action.city === id);
  const use = "It borrows one rival's route from here, for all your tickets.";
  return question(
    `A station in ${atlas.cities[id].name}`,
    () => choices.close(),
    owner !== undefined
      ? h("p.reason", {}, `Built by ${seatName(session.game, owner)}.`)
      : legal.length
        ? [
            h(
              "p.caution",
              {},
              `${use} It costs ${counted(session.progress.station_cost.cards, "card")}. ${turn.cost(legal[0])}`,
            ),
            payments(choices, legal),
          ]
        : [h("p", {}, use), reason(choices, inquiry({ kind: "city", id }))],
  );
}

/** @param {Choices} choices */
function drawTickets(choices) {
  const [draw] = choices.legal("draw_tickets");
  const drawn = draw && previewOf(choices.session, draw)?.tickets_drawn;
  const label = `Draw ${drawn ? counted(drawn, "ticket") : "tickets"}`;
  return question(
    "More tickets",
    () => choices.close(),
    draw
      ? [
          h("p.caution", {}, choices.turn.cost(draw)),
          moveButton(choices, label, draw, { key: "draw", class: "primary" }),
        ]
      : reason(choices, { type: "draw_tickets" }),
  );
}

/** @param {Choices} choices */
function keepTickets(choices) {
  const { view, moves, turn } = choices;
  const { ticked } = moves.pick;
  const offered = choices.tickets.filter(({ offered }) => offered);
  const keep = { type: "keep_tickets", tickets: ticked };
  const least = Math.min(...choices.legal("keep_tickets").map(({ tickets }) => tickets.length));
  const rows = offered.map((ticket) => {
    const { id } = ticket;
    const onchange = () => choices.toggleOffered(id);
    const pointing = choices.pointing({ ticket: id });
    const checked = ticked.includes(id);
    const box = h("input", { type: "checkbox", checked, onchange, ...pointing });
    return h("label.ticket", { key: id, ...pointing }, box, ticketFace(choices, ticket));
  });
  const { trains } = view.seats[view.seat ?? 0];
  const enough = ticked.length >= least;
  const label = enough ? `Keep ${counted(ticked.length, "ticket")}` : `Keep at least ${least}`;
  return question(
    "Choose your tickets",
    null,
    h("p.caution", {}, `${turn.cost(keep)} You have ${counted(trains, "train")}.`),
    h("div.offered", {}, rows),
    moveButton(choices, label, keep, { key: "keep", class: "primary", disabled: !enough }),
  );
}

/** @param {Choices} choices */
function tunnel(choices) {
  const { atlas, view } = choices;
  const { route, turned, extra, cards } = /** @type {NonNullable<typeof view.tunnel>} */ (
    view.tunnel
  );
  const [[abandon], ways] = [choices.legal("abandon_tunnel"), choices.legal("pay_tunnel")];
  const fate = view.options.failed_tunnel === "lose_cards" ? "lose" : "take back";
  return question(
    `Tunnel: ${atlas.name(atlas.routes[route])}`,
    null,
    h("p", {}, chips(atlas, turned), ` Turned up: ${cardsInWords(tally(turned))}.`),
    ways.length
      ? [
          h("p", {}, h("b", {}, `It costs ${counted(extra, "more card")}.`)),
          payments(choices, ways),
        ]
      : reason(choices, { type: "pay_tunnel", cards: {} }),
    moveButton(choices, `Abandon it, and ${fate} ${cardsInWords(cards)}`, abandon),
  );
}
