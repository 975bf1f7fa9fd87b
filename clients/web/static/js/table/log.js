// The game's events in plain words, newest first.

import { h } from "../dom.js";
import { panel } from "../widgets.js";
import { duration, seatName, seatNames } from "../words.js";

/**
 * @param {Session} session
 * @param {Table} table
 * @returns {() => Tag}
 */
export function logPanel(session, table) {
  /** Entries are written again only when a name changes. @type {Map<GameEvent, Tag>} */
  const written = new Map();
  let names = "";

  /** @param {GameEvent} event */
  function entry(event) {
    const tag = written.get(event) ?? write(session, event, table);
    written.set(event, tag);
    return tag;
  }

  return () => {
    const now = seatNames(session.game, [...session.game.seats.keys()]);
    if (now !== names) written.clear();
    names = now;
    const entries = session.pastEvents.map(entry);
    const list = entries.length ? h("ol", {}, entries.reverse()) : h("small", {}, "No moves yet.");
    return panel("Log", h("div.log", { role: "log", tabindex: 0, "aria-label": "Moves" }, list));
  };
}

/**
 * @param {Session} session
 * @param {GameEvent} event
 * @param {Table} table
 */
function write(session, event, table) {
  const { game } = session;
  const happened = event.action
    ? [h("b", {}, mover(session, event)), ` ${table.deed(event)}.`]
    : seatEvent(game, event);
  const effects = event.effects.map((effect) => outcome(game, effect) ?? table.effect(effect));
  return h(
    "li",
    { key: event.version },
    happened && h("p", {}, happened),
    effects.map((words) => (words ? h("p.effect", {}, words) : null)),
  );
}

/**
 * Who made a move. A bot's move is never passed off as a person's.
 * @param {Session} session
 * @param {GameEvent} event
 */
export function mover({ game, latest }, { seat, by }) {
  const name = seatName(game, seat ?? 0);
  const { left, forfeited } = (latest ?? game).seats[seat ?? 0];
  if (by === "timeout") return `A bot, as ${name} was out of time,`;
  return by === "bot" && (left || forfeited) ? `A bot, for ${name},` : name;
}

/**
 * An event that is not a move.
 * @param {Game} game
 * @param {GameEvent} event
 */
export function seatEvent(game, event) {
  const who = event.seat === null ? "The host" : seatName(game, event.seat);
  switch (event.type) {
    case "seat_joined":
      return `${who} joined.`;
    case "seat_left":
      return event.bot ? `${who} left, and a bot plays that seat.` : "A player left.";
    case "seat_forfeited":
      return `${who} ${event.reason === "resigned" ? "resigned" : "ran out of time and forfeited"}.`;
    case "seat_ready":
      return `${who} is ready.`;
    case "bot_seated":
      return `${who} took a seat.`;
    case "seat_renamed":
      return `A player is now called ${who}.`;
    case "token_added":
    case "token_replaced":
      return `The seat of ${who} has a new link.`;
    case "invite_replaced":
      return "The invite link was replaced.";
    case "clock_paused":
      return "The host stopped the clock.";
    case "clock_resumed":
      return "The host started the clock again.";
    case "time_added":
      return `The host gave ${who} ${duration(event.seconds ?? 0)} more.`;
    case "game_aborted":
      return "The host called the game off.";
    case "rematch_offered":
      return `${who} offered a rematch.`;
    default:
      return null; // Later servers may have more kinds of event.
  }
}

/**
 * @param {Game} game
 * @param {any} effect
 */
function outcome(game, effect) {
  if (effect.type === "game_started") return "The game started.";
  if (effect.type !== "game_over") return null;
  if (game.seats.length === 1 || game.outcome?.reason === "aborted") return "The game is over.";
  return `The game is over: ${seatNames(game, effect.winners)} won.`;
}
