// The player's tickets, and what everyone knows of each seat.

import { h } from "../dom.js";
import { seatHeading } from "../table/seats.js";
import { button, panel, scoreRow } from "../widgets.js";
import { counted, sentenceCase } from "../words.js";
import { joinedByStations, trainsNeeded } from "./network.js";
import { seatMark } from "./pieces.js";
import { turnInWords } from "./words.js";

/** @typedef {import("./choices.js").Choices} Choices */

/** @typedef {Europe["score"]["tickets"][number]} Scored */

/**
 * How one of the viewer's tickets stands: a class, and words.
 * @param {Choices} choices
 * @param {string} id
 */
function standing({ atlas, view }, id) {
  const trains = trainsNeeded(atlas, view, id);
  if (trains === 0) return ["completed", "✓ joined"];
  if (joinedByStations(atlas, view, id)) return ["completed", "✓ by a station"];
  return ["", trains === Infinity ? "needs a station" : `needs ${counted(trains, "train")}`];
}

/**
 * @param {Choices} choices
 * @param {string} id
 * @param {Scored} [scored] At the end.
 */
export function ticketFace(choices, id, scored) {
  const ticket = choices.atlas.tickets[id];
  const ended = scored?.completed ? ["completed", "✓ completed"] : ["missed", "✗ missed"];
  const [look, words] = scored ? ended : standing(choices, id);
  const sign = !scored ? "±" : scored.completed ? "+" : "−";
  return [
    h("span.name", {}, choices.atlas.name(ticket)),
    !scored && id === choices.newTicket && h("span.tag.new", {}, "new"),
    h("span.tag", { class: look }, words),
    h("b.points", {}, `${sign}${ticket.points}`),
  ];
}

/**
 * A ticket that shows itself on the map when it is pointed at or pressed.
 * @param {Choices} choices
 * @param {string} id
 * @param {Scored} [scored]
 */
export function ticketButton(choices, id, scored) {
  return button(ticketFace(choices, id, scored), () => choices.toggleTicket(id), {
    key: id,
    class: "ticket",
    "aria-pressed": choices.ticket === id,
    ...choices.pointing({ ticket: id }),
  });
}

/** @param {Choices} choices */
export function ticketsPanel(choices) {
  const { view, session } = choices;
  if (!view.tickets?.length || session.game.result) return null;
  return panel(
    "Your tickets",
    view.tickets.map(({ id }) => ticketButton(choices, id)),
  );
}

/**
 * A seat's route points, which open to each route.
 * @param {Choices} choices
 * @param {number} seat
 * @param {Content} label
 */
export function routesRow({ atlas, view }, seat, label) {
  const held = atlas.board.routes.filter(({ id }) => view.routes[id] === seat);
  const items = held.map((route) =>
    h(
      "p.item",
      {},
      `${atlas.name(route)}, ${counted(route.length, "train")}`,
      h("b", {}, route.points),
    ),
  );
  const points = held.reduce((sum, route) => sum + route.points, 0);
  const summary = typeof label === "string" && `${held.length} claimed`;
  return scoreRow(label, summary, points, items.length ? items : "No route is claimed.");
}

/** @param {Choices} choices */
export function playersPanel(choices) {
  const { view, session, atlas } = choices;
  if (session.game.result) return null;
  const rows = view.seats.map(({ trains, cards, tickets, stations }, seat) => {
    const facts = Object.entries({
      train: trains,
      card: cards,
      ticket: tickets,
      station: stations,
    });
    const turn = lastTurn(session, seat);
    const timer = turn.some(({ by }) => by === "timeout") ? "Out of time: a bot " : "";
    const last = timer + turnInWords(turn, atlas);
    const label = h(
      "div.player",
      { "data-seat": seat },
      seatMark(atlas, seat),
      h(
        "div",
        {},
        seatHeading(session, seat),
        h("small", {}, facts.map(([noun, count]) => counted(count, noun)).join(" · ")),
        last ? h("small.last-turn", {}, sentenceCase(last)) : null,
      ),
    );
    return routesRow(choices, seat, label);
  });
  const note = h("small", {}, "So far, only routes score. The rest is added at the end.");
  return panel("Players", h("div.scores", {}, rows), note);
}

/**
 * The events of a seat's latest turn.
 * @param {Session} session
 * @param {number} seat
 */
function lastTurn({ pastEvents }, seat) {
  const moves = pastEvents.filter(({ type }) => type === "action");
  const end = moves.map((move) => move.seat).lastIndexOf(seat) + 1;
  const continues = (/** @type {GameEvent | undefined} */ move) =>
    move?.seat === seat && move.effects.every(({ type }) => type !== "turn_started");
  let start = Math.max(end - 1, 0);
  while (continues(moves[start - 1])) start--;
  return moves.slice(start, end);
}
