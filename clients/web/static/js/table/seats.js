// What a list of players shows of each, in either game.

import { h } from "../dom.js";
import { seatName } from "../words.js";

/**
 * The seat's name, and words for its part in the game just now.
 * @param {Session} session
 * @param {number} seat
 */
export function seatHeading({ game, seat: own }, seat) {
  const { name, bot } = game.seats[seat];
  const won = game.seats.length > 1 && game.result?.winners.includes(seat);
  return h(
    "span.who",
    {},
    h("span.name", {}, seatName(game, seat)),
    seat === own && h("span.tag", {}, "you"),
    name && bot && h("span.tag", {}, "bot"),
    game.to_act.includes(seat) && h("span.tag.due", {}, "to play"),
    won && h("span.tag.due", {}, "winner"),
  );
}
