// What the page says about the move in hand and the player's other requests.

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

/**
 * @param {Session} session
 * @param {Table["moves"]} [moves]
 */
export function notices(session, moves) {
  const refusal = moves?.refusal;
  const refused = refusal?.message || session.notice || session.seatLost;
  const dismiss = () => (refusal ? moves.cancel() : session.dismissNotice());
  return refused ? message("refusal", refused, dismiss) : null;
}

/**
 * What a move is worth, and what it costs.
 * @param {Table} table
 * @param {any} action
 */
function stakes(table, action) {
  const [worth, cost] = [table.worth(action), table.moves.machine.cost(action)];
  return [worth ? h("p.worth", {}, worth) : null, cost ? h("p.caution", {}, cost) : null];
}

/**
 * A hint is shown whole, with its cost, so playing it asks nothing more.
 * @param {Table} table
 */
export function hintBar(table) {
  const { moves } = table;
  const { hint, nextHint } = moves;
  if (!hint) return null;
  const plan = table.advice(hint) + (nextHint ? `, then ${table.advice(nextHint)}` : "");
  const words = [h("p", {}, h("b", {}, `Hint: ${plan}.`)), stakes(table, hint)];
  const play = button("Play it", () => moves.confirm(hint));
  return message("hint", words, () => moves.cancel(), play);
}

/**
 * Asks to confirm a move, or which of several was meant.
 * @param {Table} table
 */
export function moveQuestion(table) {
  const { moves } = table;
  const { stage, shown } = moves;
  const cancel = () => moves.cancel();
  const worded = (/** @type {any} */ action) => sentenceCase(table.advice(action));
  if (stage === "choosing") {
    const options = shown.map((action) => {
      const label = moves.isLegal(action) ? worded(action) : `Why not ${table.advice(action)}?`;
      return button(label, () => moves.confirm(action));
    });
    const cost = shown
      .map((action) => moves.isLegal(action) && moves.machine.cost(action))
      .find(Boolean);
    return question(
      "Which did you mean?",
      cancel,
      cost ? h("p.caution", {}, cost) : null,
      h("div.options.pairs", {}, options),
    );
  }
  if (stage !== "confirming") return null;
  const [action] = shown;
  return question(
    `${worded(action)}?`,
    null,
    stakes(table, action),
    h(
      "div.buttons.even",
      {},
      button("Cancel", cancel),
      button("Confirm", () => moves.confirm(action), { class: "primary", "data-first": true }),
    ),
  );
}
