// A game that has not started: who is here, and what its host can do about who is not.

import { carefulButton } from "../dialogs.js";
import { h } from "../dom.js";
import { usualBot } from "../rulesets.js";
import { client } from "../service.js";
import { saveGame } from "../storage.js";
import { button, shareLink } from "../widgets.js";
import { seatName } from "../words.js";
import { timeRule } from "./clock.js";
import { keepSeatReminder } from "./devices.js";
import { currentInvite, invitesReplaced } from "./invites.js";
import { callOffButton, leaveButton } from "./menu.js";
import { notices } from "./messages.js";
import { headline, seatEvent } from "./story.js";

const LOCAL_ONLY =
  "This address works only on this computer. For friends elsewhere, serve Signalbox on an " +
  "address that they can reach, and put that in the link.";
const HOST_INVITES = "Only the host can make a link to an open seat.";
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
    h(
      "h1",
      { tabindex: -1, "data-prompt": true },
      headline(game, seat === undefined ? [] : [seat]),
    ),
    roster(game, (other) => seatControls(session, ruleset, other)),
    departures(session),
    invitation(session),
    notices(session),
    session.doing && h("p.doing", { role: "status" }, session.doing),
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
 * Who was expected at this table and is not there.
 * @param {Session} session
 */
function departures(session) {
  const { game, events, former } = session;
  return game.seats.map(({ open, bot }, seat) => {
    const gone = events.findLast((event) => event.seat === seat && event.type === "seat_left");
    const leaver =
      former?.seats[seat].left &&
      `${seatName(former, seat)} left the last game, so a bot has that seat.`;
    const words = leaver || ((open || bot) && gone && seatEvent(session.castAt(gone), gone));
    return words ? h("p.absence", {}, words) : null;
  });
}

/**
 * @param {Session} session
 * @param {number} seat
 */
function readyButton(session, seat) {
  const { id, game } = session;
  const last = game.seats.every(({ ready, open }, other) => other === seat || (ready && !open));
  // A host who was ready early would have no say in who joins last.
  const early = !last && Boolean(session.asHost) && game.seats.some(({ open }) => open);
  const ready = () => session.run("Starting…", () => client.readySeat(id, seat, session.asSeat));
  const label = last || early ? "Start the game" : "I am ready";
  return button(label, ready, { class: "primary large", disabled: early });
}

/** @param {Session} session */
function invitation(session) {
  const { id, game, seat, asHost, events, visit } = session;
  if (game.managed || !game.seats.some(({ open }) => open)) return null;
  const invite = currentInvite(session);
  const href = `#/join/${id}/${invite}`;
  const replace = () =>
    asHost &&
    session.run("Making an invite…", async () => {
      const invites_before = invitesReplaced(events) + 1;
      saveGame(game, { invite: await client.replaceInvite(id, asHost), invites_before });
    });
  if (!invite && !asHost) return h("p", {}, seat === undefined ? NEEDS_INVITE : HOST_INVITES);
  const local = ["localhost", "127.0.0.1", "[::1]"].includes(location.hostname);
  const replacing = "Any earlier link stops working. Those who have a seat keep it.";
  const label = invite ? "Replace the invite" : "Make a new invite";
  return [
    invite && shareLink("Invite link", href),
    invite && local && h("small", {}, LOCAL_ONLY),
    h(
      "div.buttons.quiet",
      { key: "invite" },
      invite && seat === undefined && h("a.button", { href }, "Take a seat"),
      asHost && carefulButton(visit, label, replacing, replace),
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
  const mayStart = game.rematch_of && !game.managed && own !== undefined && game.seats[own].ready;
  const asPlayer = mayStart && session.asSeat;
  const caller = asHost || asPlayer;
  const fill = () =>
    caller &&
    session.run("Seating a bot…", () => client.seatBot(id, seat, usualBot(ruleset), caller));
  const remove = () => asHost && session.run("Removing…", () => client.leave(id, seat, asHost));
  const removal = `${name} loses the seat. Replace the invite too, or they can join again.`;
  if (caller && open) {
    const loss = "A friend who is about to join loses this seat, and it cannot be opened again.";
    return carefulButton(session.visit, "Give to a bot", loss, fill);
  }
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
