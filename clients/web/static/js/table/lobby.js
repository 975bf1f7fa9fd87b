// A game that is waiting for its players.

import { h } from "../dom.js";
import { savedGame } from "../storage.js";
import { shareLink } from "../widgets.js";
import { counted, duration, seatName } from "../words.js";
import { seatLinks } from "./sharing.js";
import { notices } from "./status.js";

/**
 * @param {Session} session
 * @param {Ruleset} ruleset
 */
export function lobby(session, ruleset) {
  const { game, id } = session;
  const invite = savedGame(id)?.invite;
  const open = game.seats.filter((seat) => seat.open).length;
  return h(
    "section.sheet-of-paper",
    { key: "lobby" },
    h("p.eyebrow", {}, ruleset.name),
    h("h1", {}, open ? `Waiting for ${counted(open, "more player")}` : "Waiting for the rematch"),
    roster(game),
    h("p", {}, "The game starts as soon as everyone is here."),
    open > 0 && invite && shareLink("Invite link", `#/join/${id}/${invite}`),
    open > 0 && invite && isLocal() && h("small", {}, LOCAL_ONLY),
    notices(session),
    seatLinks(session),
  );
}

const LOCAL_ONLY =
  "This address works only on this computer. For friends elsewhere, serve Signalbox on an " +
  "address that they can reach, and put that in the link.";

function isLocal() {
  return ["localhost", "127.0.0.1", "[::1]"].includes(location.hostname);
}

/** @param {Game} game */
export function roster(game) {
  const rows = game.seats.map(({ open, ready }, seat) => {
    const here = !open && ready;
    const state = seat === game.you?.seat ? "You" : here ? "Ready" : "Waiting…";
    const name = h("span.name", {}, seatName(game, seat));
    return h("li", { class: here ? "here" : "absent" }, name, h("small", {}, state));
  });
  const timer = game.turn_seconds ? `Time for a turn: ${duration(game.turn_seconds)}` : null;
  return [h("ol.roster", { "aria-label": "Seats" }, rows), timer && h("small", {}, timer)];
}
