// The player's tickets, and what everyone knows of each seat.

import { h } from "../dom.js";
import { seatHeading } from "../table/seats.js";
import { button, panel } from "../widgets.js";
import { counted, sentenceCase } from "../words.js";
import { seatMark } from "./pieces.js";
import { turnInWords } from "./words.js";

/** @typedef {import("./choices.js").Choices} Choices */

/**
 * @param {import("./atlas.js").Atlas} atlas
 * @param {string} id
 * @param {"" | "joined" | "completed" | "missed"} state
 */
export function ticketFace(atlas, id, state) {
  const ticket = atlas.tickets[id];
  const sign = { "": "", joined: "", completed: "+", missed: "−" }[state];
  const mark = state === "missed" ? "✗" : "✓";
  return [
    h("span.name", {}, atlas.name(ticket)),
    state && h("span.tag", { class: state }, `${mark} ${state}`),
    h("b.points", {}, `${sign}${ticket.points}`),
  ];
}

/**
 * A ticket that shows itself on the map when it is pointed at or pressed.
 * @param {Choices} choices
 * @param {string} id
 * @param {Parameters<typeof ticketFace>[2]} state
 */
export function ticketButton(choices, id, state) {
  return button(ticketFace(choices.atlas, id, state), () => choices.toggleTicket(id), {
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
  const rows = view.tickets.map(({ id, joined }) =>
    ticketButton(choices, id, joined ? "joined" : ""),
  );
  return panel("Your tickets", rows);
}

/** @param {Choices} choices */
export function playersPanel({ view, session, atlas }) {
  if (session.game.result) return null;
  const rows = view.seats.map(({ score, trains, cards, tickets, stations }, seat) => {
    const facts = Object.entries({
      train: trains,
      card: cards,
      ticket: tickets,
      station: stations,
    });
    const last = turnInWords(lastTurn(session, seat), atlas);
    return h(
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
      h("b.points", {}, score),
    );
  });
  return panel("Players", rows);
}

/**
 * The events of a seat's latest turn.
 * @param {Session} session
 * @param {number} seat
 */
function lastTurn({ events, game }, seat) {
  const moves = events.filter(({ type, version }) => type === "action" && version <= game.version);
  const end = moves.map((move) => move.seat).lastIndexOf(seat) + 1;
  const continues = (/** @type {GameEvent | undefined} */ move) =>
    move?.seat === seat && move.effects.every(({ type }) => type !== "turn_started");
  let start = Math.max(end - 1, 0);
  while (continues(moves[start - 1])) start--;
  return moves.slice(start, end);
}
