// The table's menu: the viewer's settings, their seat, and what a host can do.

import { carefulButton, dialogButton, setDialog, topic } from "../dialogs.js";
import { h } from "../dom.js";
import { client } from "../service.js";
import { chooseSeat, confirmsMoves, saveConfirmsMoves, savedGame } from "../storage.js";
import { button, checkbox, shareLink } from "../widgets.js";
import { duration, seatName } from "../words.js";
import { seatLinkButton } from "./devices.js";
import { CHANGED, costOfLeaving, leave, needsThisHost } from "./leaving.js";

const EXTRA_SECONDS = 60;

/** @param {Session} session */
export function menuButton(session) {
  return dialogButton(session.visit, "Menu", "This table", () => [
    session.seat !== undefined && confirmSetting(session),
    section("Your seat", seatButtons(session)),
    section("As the host", hostButtons(session)),
    session.game.spectators && shareLink("Spectator link", `#/game/${session.id}`),
    h(
      "div.buttons.quiet",
      {},
      h("a.button", { href: "#/" }, "Your games"),
      session.seat !== undefined &&
        session.game.spectators &&
        h("a.button", { href: `#/watch/${session.id}` }, "Watch as a spectator"),
      h("a.button", { href: "docs" }, "API docs"),
    ),
  ]);
}

/**
 * @param {string} title
 * @param {Content[]} controls
 */
function section(title, controls) {
  return controls.some(Boolean) && topic(title, h("div.buttons", {}, controls));
}

/** @param {Session} session */
function confirmSetting(session) {
  const label = ["Confirm my moves", h("small", {}, "Otherwise only a costly move asks first.")];
  return checkbox(label, confirmsMoves(), () => {
    saveConfirmsMoves(!confirmsMoves());
    session.redraw();
  });
}

/** @param {Session} session */
function seatButtons(session) {
  const { id, latest: game, seat, visit } = session;
  if (!game) return [];
  const others = [...new Set(savedGame(id)?.seats.map((held) => held.seat))]
    .filter((other) => other !== seat)
    .map((other) => button(`Play as ${seatName(game, other)}`, () => playAs(session, other)));
  if (seat === undefined) return others;
  const playing = game.status === "playing" && !game.seats[seat].forfeited;
  const resign = () => session.run("Resigning…", () => client.resign(id, seat, session.asSeat));
  const resigning =
    game.seats.length === 1
      ? "The game ends here."
      : "You rank below those who play on. While they do, a bot plays your seat.";
  return [
    ...others,
    seatLinkButton(session, "Use another device"),
    playing && carefulButton(visit, "Resign", resigning, resign),
    playing && leaveButton(session),
  ];
}

/** @param {Session} session */
function hostButtons(session) {
  const { id, latest: game, asHost } = session;
  if (!game || !asHost || game.status === "finished") return [];
  const timed = game.status === "playing" && Boolean(game.clock || game.turn_seconds);
  /** @type {(label: string, request: () => Promise<unknown>) => Tag} */
  const order = (label, request) =>
    button(label, () => {
      setDialog(session.visit, null);
      session.run(`${label}…`, request);
    });
  const extra = Math.max(EXTRA_SECONDS, game.turn_seconds ?? 0);
  const gifts = game.seats.flatMap(({ bot, forfeited }, seat) => {
    if (!timed || bot || forfeited || !(game.clock || game.to_act.includes(seat))) return [];
    const label = `Give ${seatName(game, seat)} ${duration(extra)}`;
    return order(label, () => client.addTime(id, seat, extra, asHost));
  });
  return [
    timed && !game.paused && order("Pause the clock", () => client.pause(id, asHost)),
    timed && game.paused && order("Resume the clock", () => client.resume(id, asHost)),
    ...gifts,
    callOffButton(session),
  ];
}

/** @param {Session} session */
export function callOffButton(session) {
  const { id, asHost, visit } = session;
  if (!asHost) return null;
  const abort = () => session.run("Calling it off…", () => client.abort(id, asHost));
  return carefulButton(visit, "Call the game off", "It ends for everyone, and nobody wins.", abort);
}

/**
 * @param {Session} session
 * @param {string} [label]
 */
export function leaveButton(session, label = "Leave") {
  const { latest: game, seat, visit } = session;
  if (!game || seat === undefined || needsThisHost(game)) return null;
  return carefulButton(visit, label, costOfLeaving(game), () =>
    session.run("Leaving…", async () => {
      // The stream hears of it first, and may open the page again.
      const left = await leave(game, (held) => held === seat, new AbortController().signal);
      if (left) location.hash = "#/";
      else session.notice = CHANGED;
    }),
  );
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
