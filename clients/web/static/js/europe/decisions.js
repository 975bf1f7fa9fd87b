// The panel that asks the player something: which tickets, which route, which cards.

import { h } from "../dom.js";
import { button } from "../widgets.js";
import { counted, seatName } from "../words.js";
import { ticketFace } from "./panels.js";
import { carColors, chips, payment } from "./pieces.js";
import { cardsInWords, ending, routeFacts, tally } from "./words.js";

/** @typedef {import("./choices.js").Choices} Choices */

/** @type {Record<string, string>} */
const PROMPTS = {
  opening: "Choose the tickets to keep.",
  tickets: "Choose the tickets to keep.",
  turn: "Take cards, or claim a glowing route.",
  second_pick: "Take one more card.",
  tunnel: "Pay for the tunnel, or abandon it.",
};

/** @param {Choices} choices */
export function prompt(choices) {
  const { view, session } = choices;
  if (view.ending) {
    const own = session.seat === undefined ? "" : ` You scored ${view.seats[session.seat].score}.`;
    return ending(view.ending) + own;
  }
  const last =
    view.turns_left !== null &&
    h("b", {}, `Last round: ${counted(view.turns_left, "turn")} left. `);
  if (!session.toAct) return [last, view.turn ? `Turn ${view.turn}.` : "Tickets are being chosen."];
  if (choices.legal("pass").length) return [last, "There is nothing that you can do but pass."];
  const poor = view.phase === "turn" && choices.legal("claim_route").length === 0;
  return [last, poor ? "Take cards: you cannot claim a route yet." : PROMPTS[view.phase]];
}

/** @param {Choices} choices */
export function controls(choices) {
  const { session, view, selection } = choices;
  const [pass] = choices.legal("pass");
  if (pass) return button("Pass", () => session.act(pass), { class: "primary" });
  if (!session.toAct || view.phase !== "turn") return null;
  /** @type {(label: string, kind: import("./choices.js").Kind, type: string) => Tag} */
  const opener = (label, kind, type) =>
    button(label, () => choices.select(kind), {
      disabled: choices.legal(type).length === 0,
      "aria-expanded": selection?.kind === kind,
    });
  return [
    opener("Claim", "routes", "claim_route"),
    opener("Station", "cities", "build_station"),
    opener("Tickets", "tickets", "draw_tickets"),
  ];
}

/** @param {Choices} choices */
export function decisionPanel(choices) {
  const { view, selection, session } = choices;
  if (session.toAct && view.offered_tickets?.length) return keepTickets(choices);
  if (view.tunnel?.outcome === "pending") return tunnel(choices, view.tunnel);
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
 * @param {string} title
 * @param {{close?: Choices, passive?: boolean}} options A passive panel leaves the focus alone.
 * @param {...Content} children
 */
function decision(title, { close, passive }, ...children) {
  const mount = (/** @type {HTMLElement} */ panel) => {
    panel.focus({ preventScroll: true });
    panel.parentElement?.scrollTo(0, 0);
  };
  const focus = passive ? {} : { mount, tabindex: -1, "data-prompt": true };
  return h(
    "section.panel.decision",
    { key: `decision ${title}`, "aria-label": title, ...focus },
    h("h2", {}, title),
    children,
    close && button("×", () => close.close(), { class: "dismiss", "aria-label": "Close" }),
  );
}

/**
 * A button for each way to pay, those that spend the fewest locomotives first.
 * @param {Choices} choices
 * @param {{cards: CardCounts}[]} actions
 */
function payments({ atlas, session }, actions) {
  const buttons = [...actions]
    .sort((a, b) => (a.cards.locomotive ?? 0) - (b.cards.locomotive ?? 0))
    .map((action) =>
      button(payment(atlas, action.cards), () => session.act(action), {
        "aria-label": `Pay ${cardsInWords(action.cards)}`,
      }),
    );
  return buttons.length > 0 && [h("small", {}, "Pay with:"), h("div.options", {}, buttons)];
}

/**
 * Sends an action that is not among the legal ones, so that the referee can say why.
 * @param {Choices} choices
 * @param {object} action
 */
function whyNot({ session }, action) {
  const ask = button("Why not?", () => session.act(action));
  return session.toAct && h("div.buttons", {}, h("span", {}, "You cannot do this now."), ask);
}

/**
 * The likeliest payment, for `whyNot`.
 * @param {Choices} choices
 * @param {string[]} colors
 */
function attempt({ view }, colors) {
  const held = Object.entries(view.hand ?? {}).filter(([color]) => color !== "locomotive");
  const [most] = held.sort((a, b) => b[1] - a[1]).at(0) ?? ["white"];
  return tally(colors.map((color) => (color === "gray" ? most : color)));
}

/**
 * @param {Choices} choices
 * @param {Europe["route"]} route
 */
function route(choices, route) {
  const { atlas, view, session } = choices;
  const holder = view.routes[route.id];
  const legal = choices.legal("claim_route").filter((action) => action.route === route.id);
  const claim = { type: "claim_route", route: route.id, cards: attempt(choices, carColors(route)) };
  return decision(
    atlas.name(route),
    { close: choices },
    h("p", {}, chips(atlas, carColors(route)), ` ${routeFacts(route)}.`),
    holder === undefined
      ? payments(choices, legal) || whyNot(choices, claim)
      : h("p", {}, `Held by ${seatName(session.game, holder)}.`),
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
  const built = Object.values(view.stations).filter((seat) => seat === session.seat).length;
  const cards = attempt(choices, Array(built + 1).fill("gray"));
  return decision(
    `A station in ${atlas.cities[id].name}`,
    { close: choices },
    h("p", {}, "At the end, it lends its owner one rival's route from this city, for tickets."),
    owner === undefined
      ? payments(choices, legal) || whyNot(choices, { type: "build_station", city: id, cards })
      : h("p", {}, `Built by ${seatName(session.game, owner)}.`),
  );
}

/** @param {Choices} choices */
function routeMenu(choices) {
  const { atlas } = choices;
  const ids = new Set(choices.legal("claim_route").map((action) => action.route));
  const buttons = [...ids].map((id) => {
    const route = atlas.routes[id];
    const label = [h("span", {}, atlas.name(route)), chips(atlas, carColors(route))];
    return button(label, () => choices.select("route", id), {
      "aria-label": `${atlas.name(route)}: ${routeFacts(route)}`,
      ...choices.pointing({ route: id }),
    });
  });
  return decision("Claim a route", { close: choices }, h("div.options.long", {}, buttons));
}

/** @param {Choices} choices */
function cityMenu(choices) {
  const ids = new Set(choices.legal("build_station").map((action) => action.city));
  const buttons = [...ids].map((id) =>
    button(choices.atlas.cities[id].name, () => choices.select("city", id)),
  );
  return decision("Build a station", { close: choices }, h("div.options.long.pairs", {}, buttons));
}

/** @param {Choices} choices */
function drawTickets(choices) {
  const { view, session } = choices;
  const count = Math.min(view.options.tickets_drawn, view.ticket_pile_size);
  const draw = () => session.act({ type: "draw_tickets" });
  return decision(
    "More tickets",
    { close: choices },
    h("p", {}, "A ticket that you keep and do not complete counts against you."),
    button(`Draw ${counted(count, "ticket")}`, draw, { class: "primary" }),
  );
}

/** @param {Choices} choices */
function keepTickets(choices) {
  const { view, session, rejected, atlas } = choices;
  const offered = view.offered_tickets ?? [];
  const kept = offered.map(({ id }) => id).filter((id) => !rejected.has(id));
  const least = Math.min(...choices.legal("keep_tickets").map(({ tickets }) => tickets.length));
  const rows = offered.map(({ id, joined }) => {
    const onchange = () => choices.toggleOffered(id);
    const pointing = choices.pointing({ ticket: id });
    const box = h("input", { type: "checkbox", checked: !rejected.has(id), onchange, ...pointing });
    return h("label.ticket", pointing, box, ticketFace(atlas, id, joined ? "joined" : ""));
  });
  const keep = () => session.act({ type: "keep_tickets", tickets: kept });
  const props = { key: "keep", class: "primary", disabled: kept.length < least };
  return decision(
    "Choose your tickets",
    {},
    rows,
    h(
      "div.buttons",
      {},
      h("span", {}, `Keep at least ${least}.`),
      button(`Keep ${counted(kept.length, "ticket")}`, keep, props),
    ),
  );
}

/**
 * @param {Choices} choices
 * @param {NonNullable<Europe["view"]["tunnel"]>} tunnel
 */
function tunnel(choices, { route, turned, extra, cards, seat }) {
  const { atlas, session, view } = choices;
  const [abandon] = choices.legal("abandon_tunnel");
  const fate = view.options.failed_tunnel === "lose_cards" ? "lose" : "take back";
  return decision(
    `Tunnel: ${atlas.name(atlas.routes[route])}`,
    { passive: !abandon },
    h("p", {}, chips(atlas, turned), ` Turned up: ${cardsInWords(tally(turned))}.`),
    h("p", {}, h("b", {}, `It costs ${counted(extra, "more card")}.`)),
    abandon
      ? [
          payments(choices, choices.legal("pay_tunnel")) || h("p", {}, "You cannot pay that."),
          button(`Abandon it, and ${fate} ${cardsInWords(cards)}`, () => session.act(abandon)),
        ]
      : h("small", {}, `${seatName(session.game, seat)} must pay or abandon it.`),
  );
}
