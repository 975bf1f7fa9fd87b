// A link that opens a seat on another device, or in this browser after it has forgotten it.

import { carefulButton, setDialog } from "../dialogs.js";
import { h } from "../dom.js";
import { keepTokens, signOutOthers, tryToken } from "../keyring.js";
import { client } from "../service.js";
import { savedGame, saveGame } from "../storage.js";
import { button, shareLink } from "../widgets.js";
import { currentInvite } from "./invites.js";
import { message, notices } from "./messages.js";

const DAY = 86400;
const FORGETFUL = "This game may last for days, and Safari forgets a seat after a week away.";

/** @param {Session} session */
function heldSeat({ id, token }) {
  return savedGame(id)?.seats.find((held) => held.token === token);
}

/**
 * Who may make tokens for the seat. In an app's game, the seat itself may not.
 * @param {Session} session
 */
function tokenMaker({ game, asSeat, asHost, seat }) {
  if (seat === undefined) return null;
  return game.managed ? (game.seats[seat].joined ? null : asHost) : asSeat;
}

/**
 * @param {Session} session
 * @param {string} label
 */
export function seatLinkButton(session, label) {
  const [held, maker] = [heldSeat(session), tokenMaker(session)];
  if (!held || !maker) return null;
  return button(label, () => {
    const { id, game, visit } = session;
    let link = "";
    setDialog(visit, { title: "A link to your seat", content: () => seatLink(session, link) });
    session.run("Making a link…", async () => {
      // The last link may have ended since, on any device.
      const works = held.spare && (await tryToken(id, held.spare, visit.signal));
      const spare = works ? held.spare : await client.addDevice(id, held.seat, maker);
      keepTokens(game, [{ ...held, spare }]);
      saveGame(game, { reminded: true });
      const host = session.asHost?.token;
      const invite = host && game.status === "waiting" && currentInvite(session);
      link = ["#/seat", id, spare, host, invite].filter(Boolean).join("/");
    });
  });
}

/**
 * @param {Session} session
 * @param {string} link
 */
function seatLink(session, link) {
  const { asHost, visit } = session;
  const rights = asHost
    ? "see your cards, play for you and act as the host"
    : "see your cards and play for you";
  const signOut =
    "This browser keeps the seat, here and in any rematch. Its links stop working, and other " +
    "devices only watch.";
  return [
    link
      ? [
          h(
            "p",
            {},
            "Open it on your other device, or keep it in case this browser forgets the seat.",
          ),
          shareLink("Seat link", link),
          h("small", {}, `Keep it to yourself: whoever has it can ${rights}.`),
        ]
      : (notices(session) ?? h("p", { role: "status" }, "Making a link…")),
    h(
      "div.buttons",
      { key: "sign out" },
      carefulButton(visit, "Sign out my other devices", signOut, () => keepOnlyThis(session)),
    ),
  ];
}

/** @param {Session} session */
function keepOnlyThis(session) {
  const { id, game, seat, asSeat, asHost } = session;
  if (seat === undefined) return;
  const tokens = { seat, token: asSeat.token, host: asHost?.token, byHost: game.managed };
  session.run("Signing out…", async () => {
    await signOutOthers(id, tokens);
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
  const keep = slow && !game.result && seatLinkButton(session, "Keep a link");
  if (!keep || savedGame(game.id)?.reminded) return null;
  const dismiss = () => (saveGame(game, { reminded: true }), session.redraw());
  return message("announcement", FORGETFUL, dismiss, keep);
}
