// What the page says about the player's own requests: questions, hints and refusals.

import { h } from "../dom.js";
import { button, closeButton, question } from "../widgets.js";
import { sentenceCase } from "../words.js";

/**
 * @param {string} kind
 * @param {Content} words
 * @param {() => void} dismiss
 * @param {Content} [control]
 */
export function message(kind, words, dismiss, control) {
  const props = { key: kind, class: kind, role: kind === "refusal" ? "alert" : null };
  return h("div.message", props, h("span", {}, words), control, closeButton(dismiss, "Dismiss"));
}

/** @param {Session} session */
export function notices(session) {
  const { moves, notice, seatLost } = session;
  const refused = moves.refusal?.message || notice || seatLost;
  const dismiss = () => {
    moves.change({ refusal: null });
    session.change({ notice: "", seatLost: "" });
  };
  return refused ? message("refusal", refused, dismiss) : null;
}

/**
 * @param {Session} session
 * @param {Table} table
 */
export function hintBar({ moves }, table) {
  const { hint } = moves;
  if (!hint) return null;
  const play = button("Play it", () => moves.play(hint));
  return message("hint", `Hint: ${table.advice(hint)}.`, () => moves.change({ hint: null }), play);
}

/**
 * Asks to confirm a move, or which of several was meant.
 * @param {Session} session
 * @param {Table} table
 */
export function moveQuestion({ moves }, table) {
  const { asking } = moves;
  const cancel = () => moves.change({ asking: [] });
  const worded = (/** @type {any} */ action) => sentenceCase(table.advice(action));
  if (asking.length > 1) {
    const options = asking.map((action) => button(worded(action), () => moves.send(action)));
    return question("Which did you mean?", cancel, h("div.options.pairs", {}, options));
  }
  const [action] = asking;
  if (!action) return null;
  const caution = table.caution(action);
  return question(
    `${worded(action)}?`,
    null,
    caution ? h("p", {}, caution) : null,
    h(
      "div.buttons.even",
      {},
      button("Cancel", cancel),
      button("Confirm", () => moves.send(action), { class: "primary", "data-first": true }),
    ),
  );
}
