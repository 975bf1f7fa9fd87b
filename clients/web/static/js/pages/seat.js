// Where a seat link leads. It keeps the link's tokens, and takes them out of the address.

import { asRefusal, client } from "../service.js";
import { saveSeats } from "../storage.js";
import { deadEnd, loading } from "../widgets.js";

const STALE =
  "It was cut short, or its seat has a newer one. Make another on a device that has the seat.";

/**
 * @param {Visit} visit
 * @param {string} id
 * @param {string} token
 * @param {string} [host]
 * @returns {Page}
 */
export function seatPage({ signal, redraw }, id, token, host) {
  let problem = "";

  async function sitDown() {
    try {
      const game = await client.getGame(id, { token, signal });
      if (game.you) {
        const more = host ? { host } : {};
        saveSeats(game, [{ seat: game.you.seat, token, spare: token }], {
          ...more,
          reminded: true,
        });
        return location.replace(`#/game/${id}`);
      }
      problem = STALE;
    } catch (error) {
      const { code, message } = asRefusal(error);
      problem = code === "invalid_token" ? STALE : message;
    }
    redraw();
  }

  sitDown();
  return () => ({ body: problem ? deadEnd("This link does not work", problem) : loading() });
}
