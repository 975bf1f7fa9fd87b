// A game that has not started: who is here, and what its host can do about who is not.

import { carefulButton } from "../dialogs.js";
import { h } from "../dom.js";
import { usualBot } from "../rulesets.js";
import { client } from "../service.js";
import { savedGame, saveGame } from "../storage.js";
import { button, shareLink } from "../widgets.js";
import { counted, seatName, seatNames } from "../words.js";
import { timeRule } from "./clock.js";
import { keepSeatReminder } from "./devices.js";
import { callOffButton, leaveButton } from "./menu.js";
import { notices } from "./messages.js";

const LOCAL_ONLY =
  "This address works only on this computer. For friends elsewhere, serve Signalbox on an " +
  "address that they can reach, and put that in the link.";
const NEEDS_INVITE =
  "You are watching. To take an open seat you need the invite link: ask the host for it.";

/**
 * @param {Session} session
 * @param {Ruleset} ruleset
 */
export function lobby(session, ruleset) {
  const { game, seat } = session;
  const unready = seat !== undefined && !game.seats[seat].ready;
  return h(
    "section.sheet-of-paper",
    { key: "lobby" },
    h("p.eyebrow", {}, `${ruleset.name}${game.rematch_of ? ": rematch" : ""}`),
    h("h1", { tabindex: -1, "data-prompt": true }, waitingFor(game, seat)),
    roster(game, (other) => seatControls(session, ruleset, other)),
    invitation(session),
    notices(session),
    [...session.underWay].map((doing) => h("p.doing", { role: "status" }, doing)),
    unready ? readyButton(session, seat) : h("p", {}, "The game starts when everyone is ready."),
    keepSeatReminder(session),
    h(
      "div.buttons.quiet",
      {},
      leaveButton(session, unready && game.rematch_of ? "Decline" : "Leave"),
      callOffButton(session),
    ),
  );
}

/**
 * @param {Game} game
 * @param {number | undefined} own
 */
function waitingFor(game, own) {
  const open = game.seats.filter((seat) => seat.open).length;
  const late = [...game.seats.keys()].filter((seat) => seat !== own && !game.seats[seat].ready);
  if (open) return `Waiting for ${counted(open, "more player")}`;
  return late.length ? `Waiting for ${seatNames(game, late)}` : "Everyone is here";
}

/**
 * @param {Session} session
 * @param {number} seat
 */
function readyButton(session, seat) {
  const { id, game } = session;
  const last = game.seats.every(({ ready, open }, other) => other === seat || (ready && !open));
  const label = last
    ? "Start the game"
    : session.asHost
      ? "Start once everyone is here"
      : "I am ready";
  const ready = () => session.run("Starting…", () => client.readySeat(id, seat, session.asSeat));
  return button(label, ready, { class: last || game.rematch_of ? "primary large" : null });
}

/** @param {Session} session */
function invitation(session) {
  const { id, game, seat, asHost } = session;
  if (!game.seats.some(({ open }) => open)) return null;
  const invite = savedGame(id)?.invite;
  const href = `#/join/${id}/${invite}`;
  const replace = () =>
    asHost &&
    session.run("Replacing the invite…", async () => {
      saveGame(game, { invite: await client.replaceInvite(id, asHost) });
    });
  if (!invite && !asHost) return seat === undefined && h("p", {}, NEEDS_INVITE);
  const local = ["localhost", "127.0.0.1", "[::1]"].includes(location.hostname);
  const replacing = "The old link stops working. Those who have a seat keep it.";
  return [
    invite && shareLink("Invite link", href),
    invite && local && h("small", {}, LOCAL_ONLY),
    h(
      "div.buttons.quiet",
      { key: "invite" },
      invite && seat === undefined && h("a.button", { href }, "Take a seat"),
      asHost && carefulButton(session.visit, "Replace the invite", replacing, replace),
    ),
  ];
}

/**
 * @param {Session} session
 * @param {Ruleset} ruleset
 * @param {number} seat
 */
function seatControls(session, ruleset, seat) {
  const { id, game, asHost, seat: own } = session;
  const { open, ready, bot } = game.seats[seat];
  if (seat === own || bot) return null;
  const name = seatName(game, seat);
  // In a rematch, anyone who is ready may start without those who are not.
  const asPlayer = game.rematch_of && own !== undefined && game.seats[own].ready && session.asSeat;
  const caller = asHost || asPlayer;
  const fill = () =>
    caller &&
    session.run("Seating a bot…", () => client.seatBot(id, seat, usualBot(ruleset), caller));
  const remove = () => asHost && session.run("Removing…", () => client.leave(id, seat, asHost));
  const removal = `${name} loses the seat. Replace the invite too, or they can join again.`;
  if (caller && open) return button("Give to a bot", fill);
  if (caller && !ready) {
    return carefulButton(session.visit, "Play without", `A bot takes the seat of ${name}.`, fill);
  }
  return asHost && carefulButton(session.visit, "Remove", removal, remove);
}

/**
 * @param {Game} game
 * @param {(seat: number) => Content} [controls]
 */
export function roster(game, controls) {
  const rows = game.seats.map(({ open, ready }, seat) => {
    const here = !open && ready;
    const state = seat === game.you?.seat ? "You" : here ? "Ready" : !open && "Not ready yet";
    const who = h("div", {}, h("span.name", {}, seatName(game, seat)), h("small", {}, state));
    // A button must not outlast the player whom it was meant for.
    const key = `${seat} ${game.seats[seat].name}`;
    return h("li", { key, class: here ? "here" : "absent" }, who, controls?.(seat) || null);
  });
  const rule = timeRule(game);
  return [h("ol.roster", { "aria-label": "Seats" }, rows), rule ? h("small", {}, rule) : null];
}
