// What everyone knows of each seat.

import { h } from "../dom.js";
import { seatHeading } from "../table/seats.js";
import { inTurn } from "../table/story.js";
import { panel } from "../widgets.js";
import { counted, sentenceCase } from "../words.js";
import { seatMark } from "./pieces.js";
import { routesRow } from "./scores.js";
import { deed, endsTurn } from "./words.js";

/** @typedef {import("./choices.js").Choices} Choices */

/** @param {Choices} choices */
export function playersPanel(choices) {
  const { view, session, atlas } = choices;
  if (session.game.result) return null;
  const rows = view.seats.map(({ trains, cards, tickets, stations, score }, seat) => {
    const facts = [counted(trains, "train"), counted(cards, "card"), counted(tickets, "ticket")];
    if (atlas.has.stations) facts.push(counted(stations, "station"));
    const turn = lastTurn(session, seat);
    const timer = turn.some(({ by }) => by === "timeout") ? "Out of time: a bot " : "";
    const last = turn.length > 0 && timer + inTurn(turn.map((move) => deed(move, atlas)));
    const label = h(
      "div.player",
      { "data-seat": seat },
      seatMark(atlas, seat),
      h(
        "div",
        {},
        seatHeading(session, seat),
        h("small", {}, facts.join(" · ")),
        last && h("small.last-turn", {}, sentenceCase(last)),
      ),
    );
    return routesRow(choices, seat, label, score);
  });
  const note = h("small", {}, "These are route points, which is all that rivals can see.");
  return panel("Players", h("div.scores", {}, rows), note);
}

/**
 * The events of a seat's latest turn.
 * @param {Session} session
 * @param {number} seat
 */
export function lastTurn({ pastEvents }, seat) {
  const moves = pastEvents.filter(({ type }) => type === "action");
  const end = moves.findLastIndex((move) => move.seat === seat) + 1;
  let start = Math.max(end - 1, 0);
  while (moves[start - 1]?.seat === seat && !endsTurn(moves[start - 1])) start--;
  return moves.slice(start, end);
}
