// The time that is left: for this turn, or in each seat's bank.

import { classes, h } from "../dom.js";
import { serverNow } from "../service.js";
import { counted, countdown, duration } from "../words.js";

const HURRY_SECONDS = 10;

/**
 * A seat's time as of now, or null if it has no clock.
 * @param {Session} session
 * @param {number} seat
 */
export function secondsLeft({ latest: game, receivedAt }, seat) {
  const bank = game?.seats[seat].seconds_left ?? null;
  if (!game || bank === null || game.status !== "playing") return null;
  const running = game.to_act.includes(seat) && !game.paused;
  return Math.max(0, Math.ceil(bank - (running ? (performance.now() - receivedAt) / 1000 : 0)));
}

/**
 * The viewer's own bank if there is one, and otherwise the next deadline.
 * @param {Session} session
 */
export function turnClock(session) {
  const { latest, seat } = session;
  if (latest?.status !== "playing") return null;
  if (latest.paused) return h("div.clock", { key: "clock" }, "Paused");
  const deadline = latest.deadline && Math.ceil((Date.parse(latest.deadline) - serverNow()) / 1000);
  const seconds = (seat === undefined ? null : secondsLeft(session, seat)) ?? deadline;
  if (typeof seconds !== "number") return null;
  const props = { key: "clock", role: "timer", "aria-label": "Time left" };
  const look = classes({
    hurry: seconds <= HURRY_SECONDS,
    idle: seat !== undefined && !session.toAct,
  });
  return h("div.clock", { ...props, class: look }, countdown(Math.max(seconds, 0)));
}

/**
 * A game's rule about time, or nothing if it has none.
 * @param {Partial<Timing>} game
 */
export function timeRule({ clock, turn_seconds, forfeit_after_timeouts: limit }) {
  if (clock) {
    const gain = clock.increment_seconds
      ? `, and gains ${duration(clock.increment_seconds)} a turn`
      : "";
    return `Each player has ${duration(clock.initial_seconds)} in all${gain}. Whoever runs out forfeits.`;
  }
  if (!turn_seconds) return "";
  const forfeit = limit ? ` Whoever misses ${counted(limit, "turn")} in a row forfeits.` : "";
  return `A turn may take ${duration(turn_seconds)}. After that, a bot finishes it.${forfeit}`;
}
