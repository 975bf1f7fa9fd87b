// Where a seat link leads. It keeps the link's tokens, and takes them out of the address.

import { checkHost, takeSeat } from "../keyring.js";
import { asRefusal, client } from "../service.js";
import { savedGame, saveGame } from "../storage.js";
import { deadEnd, loading } from "../widgets.js";

const STALE =
  "It was cut short, or its seat has a newer one. Make another on a device that has the seat.";

/**
 * @param {Visit} visit
 * @param {string} id
 * @param {string} token
 * @param {string[]} more In a host's link: the host's token, and the invite with its count.
 * @returns {Page}
 */
export function seatPage({ signal, redraw }, id, token, [host, invite, before]) {
  let problem = "";

  async function sitDown() {
    try {
      const game = await client.getGame(id, { token, signal });
      if (game.you) {
        takeSeat(game, { seat: game.you.seat, token, spare: token }, host);
        saveGame(game, { reminded: true });
        const newer = Number(before) >= (savedGame(id)?.invites_before ?? 0);
        if (invite && newer) saveGame(game, { invite, invites_before: Number(before) });
        await checkHost(id, signal);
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
