// Announces, beside the board, what has happened since the viewer's last move and must be noticed.

import { h } from "../dom.js";
import { seatName } from "../words.js";
import { keepSeatReminder } from "./devices.js";
import { message } from "./messages.js";
import { inTurn, seatEvent } from "./story.js";

const MOST_ITEMS = 4;
const MOST_DEEDS = 3;
const ANNOUNCED = ["seat_left", "seat_forfeited", "taken_back", "time_added"];

/**
 * @param {Session} session
 * @param {Table} table
 */
export function news(session, table) {
  const { latest: game, seat, pastEvents } = session;
  if (game?.status !== "playing") return null;
  const start = pastEvents.findIndex(({ effects }) =>
    effects.some(({ type }) => type === "game_started"),
  );
  const own = pastEvents.findLastIndex((event) => event.seat === seat && event.by === "player");
  const recent = seat === undefined ? pastEvents.length - 2 * game.seats.length : own;
  const since = pastEvents
    .slice(Math.max(start, recent, 0))
    .filter(({ version }) => version > session.newsRead);
  const items = [
    ...since.map((event) => announced(session, event)),
    ...game.seats.map((_, whose) => timerMoves(session, table, since, whose)),
    since.map((event) => table.news(event)).findLast(Boolean),
  ].filter(Boolean);
  if (items.length === 0) return keepSeatReminder(session);
  const lines = items.slice(-Math.max(MOST_ITEMS, game.seats.length + 1));
  const dismiss = () => session.change({ newsRead: game.version });
  return message(
    "announcement",
    lines.map((words) => h("p", {}, words)),
    dismiss,
  );
}

/**
 * @param {Session} session
 * @param {GameEvent} event
 */
function announced(session, event) {
  const own = event.type === "taken_back" && event.seat === session.seat;
  if (own || !ANNOUNCED.includes(event.type)) return null;
  const words = seatEvent(session.castAt(event), event);
  return words && event.type.startsWith("seat_") ? `${words} A bot plays that seat.` : words;
}

/**
 * All that the timer has played for one seat.
 * @param {Session} session
 * @param {Table} table
 * @param {GameEvent[]} events
 * @param {number} seat
 */
function timerMoves(session, table, events, seat) {
  const moves = events.filter((event) => event.seat === seat && event.by === "timeout");
  if (moves.length === 0) return null;
  const [whose, whom] =
    seat === session.seat
      ? ["Your time", "you"]
      : [`The time of ${seatName(session.castAt(moves[0]), seat)}`, "them"];
  const deeds = inTurn(moves.slice(-MOST_DEEDS).map((move) => table.deed(move)));
  const told =
    moves.length > MOST_DEEDS ? ` ${moves.length} times. Lately it ${deeds}` : `: it ${deeds}`;
  return `${whose} ran out, and a bot moved for ${whom}${told}.`;
}
