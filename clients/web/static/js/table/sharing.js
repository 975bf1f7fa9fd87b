// The spectator link, and the ways to change who this tab is.

import { h } from "../dom.js";
import { chooseSeat, savedGame } from "../storage.js";
import { button, shareLink } from "../widgets.js";
import { seatName } from "../words.js";

/** @param {Session} session */
export function seatLinks(session) {
  const { id, game, seat } = session;
  const others = savedGame(id)?.seats.filter((held) => held.seat !== seat) ?? [];
  const seated = seat !== undefined;
  return [
    shareLink("Spectator link", `#/game/${id}`),
    h(
      "div.buttons.quiet",
      { key: "seats" },
      others.map((held) =>
        button(`Play as ${seatName(game, held.seat)}`, () => playAs(session, held.seat)),
      ),
      seated && h("a.button", { href: `#/watch/${id}` }, "Watch as a spectator"),
      seated && session.latest?.status !== "finished" && button("Leave", () => leave(session)),
    ),
  ];
}

/**
 * @param {Session} session
 * @param {number} seat
 */
function playAs({ id, visit }, seat) {
  chooseSeat(id, seat);
  if (location.hash === `#/game/${id}`) visit.reopen();
  else location.hash = `#/game/${id}`;
}

/** @param {Session} session */
function leave(session) {
  const started = session.game.status === "playing";
  const outcome = started ? "A bot will finish the game for you." : "Someone else may take it.";
  if (confirm(`Give up your seat? ${outcome}`)) session.leave();
}
