// The game's events in plain words, newest first.

import { h } from "../dom.js";
import { panel } from "../widgets.js";
import { isolated, listed, seatName } from "../words.js";

/**
 * @param {Session} session
 * @param {Table} table
 * @returns {() => Tag}
 */
export function logPanel(session, table) {
  /** @type {WeakMap<GameEvent, Tag>} */
  const written = new WeakMap();

  /** @param {GameEvent} event */
  function entry(event) {
    const tag = written.get(event) ?? write(session.game, event, table);
    written.set(event, tag);
    return tag;
  }

  return () => {
    const shown = session.replay.game?.version ?? Infinity;
    const entries = session.events.filter(({ version }) => version <= shown).map(entry);
    const list = entries.length ? h("ol", {}, entries.reverse()) : h("small", {}, "No moves yet.");
    return panel("Log", h("div.log", { role: "log", tabindex: 0, "aria-label": "Moves" }, list));
  };
}

/**
 * @param {Game} game
 * @param {GameEvent} event
 * @param {Table} table
 */
function write(game, event, table) {
  const happened = sentence(game, event, table);
  const effects = event.effects.map((effect) => outcome(game, effect) ?? table.effect(effect));
  return h(
    "li",
    { key: event.version },
    happened && h("p", {}, happened),
    effects.map((words) => (words ? h("p.effect", {}, words) : null)),
  );
}

/**
 * @param {Game} game
 * @param {GameEvent} event
 * @param {Table} table
 */
function sentence(game, event, table) {
  const who = event.seat === null ? "The host" : seatName(game, event.seat);
  switch (event.type) {
    case "action": {
      const late = event.by === "timeout" ? " (out of time: a bot chose)" : "";
      return [h("b", {}, who), ` ${table.deed(event)}${late}.`];
    }
    case "seat_joined":
      return `${isolated(event.name ?? "Someone")} joined.`;
    case "seat_left":
      return event.bot ? `${who} left, and a bot took over.` : "A player left.";
    case "seat_ready":
      return `${who} is ready.`;
    case "token_replaced":
      return `The seat of ${who} has a new token.`;
    case "invite_replaced":
      return "The invite link was replaced.";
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
  if (game.seats.length === 1) return "The game is over.";
  const names = effect.winners.map((/** @type {number} */ seat) => seatName(game, seat));
  return `The game is over: ${listed(names)} won.`;
}
