// The player's tickets, and how each stands.

import { h } from "../dom.js";
import { button, panel } from "../widgets.js";
import { counted, listed, signed } from "../words.js";

/** @typedef {import("./choices.js").Choices} Choices */
/** @typedef {Europe["progress"]["tickets"][number]} Ticket */
/** @typedef {Europe["score"]["tickets"][number]} Scored */

/**
 * A class, and words.
 * @param {Ticket} ticket
 */
function standing({ completed, borrowed, enough_trains, trains_needed, station_cities }) {
  if (completed) return ["completed", borrowed.length ? "✓ by a station" : "✓ joined"];
  const needs = `needs ${counted(trains_needed ?? 0, "train")}`;
  if (enough_trains) return ["", needs];
  const { length } = station_cities;
  if (length) return ["blocked", `needs ${length > 1 ? `${length} stations` : "a station"}`];
  return ["missed", trains_needed === null ? "cut off" : `${needs}: too many`];
}

/**
 * What the way asks of stations.
 * @param {Choices} choices
 * @param {Ticket} ticket
 */
function note({ atlas }, { tickets_lost, station_cities, borrowed, completed }) {
  const places = (/** @type {string[]} */ ids) => listed(ids.map((id) => atlas.cities[id].name));
  const lost = listed(tickets_lost.map((id) => atlas.ticketName(id)));
  if (lost) return `It takes the station from ${lost}.`;
  if (station_cities.length) return `Build in ${places(station_cities)}.`;
  return (
    !completed &&
    borrowed.length > 0 &&
    `By way of your station in ${places(borrowed.map(({ city }) => city))}.`
  );
}

/**
 * @param {Choices} choices
 * @param {Ticket | Scored} ticket
 */
export function ticketFace(choices, ticket) {
  const { id, completed } = ticket;
  const scored = "points" in ticket;
  const ended = completed ? ["completed", "✓ completed"] : ["missed", "✗ missed"];
  const [look, words] = scored ? ended : standing(ticket);
  const more = !scored && note(choices, ticket);
  return [
    h("span.name", {}, choices.atlas.ticketName(id), more && h("small", {}, more)),
    !scored && id === choices.newTicket && h("span.tag.new", {}, "new"),
    h("span.tag", { class: look }, words),
    h("b.points", {}, scored ? signed(ticket.points) : `±${choices.atlas.tickets[id].points}`),
  ];
}

/**
 * A ticket that lights its way on the map when it is pointed at or pressed.
 * @param {Choices} choices
 * @param {Ticket | Scored} ticket
 */
export function ticketButton(choices, ticket) {
  const { id } = ticket;
  return button(ticketFace(choices, ticket), () => choices.toggleTicket(id), {
    key: id,
    class: "ticket",
    "aria-pressed": choices.ticket === id,
    ...choices.pointing({ ticket: id }),
  });
}

/**
 * Those held, the unfinished first.
 * @param {Choices} choices
 */
function held(choices) {
  return (choices.session.game.result ? [] : choices.tickets)
    .filter(({ offered }) => !offered)
    .sort((a, b) => Number(a.completed) - Number(b.completed))
    .map((ticket) => ticketButton(choices, ticket));
}

/** @param {Choices} choices */
export function ticketsPanel(choices) {
  const tickets = held(choices);
  return tickets.length > 0 && panel("Your tickets", tickets);
}

/**
 * On a phone, the panel is a screen away. This row stays with the cards.
 * @param {Choices} choices
 */
export function ticketStrip(choices) {
  const tickets = held(choices);
  return (
    tickets.length > 0 &&
    h("div.ticket-strip", { role: "group", "aria-label": "Tickets at a glance" }, tickets)
  );
}
