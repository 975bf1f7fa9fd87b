// The game's events in plain words, newest first.

import { h } from "../dom.js";
import { panel } from "../widgets.js";
import { headline, mover, seatEvent } from "./story.js";

/**
 * @param {Session} session
 * @param {Table} table
 * @returns {() => Tag}
 */
export function logPanel(session, table) {
  /** An entry is written once. @type {WeakMap<import("./story.js").Cast, Tag | null>} */
  const written = new WeakMap();

  /** @param {GameEvent} event */
  function entry(event) {
    const cast = session.castAt(event);
    if (!written.has(cast)) written.set(cast, write(session, event, table));
    return written.get(cast);
  }

  return () => {
    const entries = session.pastEvents.map(entry).filter(Boolean);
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
  const cast = session.castAt(event);
  const happened =
    event.type === "action"
      ? [h("b", {}, mover(cast, event)), ` ${table.deed(event)}.`]
      : seatEvent(cast, event);
  const effects = event.effects
    .map((effect) => tableEffect(session, effect) ?? table.effect(effect))
    .filter(Boolean);
  if (!happened && effects.length === 0) return null;
  return h(
    "li",
    { key: event.version },
    happened && h("p", {}, happened),
    effects.map((words) => h("p.effect", {}, words)),
  );
}

/**
 * @param {Session} session
 * @param {any} effect
 */
function tableEffect({ latest }, effect) {
  if (effect.type === "game_started") return "The game started.";
  if (effect.type !== "game_over" || !latest) return null;
  const verdict = headline(latest, []);
  return ["Game over", "Called off"].includes(verdict)
    ? "The game is over."
    : `The game is over: ${verdict}.`;
}
