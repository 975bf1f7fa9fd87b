// Offering, joining and declining a rematch. A game's tokens work in its rematch too.

import { h } from "../dom.js";
import { client } from "../service.js";
import { carryOver, savedGame, saveGame } from "../storage.js";
import { button } from "../widgets.js";

/** @param {Session} session */
export function rematchButtons(session) {
  const { latest: game, seat } = session;
  if (game?.status !== "finished" || game.rematch === false) return null;
  const href = `#/game/${game.rematch_id}`;
  if (seat === undefined) return game.rematch_id && h("a.button", { href }, "See the rematch");
  const primary = { class: "primary" };
  if (!game.rematch_id) {
    return button(game.seats.length === 1 ? "Play again" : "Rematch", () => join(session), primary);
  }
  const joined = savedGame(game.rematch_id)?.seats.length;
  const answered = joined || savedGame(game.id)?.declined === game.rematch_id;
  return [
    !answered && button("Decline", () => decline(session, game, seat)),
    button(joined ? "Go to the rematch" : "Join the rematch", () => join(session), primary),
  ];
}

/**
 * Asks for every seat that this browser holds.
 * @param {Session} session
 */
function join(session) {
  session.run("Asking for a rematch…", async () => {
    const saved = /** @type {SavedGame} */ (savedGame(session.id));
    const { signal } = session.visit;
    const [game] = await Promise.all(
      saved.seats.map(({ token }) => client.rematch(session.id, { token, signal })),
    );
    carryOver(saved, /** @type {any} */ (game));
    location.hash = `#/game/${game.id}`;
  });
}

/**
 * @param {Session} session
 * @param {Game} game
 * @param {number} seat
 */
function decline(session, game, seat) {
  session.run("Declining…", async () => {
    await client.leave(/** @type {string} */ (game.rematch_id), seat, session.asSeat);
    saveGame(game, { declined: game.rematch_id });
  });
}
