// What stays in view on any screen: whose turn it is, the time, the scores and the rivals' moves.

import { classes, h } from "../dom.js";
import { figure, seatName } from "../words.js";
import { turnClock } from "./clock.js";
import { seatsByRank } from "./seats.js";
import { headline, inTurn, mover } from "./story.js";

const MOST_DEEDS = 2;

/**
 * @param {Session} session
 * @param {Table} table
 */
export function liveBar(session, table) {
  const { game, seat, toAct } = session;
  const title = session.replay.game ? "Replay" : headline(game, seat === undefined ? [] : [seat]);
  const latest = game.result ? "" : lastMoves(session, table);
  return h(
    "div.bar",
    { key: "bar" },
    h(
      "div.turn",
      {},
      h("h1", { class: classes({ yours: toAct }), title, "aria-live": "polite" }, title),
      turnClock(session),
    ),
    h(
      "div.standing",
      {},
      h("ul.live-scores", { "aria-label": "Scores" }, scores(session)),
      h("p.last-move", { title: latest }, latest),
    ),
  );
}

/**
 * The scores that everyone can see, and the viewer's with what only they know.
 * @param {Session} session
 */
function scores({ game, seat: own }) {
  const seats = seatsByRank(game).sort((a, b) => Number(b === own) - Number(a === own));
  return seats.map((seat) => {
    const known = seat === own && !game.result ? game.you?.progress?.score.total : undefined;
    const { score } = game.seats[seat];
    return h(
      "li",
      { key: seat, class: classes({ own: seat === own }) },
      h("span", {}, seat === own ? "You" : seatName(game, seat)),
      h("b", {}, figure(score)),
      known !== undefined &&
        known !== score &&
        h("i", { title: "Your total if the game ended now" }, `(${figure(known)} in all)`),
    );
  });
}

/**
 * What each rival did last, the latest first. Alone, what the player did.
 * @param {Session} session
 * @param {Table} table
 */
function lastMoves(session, table) {
  const { game, seat: own } = session;
  const moves = session.pastEvents.filter(({ type }) => type === "action");
  /** @type {Map<number | null, GameEvent[]>} */
  const turns = new Map();
  for (let end = moves.length; end > 0 && turns.size < game.seats.length;) {
    const { seat, by } = moves[end - 1];
    const same = (/** @type {number} */ at) => moves[at]?.seat === seat && moves[at].by === by;
    let start = end - 1;
    while (same(start - 1) && !table.endsTurn(moves[start - 1])) start--;
    if (!turns.has(seat)) turns.set(seat, moves.slice(start, end).slice(-MOST_DEEDS));
    end = start;
  }
  if (game.seats.length > 1) turns.delete(own ?? null);
  const told = [...turns.values()].map((turn) => {
    const [first] = turn;
    const who =
      first.seat === own && first.by === "player" ? "You" : mover(session.castAt(first), first);
    return `${who} ${inTurn(turn.map((move) => table.deed(move)))}.`;
  });
  return told.join(" ");
}
