// Announces, beside the board, what has happened since the viewer's last move and must be noticed.

import { h } from "../dom.js";
import { seatName } from "../words.js";
import { keepSeatReminder } from "./devices.js";
import { seatEvent } from "./log.js";
import { message } from "./messages.js";

const MOST_ITEMS = 3;
const ANNOUNCED = ["seat_left", "seat_forfeited", "time_added"];

/**
 * @param {Session} session
 * @param {Table} table
 */
export function news(session, table) {
  const { game, seat, events } = session;
  if (session.replay.game) return null;
  const since = events.slice(seat === undefined ? -2 * game.seats.length : lastOwnMove(session));
  /** The latest of each kind, so that a run of timeouts is told once. @type {Map<string, string>} */
  const items = new Map();
  for (const event of since.filter(({ version }) => version > session.newsRead)) {
    const told = {
      [event.seat === seat ? "own timer" : "timer"]: timerMove(session, table, event),
      [event.type]: ANNOUNCED.includes(event.type) && seatEvent(game, event),
      game: !game.result && table.news(event),
    };
    for (const [kind, words] of Object.entries(told)) if (words) items.set(kind, words);
  }
  if (items.size === 0) return keepSeatReminder(session);
  const lines = [...items.values()].slice(-MOST_ITEMS).map((words) => h("p", {}, words));
  return message("announcement", lines, () => session.change({ newsRead: game.version }));
}

/** @param {Session} session */
function lastOwnMove({ events, seat }) {
  const own = events.map((event) => event.seat === seat && event.by === "player");
  return Math.max(own.lastIndexOf(true), 0);
}

/**
 * @param {Session} session
 * @param {Table} table
 * @param {GameEvent} event
 */
function timerMove({ game, seat }, table, event) {
  if (event.by !== "timeout" || event.seat === null) return null;
  const [whose, whom] =
    event.seat === seat
      ? ["Your time", "you"]
      : [`The time of ${seatName(game, event.seat)}`, "them"];
  return `${whose} ran out, and a bot moved for ${whom}: it ${table.deed(event)}.`;
}
