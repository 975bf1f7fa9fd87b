// What a list of players shows of each, in either game.

import { h } from "../dom.js";
import { countdown, seatName } from "../words.js";
import { secondsLeft } from "./clock.js";

/**
 * The seat's name, and words for its part in the game just now.
 * @param {Session} session
 * @param {number} seat
 */
export function seatHeading(session, seat) {
  const { game } = session;
  const { name, bot, left, forfeited } = game.seats[seat];
  const gone = left
    ? "left"
    : forfeited && { resigned: "resigned", timed_out: "out of time" }[forfeited];
  const won = game.seats.length > 1 && game.outcome?.ranks?.[seat] === 1 && !gone;
  const bank = gone ? null : secondsLeft(session, seat);
  return h(
    "span.who",
    {},
    h("span.name", {}, seatName(game, seat)),
    seat === session.seat && h("span.tag", {}, "you"),
    gone
      ? h("span.tag", {}, game.outcome ? gone : `${gone}: a bot plays`)
      : name && bot && h("span.tag", {}, "bot"),
    game.to_act.includes(seat) && h("span.tag.due", {}, "to play"),
    won && h("span.tag.due", {}, "winner"),
    bank !== null && h("span.tag.bank", { title: "Time left" }, countdown(bank)),
  );
}

/**
 * The seats from first to last once the game has ended, and in their own order before.
 * @param {Game} game
 */
export function seatsByRank({ seats, outcome }) {
  const ranks = outcome?.ranks;
  return [...seats.keys()].sort((a, b) => (ranks ? ranks[a] - ranks[b] : 0));
}
