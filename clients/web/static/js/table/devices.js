// A link that opens a seat on another device, or in this browser after it has forgotten it.

import { carefulButton, setDialog } from "../dialogs.js";
import { h } from "../dom.js";
import { client } from "../service.js";
import { savedGame, saveGame, saveSeats } from "../storage.js";
import { button, shareLink } from "../widgets.js";
import { message, notices } from "./messages.js";

const DAY = 86400;
const FORGETFUL = "This game may last for days, and Safari forgets a seat after a week away.";

/** @param {Session} session */
function heldSeat({ id, seat }) {
  return savedGame(id)?.seats.find((held) => held.seat === seat);
}

/**
 * @param {Session} session
 * @param {string} label
 */
export function seatLinkButton(session, label) {
  return button(label, () => {
    const { id, game, visit } = session;
    setDialog(visit, { title: "A link to your seat", content: () => seatLink(session) });
    const held = heldSeat(session);
    if (!held || held.spare) return;
    session.run("Making a link…", async () => {
      const spare = await client.addDevice(id, held.seat, session.asSeat);
      saveSeats(game, [{ ...held, spare }], { reminded: true });
    });
  });
}

/** @param {Session} session */
function seatLink(session) {
  const { id, asHost, visit } = session;
  const spare = heldSeat(session)?.spare;
  if (!spare) return notices(session) ?? h("p", { role: "status" }, "Making a link…");
  const rights = asHost
    ? "see your cards, play for you and act as the host"
    : "see your cards and play for you";
  const signOut =
    "This browser keeps the seat. Its links stop working, and other devices only watch.";
  return [
    h("p", {}, "Open it on your other device, or keep it in case this browser forgets the seat."),
    shareLink("Seat link", ["#/seat", id, spare, asHost?.token].filter(Boolean).join("/")),
    h("small", {}, `Keep it to yourself: whoever has it can ${rights}.`),
    h(
      "div.buttons",
      {},
      carefulButton(visit, "Sign out my other devices", signOut, () => keepOnlyThis(session)),
    ),
  ];
}

/** @param {Session} session */
function keepOnlyThis(session) {
  const seat = /** @type {number} */ (session.seat);
  session.run("Signing out…", async () => {
    const token = await client.replaceToken(session.id, seat, session.asSeat);
    saveSeats(session.game, [{ seat, token }]);
    session.visit.reopen();
  });
}

/**
 * In a slow game, a browser's storage may not last from one turn to the next.
 * @param {Session} session
 */
export function keepSeatReminder(session) {
  const { game } = session;
  const slow = (game.clock?.initial_seconds ?? game.turn_seconds ?? 0) >= DAY;
  if (!slow || game.result || !heldSeat(session) || savedGame(game.id)?.reminded) return null;
  const dismiss = () => (saveGame(game, { reminded: true }), session.redraw());
  return message("announcement", FORGETFUL, dismiss, seatLinkButton(session, "Keep a link"));
}
